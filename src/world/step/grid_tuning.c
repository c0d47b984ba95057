// Decides when the world's grid is built, and for how long a step, so that no user tunes one.
//
// A step too long for the grid takes several look-ups, and one that it cannot serve at all goes
// through the scene's tree: always right, but slower. Each step adds the time that a better grid
// would have saved to a debt, and the grid is rebuilt once the debt passes the cost of doing so. No
// result depends on any of this.
#include "world/world.h"

// Rough costs, in nanoseconds.
#define COST_OF_TREE_SWEEP 150.0
#define COST_OF_LONG_STEP 5.0
#define COST_OF_LOOSE_FIT 1.0
#define COST_OF_REACH 0.5 // for each projectile, of growing colliders by the usual step
#define COST_OF_CELL 4.0
#define COST_OF_PROXY 150.0

#define MOST_SAMPLES 512u
#define STEPS_PER_SAMPLE 3u

// What some evenly spread projectiles need in this step; see arc_reach.
typedef struct reach_samples {
    float travels[MOST_SAMPLES], pads[MOST_SAMPLES];
    uint32_t count;
    uint32_t entered; // how many are within the grid's bounds
} reach_samples;

static void take_sample(const arc_world *world, const arc_pool *pool, arc_pool_slot slot,
                        reach_samples *samples) {
    const double dt = world->slice.dt * (double)pool->rules.kind.time_scale;
    const arc_kinetics state = arc_state_at(slot, pool->dimensions);
    const arc_curve flight =
        arc_forces_launch(&pool->rules.forces, dv_zero(), dv_widen(state.velocity));
    const double travel = dv_length(arc_curve_after(&flight, dt).position) / 2;
    const double pad = arc_curve_sag(&flight, dt) + (double)pool->rules.kind.radius;
    samples->travels[samples->count] = (float)arc_min(travel, 1e12);
    samples->pads[samples->count++] = (float)arc_min(pad, 1e12);

    const arc_aabb *bounds = &world->grid.extent.bounds;
    const dvec position = dv_widen(state.position);
    const dvec beyond = dv_max(dv_sub(arc_widen_row(bounds->min), position),
                               dv_sub(position, arc_widen_row(bounds->max)));
    samples->entered += beyond.x <= 0 && beyond.y <= 0 && (beyond.z <= 0 || pool->dimensions == 2);
}

static void sample_reach(const arc_world *world, uint32_t wanted, reach_samples *samples) {
    const uint32_t gap = world->live / wanted + 1;
    uint32_t place = (uint32_t)(world->steps * 7919 % gap);
    samples->count = samples->entered = 0;
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        const arc_pool *pool = &world->pools[kind];
        for (; place < pool->used; place += gap) {
            const arc_pool_slot slot = arc_pool_slot_at(pool, place);
            const bool flies = arc_bit_is_set(&slot.block->alive, slot.index) &&
                               !arc_bit_is_set(&slot.block->apart, slot.index);
            if (flies && pool->rules.layers && samples->count < MOST_SAMPLES) {
                take_sample(world, pool, slot, samples);
            }
        }
        place -= pool->used;
    }
}

// Takes the greatest of `count` values out, and leaves one fewer.
static double take_greatest(float *values, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        best = values[i] > values[best] ? i : best;
    }
    const float greatest = values[best];
    values[best] = values[count - 1];
    return greatest;
}

