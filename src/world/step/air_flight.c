#include "world/step/air_flight.h"

#include "flight/air/runge_kutta.h"
#include "world/step/flight_lanes.h"

_Static_assert(ARC_AIR_BATCH == 32, "a batch is one word of a block");

typedef double air_column[ARC_AIR_BATCH];

typedef struct air_word {
    _Alignas(64) air_column columns[ARC_AIR_COLUMNS];
    _Alignas(64) float changes[6][ARC_AIR_BATCH]; // of position and velocity
    float strays[ARC_AIR_BATCH];                  // how far from coasting
    const arc_step_context *context;
    const arc_integration *integration;
    arc_block *block;
    size_t first; // in the block
    arc_aabb safe_bounds;
    const arc_aabb *field_bounds;
} air_word;

#define ARC_KERNEL_FILE "world/step/air_flight_kernel.h"
#include "base/lanes/for_each.h"

static arc_aabb bounds_of_field(const arc_field *field) {
    const dquat rotation = dq_widen(field->rotation);
    const arc_vec3 half = field->half_extents;
    dvec reach = dv_add(dv_splat(field->radius), dv_abs(dq_rotate(rotation, (dvec){half.x, 0, 0})));
    reach = dv_add(reach, dv_abs(dq_rotate(rotation, (dvec){0, half.y, 0})));
    reach = dv_add(reach, dv_abs(dq_rotate(rotation, (dvec){0, 0, half.z})));
    reach = dv_add_scaled(reach, dv_add(reach, dv_abs(dv_widen(field->centre))), ARC_CULL_MARGIN);
    const arc_vec3 low = dv_narrow(dv_sub(dv_widen(field->centre), reach));
    const arc_vec3 high = dv_narrow(dv_add(dv_widen(field->centre), reach));
    return (arc_aabb){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

static void load_spins(air_word *word) {
    const arc_vec3 *spins =
        arc_spin_in(ARC_COLUMN_SPIN, (arc_pool_slot){word->block, (uint32_t)word->first});
    for (size_t i = 0; i < ARC_AIR_BATCH; i++) {
        word->columns[ARC_AIR_SPIN][i] = spins[i].x;
        word->columns[ARC_AIR_SPIN + 1][i] = spins[i].y;
        word->columns[ARC_AIR_SPIN + 2][i] = spins[i].z;
    }
}

static void store_spins(const air_word *word, uint32_t flown) {
    ARC_EACH_ONE (i, flown) {
        const arc_pool_slot slot = {word->block, (uint32_t)(word->first + i)};
        const dvec spin = dv_scale(dv_widen(*arc_spin_in(ARC_COLUMN_SPIN, slot)),
                                   word->columns[ARC_AIR_SPIN_KEPT][i]);
        *arc_spin_in(ARC_COLUMN_NEXT_SPIN, slot) = arc_narrow_spin(spin);
    }
}

void arc_plan_air_flight(const arc_step_context *context, const arc_integration *integration,
                         arc_block_flight *flight, arc_air_flight *air) {
    static uint32_t (*const kernels[ARC_ISA_COUNT])(air_word *, uint32_t, arc_air_flight *) =
        ARC_KERNEL_TABLE(fly_word_through_air);
    const arc_air_model *model = context->rules->air;
    const bool spins = arc_pool_spins(context->pool);
    arc_aabb field_bounds[ARC_MAX_FIELDS];
    for (uint32_t i = 0; i < model->field_count; i++) {
        field_bounds[i] = bounds_of_field(&model->fields[i]);
    }
    air_word word;
    word.context = context;
    word.integration = integration;
    word.block = flight->block;
    word.field_bounds = field_bounds;
    word.safe_bounds = integration->safe_bounds;
    if (integration->dimensions == 2) {
        word.safe_bounds.min[2] = -1;
        word.safe_bounds.max[2] = 1;
    }
    arc_fill_bytes(word.columns, 0, ARC_AIR_TIME * sizeof(air_column));
    air->may_end = (arc_bitset){{0}};
    for (size_t number = 0; number < ARC_BLOCK_WORDS; number++) {
        if (!flight->block->waiting.words[number]) {
            continue;
        }
        word.first = number * 32;
        if (spins) {
            load_spins(&word);
        }
        const uint32_t flown =
            kernels[context->scene->isa](&word, flight->chosen.words[number], air);
        flight->chosen.words[number] = flown;
        if (spins && model->open.spin_decay > 0) {
            store_spins(&word, flown);
        }
    }
    flight->is_everyone = false;
}

void arc_end_air_flight(const arc_step_context *context, const arc_block_flight *flight,
                        const arc_air_flight *air) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_block_flight *, const arc_air_flight *,
                                                uint32_t) = ARC_KERNEL_TABLE(take_air_ends);
    kernels[context->scene->isa](flight, air, context->pool->dimensions);
}
