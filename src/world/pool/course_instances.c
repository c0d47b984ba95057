#include "world/pool/course_instances.h"

#include "world/weapon/course.h"
#include "world/weapon/course_lanes.h"

#define DRAWN_AT_ONCE 128u

// Some of a batch's instances. One that is in orbit has its present state in the batch.
typedef struct course_run {
    float phases[DRAWN_AT_ONCE], centres[3][DRAWN_AT_ONCE];
    uint32_t waving[DRAWN_AT_ONCE / 32], orbiting[DRAWN_AT_ONCE / 32];
    uint32_t first, count;
} course_run;

#define ARC_KERNEL_FILE "world/pool/course_instances_kernel.h"
#include "base/lanes/for_each.h"

static void gather_course_run(const arc_pool *pool, arc_block *block, const uint16_t *indices,
                              course_run *run, arc_instance_batch *batch) {
    for (uint32_t i = 0; i < run->count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        if (arc_is_in_orbit(pool, slot)) {
            const arc_kinetics state = arc_state_at(slot, pool->dimensions);
            const arc_vec3 centre = arc_centre_at(slot)->position;
            arc_place_instance(batch, run->first + i, state.position, state.velocity);
            run->centres[0][i] = centre.x;
            run->centres[1][i] = centre.y;
            run->centres[2][i] = centre.z;
            run->orbiting[i / 32] |= 1u << i % 32;
        } else if (pool->rules.weapon->has_wave &&
                   (!block->has_flags || arc_is_waving(pool, slot))) {
            run->phases[i] = *arc_phase_in(ARC_COLUMN_PHASE, slot);
            run->waving[i / 32] |= 1u << i % 32;
        }
    }
}

static void draw_with_centres(const arc_scene *scene, const arc_pool *pool, arc_block *block,
                              const uint16_t *indices, const float *times,
                              arc_instance_batch *batch) {
    for (uint32_t i = 0; i < block->live; i++) {
        const arc_vec3 drift =
            dv_narrow(arc_velocity_of_centre(scene, pool, (arc_pool_slot){block, indices[i]}));
        const float along[3] = {drift.x, drift.y, drift.z};
        for (int axis = 0; axis < 3; axis++) {
            batch->position[axis][i] -= along[axis] * times[i];
            batch->velocity[axis][i] += along[axis];
        }
    }
}

void arc_draw_on_course(const arc_scene *scene, const arc_pool *pool, arc_block *block,
                        const float *times, arc_instance_batch *batch) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_course_shape *, const course_run *,
                                                const float *, arc_instance_batch *, uint32_t) =
        ARC_KERNEL_TABLE(draw_course_run);
    const arc_weapon *weapon = pool->rules.weapon;
    const arc_course_shape shape = arc_shape_of_course(weapon);
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&block->alive, indices);
    for (uint32_t first = 0; first < count; first += DRAWN_AT_ONCE) {
        course_run run = {.first = first,
                          .count = count - first < DRAWN_AT_ONCE ? count - first : DRAWN_AT_ONCE};
        gather_course_run(pool, block, indices + first, &run, batch);
        kernels[scene->isa](&shape, &run, times, batch, pool->dimensions);
    }
    if (weapon->has_orbit && weapon->orbit.anchor != ARC_AT_LAUNCH) {
        draw_with_centres(scene, pool, block, indices, times, batch);
    }
}