// A shorter reach keeps more cells empty, but leaves more steps to take several look-ups. This
// weighs the two, and says what `share` of the steps it leaves. It spoils the samples.
static arc_reach choose_reach(reach_samples *samples, double *share) {
    const uint32_t count = samples->count;
    double travels[MOST_SAMPLES / 8 + 1] = {0};
    arc_reach reach = {0, 0};
    for (uint32_t i = 0; i < count && i <= count / 8; i++) {
        travels[i] = take_greatest(samples->travels, count - i);
        reach.pad = i <= count / 500 ? 1.02 * take_greatest(samples->pads, count - i) : reach.pad;
    }
    double least_cost = DBL_MAX;
    for (uint32_t i = 0; i <= count / 8; i++) {
        const double left = i / (count + 1.0);
        const double cost = left * COST_OF_LONG_STEP +
                            COST_OF_REACH * arc_min(travels[i] / (travels[count / 8] + 1e-30), 4);
        if (cost < least_cost) {
            least_cost = cost;
            reach.travel = 1.02 * travels[i];
            *share = left;
        }
    }
    return reach;
}

// What a projectile loses in this step to a grid that is missing, too short or too long.
static double loss_to_misfit(const arc_grid *grid, const reach_samples *samples) {
    double loss = 0;
    double greatest = 0;
    for (uint32_t i = 0; i < samples->count; i++) {
        const double travel = samples->travels[i];
        const double room = grid->built ? grid->reach - (double)samples->pads[i] : -1;
        if (travel > room * ARC_MAX_PROBES) {
            loss += COST_OF_TREE_SWEEP;
        } else if (travel > room && !grid->crowded) {
            loss += COST_OF_LONG_STEP * travel / room;
        }
        greatest = arc_max(greatest, travel + (double)samples->pads[i]);
    }
    const double loose = 2 * greatest < grid->reach ? COST_OF_LOOSE_FIT : 0;
    return samples->count ? loss / samples->count + loose : 0;
}

static void rebuild_grid(arc_world *world) {
    reach_samples samples;
    sample_reach(world, MOST_SAMPLES, &samples);
    double share = 0;
    const arc_reach wanted = choose_reach(&samples, &share);
    world->grid_misfit = (3 * share + 0.02) * COST_OF_LONG_STEP;
    arc_grid *grid = &world->grid;
    arc_grid_build(grid, &world->scene, wanted, arc_clamp(4.0 * world->live, 0x1p14, 0x1p20));
    world->grid_cost = grid->work * COST_OF_CELL + (double)world->scene.part_count * COST_OF_PROXY;
}

// What this step loses, judged from a few projectiles, which also tell how many enter the grid.
static double loss_in_sample(arc_world *world) {
    reach_samples samples;
    sample_reach(world, (uint32_t)arc_clamp(world->live / 64.0, 2, 32), &samples);
    if (samples.count && world->grid.built) {
        world->grid_entries += ((double)samples.entered / samples.count - world->grid_entries) / 4;
        world->grid.seldom_entered = world->grid_entries < 0.1;
    }
    return world->live * (loss_to_misfit(&world->grid, &samples) - world->grid_misfit);
}

void arc_world_tune_grid(arc_world *world) {
    arc_grid *grid = &world->grid;
    world->steps++;
    if (world->scene.body_count == 0 || world->live == 0) {
        grid->built = false;
        return;
    }
    const double affordable = world->live * COST_OF_TREE_SWEEP / COST_OF_CELL;
    arc_grid_refresh(grid, &world->scene, affordable);

    double loss = grid->avoidable_work * COST_OF_CELL;
    if (!grid->built) {
        loss += loss_in_sample(world);
    } else if (world->steps % STEPS_PER_SAMPLE == 0) {
        loss += STEPS_PER_SAMPLE * loss_in_sample(world);
    }
    loss += grid->built && grid->has_whole_newcomer ? world->live * COST_OF_TREE_SWEEP / 4 : 0;
    world->grid_debt = arc_max(world->grid_debt + loss, arc_min(world->grid_debt, 0));

    if (world->grid_debt >
        arc_max(world->grid_cost, (double)world->scene.part_count * COST_OF_PROXY)) {
        rebuild_grid(world);
        arc_grid_refresh(grid, &world->scene, affordable);

        // A scene that suits no grid is tried again only seldom.
        world->grid_debt = grid->built ? 0 : -16 * world->grid_cost;
    }
}
