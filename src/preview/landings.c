#include "preview/landings.h"

#include "base/check.h"
#include "base/lanes/lanes.h"
#include "collision/sweep.h"

#define LANDING_BLOCK 64u
#define LANDING_MOST_SLICES 24u
#define LANDING_MOST_ADVANCES 10u

// Contacts within this share of the trace's time may be a tie, which the tracer decides.
#define LANDING_TIE 1e-8

typedef double landing_column[LANDING_BLOCK];
typedef float landing_floats[LANDING_BLOCK];

// A lane for each prospect.
typedef struct landing_block {
    uint32_t count;
    uint32_t flights[LANDING_BLOCK];
    const arc_body *bodies[LANDING_BLOCK];
    landing_floats from[3], launch[3], centre[3], half[3], rounding, extent, early, late;
    double pull[3], radius, time;

    landing_column start, end;       // of the slice that is swept
    landing_column at[3], travel[3]; // the sweep's path, in the body's frame
    landing_column tolerance, level;
    landing_column fraction, distance, normal[3];

    // A bit for each lane. One in none of these is a miss, and one in `again` may hit in a later
    // slice.
    uint64_t hit, unsure, again;
    landing_column when;
    landing_floats position[3], velocity[3], point[3], outward[3];
} landing_block;

ARC_INLINE void put_in_lane(landing_floats columns[3], uint32_t lane, arc_vec3 v) {
    columns[0][lane] = v.x;
    columns[1][lane] = v.y;
    columns[2][lane] = v.z;
}

static void clear_landing_lane(landing_block *block, uint32_t lane) {
    for (int axis = 0; axis < 3; axis++) {
        block->from[axis][lane] = block->launch[axis][lane] = 0;
        block->centre[axis][lane] = block->half[axis][lane] = 0;
    }
    block->rounding[lane] = block->extent[lane] = block->early[lane] = block->late[lane] = 0;
}

#define ARC_KERNEL_FILE "preview/landings_kernel.h"
#include "base/lanes/for_each.h"

// For each flight: its first contact so far, and the earliest time at which there may be another.
typedef struct landing_race {
    double first[ARC_SHORTLIST_FLIGHTS], rival[ARC_SHORTLIST_FLIGHTS];
    arc_leg *legs;
} landing_race;

ARC_INLINE arc_vec3 take_from_lane(landing_floats columns[3], uint32_t lane) {
    return (arc_vec3){columns[0][lane], columns[1][lane], columns[2][lane]};
}

// Field by field: gcc clears a whole leg with a string instruction, which costs more than the rest.
ARC_INLINE void write_landing(landing_block *block, uint32_t lane, arc_leg *leg) {
    const arc_body *body = block->bodies[lane];
    leg->end = ARC_LEG_HIT;
    leg->sliding = leg->part = 0;
    leg->collider = body->id;
    leg->user = body->user;
    leg->time = block->when[lane];
    leg->position = take_from_lane(block->position, lane);
    leg->velocity = take_from_lane(block->velocity, lane);
    leg->point = take_from_lane(block->point, lane);
    leg->normal = take_from_lane(block->outward, lane);
    leg->layer = body->layer;
    leg->start_time = 0;
    leg->start_position = take_from_lane(block->from, lane);
    leg->start_velocity = take_from_lane(block->launch, lane);
    leg->start_acceleration = dv_narrow((dvec){block->pull[0], block->pull[1], block->pull[2]});
    leg->drag = 0;
    arc_fill_bytes(leg->reserved, 0, sizeof leg->reserved);
}

ARC_INLINE uint32_t lowest_lane(uint64_t lanes) {
    const uint32_t low = (uint32_t)lanes;
    return low ? arc_lowest_bit(low) : 32 + arc_lowest_bit((uint32_t)(lanes >> 32));
}

// Moves a lane down to the end of the block, to be swept in its next slice.
static void keep_for_next_slice(landing_block *block, uint32_t lane) {
    const uint32_t to = block->count++;
    block->flights[to] = block->flights[lane];
    block->bodies[to] = block->bodies[lane];
    put_in_lane(block->from, to, take_from_lane(block->from, lane));
    put_in_lane(block->launch, to, take_from_lane(block->launch, lane));
    put_in_lane(block->centre, to, take_from_lane(block->centre, lane));
    put_in_lane(block->half, to, take_from_lane(block->half, lane));
    block->rounding[to] = block->rounding[lane];
    block->extent[to] = block->extent[lane];
    block->late[to] = block->late[lane];
    block->early[to] = arc_float_from_bits(arc_float_bits((float)block->end[lane]) + 1);
}

