#include "world/step/integrate.h"

#include "world/chords.h"

static void fit_to_grid(arc_stride *stride, const arc_trip *trip, const arc_fade *fade, double dt) {
    const arc_rules *rules = &trip->pool->rules;
    const double pull = dv_length(rules->forces.pull);

    // The sag is the acceleration times dt^2 / 8, and drag's share of that grows with the speed.
    const double per_length =
        rules->forces.drag * dt * dt / 8 / arc_max(fade->gain, 1e-100) + 2 * ARC_CULL_MARGIN;
    const double pad = (double)rules->kind.radius + pull * (dt * dt / 8 + fade->drop * per_length);
    const double longest = (trip->grid->reach - pad) / (0.5 + per_length);
    if (longest > 0) {
        stride->grid = trip->grid;
        stride->pad = (float)pad;
        stride->pad_per_length = (float)per_length;
        stride->limit_square = (float)arc_min(longest * longest, 1e30);
    }
}

arc_stride arc_stride_of(const arc_trip *trip) {
    const arc_world *world = trip->world;
    const arc_rules *rules = &trip->pool->rules;
    const double dt = trip->slice.dt * (double)rules->kind.time_scale;
    const arc_fade fade = arc_fade_after(rules->forces.drag, dt);
    const dvec force = rules->forces.pull;
    const arc_vec3 shift = dv_narrow(dv_scale(force, fade.drop));
    const arc_vec3 kick = dv_narrow(dv_scale(force, fade.gain));
    const bool drags = rules->forces.drag > 0;
    const float rest_speed = rules->kind.rest_speed;
    const bool collides = rules->layers && (world->scene.body_count || trip->asks_host);
    arc_stride stride = {
        .pace = {.gain = (float)fade.gain,
                 .shift = {shift.x, shift.y, shift.z},
                 .forced = {drags || force.x != 0, drags || force.y != 0, drags || force.z != 0}},
        .loss = (float)(rules->forces.drag * fade.gain),
        .kick = {kick.x, kick.y, kick.z},
        .limit_square = collides ? -1 : FLT_MAX,
        .rest_square = rules->rests_in_the_open ? rest_speed * rest_speed * 1.001f + 1e-30f : -1,
        .layers = rules->layers,
        .dimensions = trip->pool->dimensions,
        .bounds = world->bounds,
        .collides = collides,
    };
    if (collides && trip->grid->built && !trip->asks_host) {
        fit_to_grid(&stride, trip, &fade, dt);
    }
    return stride;
}

// The commonest flights have loops of their own. Those move a block's holes too, which is harmless.
typedef enum block_forces {
    FORCES_NONE,
    FORCES_ALONG_Y, // with no drag
    FORCES_ANY      // and only some of the projectiles need move
} block_forces;

typedef struct advance_style {
    uint32_t axes;
    block_forces forces;
    bool by_cells; // else it notices all within the grid's bounds, which few are
} advance_style;

ARC_INLINE block_forces forces_of(const arc_stride *stride, const arc_roster *roster) {
    const bool *forced = stride->pace.forced;
    if (ARC_SMALL_MODULE || !roster->is_everyone || forced[0] || forced[2]) {
        return FORCES_ANY;
    }
    if (!forced[1]) {
        return FORCES_NONE;
    }
    return stride->kick[1] != 0 ? FORCES_ALONG_Y : FORCES_ANY; // the two differ on a zero's sign
}

ARC_INLINE arc_cells halved_cells(const arc_grid *grid) {
    arc_cells cells = grid->cells;
    cells.per_unit /= 2;
    return cells;
}

ARC_INLINE arc_aabb doubled_bounds(const arc_grid *grid) {
    arc_aabb bounds = ARC_EMPTY_AABB;
    for (int axis = 0; grid && axis < 3; axis++) {
        bounds.min[axis] = 2 * grid->extent.bounds.min[axis];
        bounds.max[axis] = 2 * grid->extent.bounds.max[axis];
    }
    return bounds;
}

ARC_INLINE void add_marks(arc_bitset *marks, const arc_bitset *more) {
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        marks->words[word] |= more->words[word];
    }
}

ARC_INLINE void list_the_few(const arc_bitset *marks, arc_flown *flown) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word += 2) {
        uint64_t bits = marks->words[word] | (uint64_t)marks->words[word + 1] << 32;
        for (; bits; bits &= bits - 1) {
            flown->noticed[count++] = word * 32 + arc_lowest_bit(bits);
        }
    }
    flown->noticed_count = count;
}

// More lists than this do not stay in the cache, and are worth fetching before the wave wants them.
#define CACHED_PLACES (1u << 18)

// The cell of each projectile, and the word of the grid's bits that holds it.
typedef struct block_places {
    _Alignas(64) uint32_t places[ARC_BLOCK_SIZE];
    uint32_t words[ARC_BLOCK_SIZE];
} block_places;

#define EACH_VECTOR_OF_WORD(lane)                                                                  \
    ARC_UNROLLED for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)

// The next block is fetched a little at a time, so that the fetching overlaps the arithmetic.
ARC_INLINE void prefetch_word(const arc_block *block, size_t word, uint32_t first_column,
                              uint32_t end_column) {
    ARC_UNROLLED for (size_t column = first_column; column < end_column; column++) {
        arc_prefetch_far(&block->columns[column][word * 32]);
        arc_prefetch_far(&block->columns[column][word * 32 + 16]);
    }
}

#define ARC_KERNEL_FILE "world/step/integrate_kernel.h"
#include "base/lanes/for_each.h"

typedef void fly_function(const arc_stride *, const arc_roster *, arc_block *, arc_flown *);

void arc_fly_block(arc_isa isa, const arc_stride *stride, const arc_roster *roster,
                   arc_block *block, arc_flown *flown) {
    static fly_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(fly_block);
    kernels[isa](stride, roster, block, flown);
}
