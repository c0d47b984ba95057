#include "world/step/steady_slides.h"

#include "base/float_mode.h"
#include "collision/faces.h"
#include "world/response/steady_slide.h"
#include "world/step/flight_lanes.h"
#include "world/step/segment.h"

typedef float slide_floats[ARC_FACE_BATCH];

// Projectiles that lie on primitives of one type, with the fields of wide_slider.
typedef struct slide_batch {
    arc_faces faces;
    _Alignas(64) arc_face_column position[3], velocity[3], normal[3];
    arc_face_column radius, distance, least_level, duration;
    arc_face_column end[3], end_distance, end_normal[3];
    slide_floats dither, rounded[3], lost[3], end_velocity[3];
    uint16_t entries[ARC_FACE_BATCH];
} slide_batch;

#define ARC_KERNEL_FILE "world/step/steady_slides_kernel.h"
#include "base/lanes/for_each.h"

// Stores those that slide steadily, which are then no longer due. It empties the batch.
ARC_OUT_OF_LINE void finish_slides(const arc_step_context *context, arc_block *const *blocks,
                                   arc_flight_queue *queue, slide_batch *b) {
    static uint32_t (*const planners[ARC_ISA_COUNT])(const arc_contact_rules *, slide_batch *) =
        ARC_KERNEL_TABLE(plan_slides);
    static uint32_t (*const rounders[ARC_ISA_COUNT])(const arc_aabb *, slide_batch *) =
        ARC_KERNEL_TABLE(round_slides);
    const arc_scene *scene = context->scene;
    const uint32_t dimensions = scene->dimensions;
    for (size_t lane = b->faces.count; lane % ARC_MAX_LANES; lane++) {
        ARC_EACH_AXIS (axis, 3) {
            b->position[axis][lane] = b->velocity[axis][lane] = 0;
            b->rounded[axis][lane] = b->lost[axis][lane] = 0;
        }
        b->radius[lane] = b->least_level[lane] = b->duration[lane] = b->dither[lane] = 0;
    }
    uint32_t steady = UINT32_MAX >> (32 - b->faces.count);
    steady &= ~arc_measure_faces(scene, &b->faces, b->position, b->distance, b->normal);
    steady &= planners[scene->isa](&context->rules->contact, b);
    steady &= ~arc_measure_faces(scene, &b->faces, b->end, b->end_distance, b->end_normal);
    steady &= rounders[scene->isa](&context->world->bounds, b);
    ARC_EACH_ONE (lane, steady) {
        uint32_t *entry = &queue->entries[b->entries[lane]];
        const arc_kinetics end = {
            {b->rounded[0][lane], b->rounded[1][lane], b->rounded[2][lane]},
            {b->end_velocity[0][lane], b->end_velocity[1][lane], b->end_velocity[2][lane]}};
        arc_set_state_at(arc_slot_of_entry(blocks, *entry), dimensions, &end);
        *entry &= ~ARC_QUEUED_DUE;
    }
    b->faces.count = b->faces.rotated = 0;
}

// The one pair of a projectile that is in contact and needs nothing else, or null.
ARC_INLINE const arc_pair *lone_support_of(const arc_step_context *context,
                                           const arc_flight_queue *queue, size_t i,
                                           arc_pool_slot slot) {
    const arc_record *record = arc_record_at(slot);
    const uint32_t list = queue->lists[i];
    const bool is_plain = (record->flags & ~(uint32_t)ARC_OWN_FLAGS) == ARC_IN_CONTACT &&
                          record->birth != context->pool->clock &&
                          !arc_bit_is_set(&slot.block->timed, slot.index);
    return is_plain && list < ARC_UNLISTED && queue->pairs[list].next == ARC_NO_PAIR &&
                   queue->pairs[list].part != ARC_EVERY_PART
               ? &queue->pairs[list]
               : NULL;
}

void arc_slide_steadily(const arc_step_context *given, arc_block *const *blocks,
                        arc_flight_queue *queue, const uint16_t *due, uint32_t count) {
    const arc_step_context context = *given;
    const arc_pool *pool = context.pool;
    const uint32_t dimensions = pool->dimensions;
    slide_batch b;
    b.faces.count = b.faces.rotated = 0;
    b.faces.type = ARC_PRIMITIVE_POINT;
    const double least_radius = arc_radius_in_contact(&context.rules->contact, 0);
    uint32_t checked = ARC_NO_SLOT;
    double least_level = 0;
    for (const uint16_t *i = due; i < due + count; i++) {
        const arc_pool_slot slot = arc_slot_of_entry(blocks, queue->entries[*i]);
        const arc_pair *pair = lone_support_of(&context, queue, *i, slot);
        const double scale = arc_time_scale_at(pool, slot);
        if (!pair || scale < ARC_LEAST_BOUNCING_SCALE) {
            continue;
        }
        const arc_body *body = &context.scene->bodies[pair->slot];
        if (pair->slot != checked) { // neighbours mostly lie on the same floor
            if (!arc_may_carry_steady_slide(body) ||
                !(context.rules->contact.bouncing_layers >> body->layer & 1)) {
                continue;
            }
            if (b.faces.count && b.faces.type != arc_primitive_type_of(body)) {
                finish_slides(&context, blocks, queue, &b);
            }
            checked = pair->slot;
            least_level = arc_least_level(body);
            b.faces.type = arc_primitive_type_of(body);
        }
        if (arc_body_answers_to(body, arc_ignore_at(pool, slot))) {
            continue;
        }
        const size_t lane = b.faces.count;
        const arc_kinetics state = arc_start_in_queue(queue, *i, dimensions);
        const float numbers[2][3] = {{state.position.x, state.position.y, state.position.z},
                                     {state.velocity.x, state.velocity.y, state.velocity.z}};
        ARC_EACH_AXIS (axis, 3) {
            b.position[axis][lane] = numbers[0][axis];
            b.velocity[axis][lane] = numbers[1][axis];
        }
        b.radius[lane] = arc_max(arc_radius_at(pool, slot), least_radius);
        b.least_level[lane] = least_level;
        b.duration[lane] = context.slice.dt * scale;
        b.dither[lane] = arc_dither_of(&context, arc_record_at(slot));
        b.entries[lane] = *i;
        arc_add_face(&b.faces, body, pair->part, dimensions);
        if (b.faces.count == ARC_FACE_BATCH) {
            finish_slides(&context, blocks, queue, &b);
        }
    }
    if (b.faces.count) {
        finish_slides(&context, blocks, queue, &b);
    }
}