// Sweeps the block's prospects, and leaves in it those that go on.
static void run_landing_block(landing_block *block, arc_isa isa, landing_race *race) {
    static void (*const kernels[ARC_ISA_COUNT])(landing_block *) = ARC_KERNEL_TABLE(land_in_lanes);
    kernels[isa](block);
    for (uint64_t rest = block->unsure; rest != 0; rest &= rest - 1) {
        const uint32_t lane = lowest_lane(rest);
        double *rival = &race->rival[block->flights[lane]];
        *rival = arc_min(*rival, block->start[lane]);
    }
    for (uint64_t rest = block->hit; rest != 0; rest &= rest - 1) {
        const uint32_t lane = lowest_lane(rest);
        const uint32_t flight = block->flights[lane];
        const double when = block->when[lane];
        race->rival[flight] = arc_min(race->rival[flight], arc_max(race->first[flight], when));
        if (when < race->first[flight]) {
            race->first[flight] = when;
            write_landing(block, lane, &race->legs[flight]);
        }
    }
    block->count = 0;
    for (uint64_t rest = block->again; rest != 0; rest &= rest - 1) {
        const uint32_t lane = lowest_lane(rest);
        if (block->end[lane] <= race->first[block->flights[lane]] + LANDING_TIE * block->time) {
            keep_for_next_slice(block, lane);
        }
    }
}

// A zero's sign would reach the tracer's results.
static bool falls_plainly(const arc_forces *forces) {
    const uint64_t minus_zero = arc_double_bits(-0.0);
    const dvec pull = forces->pull;
    return arc_double_bits(forces->drag) == 0 && dv_largest(pull) > 0 &&
           arc_double_bits(pull.x) != minus_zero && arc_double_bits(pull.y) != minus_zero &&
           arc_double_bits(pull.z) != minus_zero;
}

void arc_find_landings(const arc_scene *scene, const arc_trace_rules *rules,
                       const arc_launches *launches, const arc_shortlists *lists, arc_isa isa,
                       arc_fall_outcome *outcomes, arc_leg *legs) {
    const dvec pull = launches->forces.pull;
    if (!falls_plainly(&launches->forces) || scene->planes.count > 0) {
        return;
    }
    landing_race race;
    race.legs = legs;
    for (uint32_t i = 0; i < launches->count; i++) {
        race.first[i] = race.rival[i] = DBL_MAX;
    }
    landing_block block;
    block.count = 0;
    block.pull[0] = pull.x;
    block.pull[1] = pull.y;
    block.pull[2] = pull.z;
    block.radius = rules->radius;
    block.time = rules->time;

    for (uint32_t i = 0; i < lists->count; i++) {
        const arc_body *body = &scene->bodies[lists->slots[i]];
        const uint32_t flight = lists->flights[i];
        const float early = arc_float_from_bits(lists->early[i]);
        if (!(rules->layers >> body->layer & 1) || body->id == rules->ignore) {
            continue;
        }
        if (!arc_is_plain(body) || rules->bounce_layers >> body->layer & 1) {
            race.rival[flight] = arc_min(race.rival[flight], early);
            continue;
        }
        const uint32_t lane = block.count++;
        arc_prefetch(&legs[flight].position);
        arc_prefetch(&legs[flight].start_velocity);
        block.flights[lane] = flight;
        block.bodies[lane] = body;
        put_in_lane(block.from, lane, arc_flatten(launches->starts[flight], scene->dimensions));
        put_in_lane(block.launch, lane,
                    arc_flatten(launches->velocities[flight], scene->dimensions));
        put_in_lane(block.centre, lane, body->position);
        put_in_lane(block.half, lane, body->a);
        block.rounding[lane] = body->radius;
        block.extent[lane] = body->extent;
        block.early[lane] = early;
        block.late[lane] = arc_float_from_bits(lists->late[i]);
        while (block.count == LANDING_BLOCK) {
            run_landing_block(&block, isa, &race);
        }
    }
    while (block.count > 0) {
        run_landing_block(&block, isa, &race);
    }
    for (uint32_t i = 0; i < launches->count; i++) {
        if (lists->crowded[i]) {
            continue;
        }
        if (race.first[i] + LANDING_TIE * rules->time < race.rival[i]) {
            outcomes[i] = ARC_LANDING_WRITTEN;
        } else if (race.first[i] == DBL_MAX && race.rival[i] == DBL_MAX) {
            outcomes[i] = ARC_LANDING_NONE;
        }
    }
}
