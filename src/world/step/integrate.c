#include "world/step/integrate.h"

#include "collision/broad_phase/culling.h"

// A segment's pad allows this share of its length, and of its radius, for rounding.
#define PAD_FOR_ROUNDING (2 * ARC_CULL_MARGIN)

// Drag's share of the sag grows with the speed, and so with the step's length.
static float longest_served_square(const arc_integration *integration) {
    const double sag = integration->sag;
    const double per_length =
        1.75 *
        ((double)integration->drag * sag / arc_max(integration->gain, 1e-100) + PAD_FOR_ROUNDING);
    const double pad =
        (double)integration->radius * (1 + PAD_FOR_ROUNDING) +
        (double)integration->pull_size * (sag + (double)integration->drop * per_length);
    const double longest = (integration->grid->reach - pad) / (0.5 + per_length);
    return longest > 0 ? (float)arc_min(longest * longest, 1e30) : -1;
}

arc_integration arc_integration_of(const arc_step_context *context) {
    const arc_rules *rules = context->rules;
    const arc_forces *forces = &rules->contact.forces;
    const double dt = context->slice.dt * (double)rules->kind.time_scale;
    const arc_fade fade = arc_fade_after(forces->drag, dt);
    const arc_vec3 pull = dv_narrow(forces->pull);
    const bool drags = forces->drag > 0;
    const bool collides = rules->layers && context->scene->body_count;
    const bool serves = context->grid && !context->grid->overwhelmed;
    arc_integration integration = {
        .gain = (float)fade.gain,
        .drop = (float)fade.drop,
        .pull = {pull.x, pull.y, pull.z},
        .drag = (float)forces->drag,
        .forced = {drags || pull.x != 0, drags || pull.y != 0, drags || pull.z != 0},
        .radius = rules->kind.radius,
        .sag = (float)arc_min(dt * dt / 8, fade.drop),
        .pull_size = (float)dv_dot(dv_abs(forces->pull), dv_splat(1)),
        .limit_square = FLT_MAX,
        .rest_speed =
            rules->rests_in_the_open ? rules->kind.rest_speed * 1.001f + 4 * ARC_LEAST_SPEED : -1,
        .dimensions = context->pool->dimensions,
        .layers = rules->layers,
        .clock = (uint32_t)context->pool->clock,
        .dither = context->dither,
        .grid = collides && serves ? context->grid : NULL,
        .unserved = collides && !serves};
    for (int axis = 0; axis < 3; axis++) {
        const arc_aabb *bounds = &context->world->bounds;
        integration.safe_bounds.min[axis] =
            bounds->min[axis] + arc_absf(bounds->min[axis]) * 0x1p-20f + 1e-30f;
        integration.safe_bounds.max[axis] =
            bounds->max[axis] - arc_absf(bounds->max[axis]) * 0x1p-20f - 1e-30f;
    }
    if (integration.grid && integration.grid->has_cells) {
        integration.limit_square = longest_served_square(&integration);
    }
    return integration;
}

// The commonest flights have loops of their own.
typedef enum flight_forces {
    FORCES_NONE,
    FORCES_ALONG_Y, // with no drag
    FORCES_ANY      // and the projectiles may differ, and only some of them need move
} flight_forces;

typedef enum flight_lookup {
    LOOK_NOWHERE,
    LOOK_AT_BOUNDS, // it is near if it comes within the grid's bounds, which few do
    LOOK_IN_CELLS
} flight_lookup;

ARC_INLINE flight_forces forces_of(const arc_integration *integration, bool is_uniform) {
    const bool *forced = integration->forced;
    if (ARC_SMALL_MODULE || !is_uniform || forced[0] || forced[2]) {
        return FORCES_ANY;
    }
    return forced[1] ? FORCES_ALONG_Y : FORCES_NONE;
}

ARC_INLINE flight_lookup lookup_of(const arc_grid *grid) {
    if (!grid || !grid->has_cells) {
        return LOOK_NOWHERE;
    }
    return grid->seldom_entered ? LOOK_AT_BOUNDS : LOOK_IN_CELLS;
}

// What the kernels read, copied so that it cannot alias their stores.
typedef struct flight_plan {
    arc_integration integration;
    const float *gains, *drops, *radii; // each may be null
    float reach;
    arc_cells cells; // these two are for the sum of a step's ends
    arc_aabb listed;
} flight_plan;

ARC_INLINE flight_plan plan_flight(const arc_integration *integration,
                                   const arc_block_flight *flight) {
    flight_plan plan = {.integration = *integration,
                        .gains = flight->own ? flight->own->gain : NULL,
                        .drops = flight->own ? flight->own->drop : NULL,
                        .radii = flight->radii};
    return plan;
}

ARC_INLINE void plan_lookup(flight_plan *plan, const arc_grid *grid) {
    plan->reach = (float)grid->reach;
    plan->cells = grid->cells;
    plan->cells.per_unit /= 2;
    for (int axis = 0; axis < 3; axis++) {
        plan->listed.min[axis] = 2 * grid->extent.bounds.min[axis];
        plan->listed.max[axis] = 2 * grid->extent.bounds.max[axis];
    }
}

// The bucket of each projectile, and the word of the grid's bits that holds it.
typedef struct block_buckets {
    _Alignas(64) uint32_t buckets[ARC_BLOCK_SIZE];
    uint32_t words[ARC_BLOCK_SIZE];
} block_buckets;

// More lists than this do not stay in the cache, and are worth fetching before the broad phase
// wants them.
#define CACHED_BUCKETS (1u << 18)

#define EACH_VECTOR_OF_WORD(lane)                                                                  \
    ARC_UNROLLED for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)

// The next block is fetched a little at a time, so that the fetching overlaps the arithmetic.
ARC_INLINE void prefetch_word(const void *column, size_t word) {
    arc_prefetch_far((const char *)column + word * 128);
    arc_prefetch_far((const char *)column + word * 128 + 64);
}

#define ARC_KERNEL_FILE "world/step/integrate_kernel.h"
#include "base/lanes/for_each.h"

void arc_own_coefficients_of(const arc_step_context *context, const arc_block_flight *flight,
                             arc_own_coefficients *own) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_bitset *, const float *, double, double,
                                                arc_own_coefficients *) =
        ARC_KERNEL_TABLE(own_coefficients);
    kernels[context->scene->isa](&flight->chosen, flight->block->optional[ARC_COLUMN_TIME_SCALE],
                                 context->slice.dt, context->rules->contact.forces.drag, own);
}

void arc_classify_block(arc_isa isa, const arc_integration *integration,
                        const arc_block_flight *flight, arc_bitset *near, arc_bitset *due) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_integration *, const arc_block_flight *,
                                                arc_bitset *, arc_bitset *) =
        ARC_KERNEL_TABLE(classify_block);
    kernels[isa](integration, flight, near, due);
    if (integration->unserved) {
        *near = flight->chosen;
    }
}

void arc_advance_block(arc_isa isa, const arc_integration *integration,
                       const arc_block_flight *flight, uint32_t first_word, uint32_t end_word) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_integration *, const arc_block_flight *,
                                                uint32_t, uint32_t) =
        ARC_KERNEL_TABLE(advance_block);
    kernels[isa](integration, flight, first_word, end_word);
}

void arc_segments_of_flights(arc_isa isa, const arc_integration *integration,
                             const arc_flight_columns *flights, arc_padded_segment *segments) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_integration *, const arc_flight_columns *,
                                                arc_padded_segment *) =
        ARC_KERNEL_TABLE(segments_of_flights);
    kernels[isa](integration, flights, segments);
}
