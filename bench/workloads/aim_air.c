// The low shot at moving targets under quadratic drag, beside the usual answer: Newton's method on
// a Runge-Kutta flight, in double. The peer takes the fewest steps that keep to arcshot/aim.h's
// bound on the miss, and a fine flight checks that both do.
#include <math.h>
#include <stdlib.h>

#include "bench.h"

// A batch has one motion, so each drag has a batch.
#define DRAGS 8u
#define TARGETS 1024u
#define TARGETS_OF_DRAG (TARGETS / DRAGS)

#define REPEATS 8u

#define GRAVITY 9.81f
#define PEER_STEPS_PER_RATE 10.0

typedef struct vector {
    double x, y, z;
} vector;

typedef struct air_battery {
    const arc_aim_item *items;
    arc_isa isa;
    arc_aim_result results[TARGETS];
} air_battery;

static float drag_of_item(uint32_t item) {
    const uint32_t batch = item / TARGETS_OF_DRAG;
    return 0.001f + 0.004f * (float)batch / (DRAGS - 1);
}

static vector plus(vector a, vector b, double scale) {
    return (vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static vector times(vector v, double scale) {
    return (vector){v.x * scale, v.y * scale, v.z * scale};
}
static vector widened(arc_vec3 v) { return (vector){v.x, v.y, v.z}; }
static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static double length(vector v) { return sqrt(dot(v, v)); }

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector acceleration(vector velocity, double drag) {
    return plus((vector){0, -GRAVITY, 0}, velocity, -drag * length(velocity));
}

// From the origin. `velocity` gets the one at the end.
static vector fly(vector *velocity, double drag, double time, int steps) {
    const double h = time / steps;
    vector position = {0, 0, 0};
    vector v = *velocity;
    for (int i = 0; i < steps; i++) {
        const vector a = acceleration(v, drag);
        const vector b = acceleration(plus(v, a, h / 2), drag);
        const vector c = acceleration(plus(v, b, h / 2), drag);
        const vector d = acceleration(plus(v, c, h), drag);
        const vector middles = plus(b, c, 1);
        position = plus(position, plus(v, plus(a, middles, 1), h / 6), h);
        v = plus(v, plus(plus(a, d, 1), middles, 2), h / 6);
    }
    *velocity = v;
    return position;
}

static vector target_at(const arc_aim_item *item, double time) {
    return plus(widened(item->to), widened(item->target_velocity), time);
}

static double bound_on_miss(double speed, double time) { return fmax(1e-3, 1e-6 * speed * time); }

// Each target runs, at up to 10, to where a shot of up to 30 degrees comes down.
static void *create_air_targets(void) {
    arc_aim_item *items = allocate_zeroed(TARGETS, sizeof *items);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < TARGETS; i++) {
        const float speed = random_float(&seed, 40, 100);
        const float elevation = random_float(&seed, 0.02f, FULL_TURN / 12);
        const float bearing = random_float(&seed, 0, FULL_TURN);
        const float pace = random_float(&seed, 0, 10);
        const float course = random_float(&seed, 0, FULL_TURN);
        const float level = speed * cosf(elevation);
        vector velocity = {level * cosf(bearing), speed * sinf(elevation), level * sinf(bearing)};
        const double time = 2 * velocity.y / GRAVITY /
                            sqrt(1 + drag_of_item(i) * speed * velocity.y / GRAVITY / 1.5);
        const vector run = {pace * cosf(course), 0, pace * sinf(course)};
        const vector to = plus(fly(&velocity, drag_of_item(i), time, 64), run, -time);
        items[i] = (arc_aim_item){.value = speed,
                                  .to = {(float)to.x, (float)to.y, (float)to.z},
                                  .gravity_scale = 1,
                                  .target_velocity = {(float)run.x, 0, (float)run.z}};
    }
    return items;
}

static void aim_air_with_arcshot(air_battery *b) {
    arc_aim aim;
    arc_air air;
    arc_motion motion;
    require_ok(arc_aim_init(&aim, sizeof aim), "describe the aim");
    require_ok(arc_air_init(&air, sizeof air), "describe the air");
    require_ok(arc_motion_init(&motion, sizeof motion), "describe the motion");
    motion.air = &air;
    for (uint32_t i = 0; i < TARGETS; i += TARGETS_OF_DRAG) {
        air.air_drag = drag_of_item(i);
        require_ok(arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, b->items + i, TARGETS_OF_DRAG,
                                 b->isa, b->results + i),
                   "aim");
    }
}

// The unknowns are two turns of the launch, whose derivatives take a flight each, and the time. It
// starts from a flat flight with the same drag.
static arc_aim_result solve_by_newton(const arc_aim_item *item, double drag) {
    const double speed = item->value;
    double time = 0;
    vector way = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        way = target_at(item, time);
        const double x = drag * length(way);
        way.y += GRAVITY * time * time / (2 + 0.55 * drag * speed * time);
        time = length(way) / speed * (1 + x * (0.5 + 0.2 * x));
    }
    const int steps = 1 + (int)(PEER_STEPS_PER_RATE * time * (drag * speed + GRAVITY / speed / 4));
    for (int i = 0; i < 20; i++) {
        const vector launch = times(way, speed / length(way));
        vector velocity = launch;
        const vector end = fly(&velocity, drag, time, steps);
        const vector miss = plus(target_at(item, time), end, -1);
        if (length(miss) <= bound_on_miss(speed, time) / 2) {
            return (arc_aim_result){
                time, {(float)launch.x, (float)launch.y, (float)launch.z}, ARC_OK};
        }
        const vector aside = {-launch.z * 1e-6, 0, launch.x * 1e-6};
        const vector raise = times(cross(aside, launch), 1 / speed);
        vector nudged = plus(launch, aside, 1);
        const vector by_aside = plus(fly(&nudged, drag, time, steps), end, -1);
        nudged = plus(launch, raise, 1);
        const vector by_raise = plus(fly(&nudged, drag, time, steps), end, -1);
        const vector by_time = plus(velocity, widened(item->target_velocity), -1);
        const double per_volume = 1 / dot(by_aside, cross(by_raise, by_time));
        way = plus(plus(launch, aside, dot(miss, cross(by_raise, by_time)) * per_volume), raise,
                   dot(miss, cross(by_time, by_aside)) * per_volume);
        time += dot(miss, cross(by_aside, by_raise)) * per_volume;
    }
    return (arc_aim_result){.status = ARC_OUT_OF_REACH};
}

static void aim_air_with_newton(air_battery *b) {
    for (uint32_t i = 0; i < TARGETS; i++) {
        b->results[i] = solve_by_newton(&b->items[i], drag_of_item(i));
    }
}

static void *prepare_air_battery(const void *items, arc_isa isa, void (*aim_all)(air_battery *)) {
    air_battery *b = allocate_zeroed(1, sizeof *b);
    b->items = items;
    b->isa = isa;
    aim_all(b);
    for (uint32_t i = 0; i < TARGETS; i++) {
        const double time = b->results[i].time;
        vector velocity = widened(b->results[i].velocity);
        const vector end = fly(&velocity, drag_of_item(i), time, 256);
        require(length(plus(target_at(&b->items[i], time), end, -1)) <=
                    bound_on_miss(b->items[i].value, time),
                "hit every target");
    }
    return b;
}

static tally run_air_volleys(air_battery *b, void (*aim_all)(air_battery *)) {
    tally done = {.items = (uint64_t)REPEATS * TARGETS};
    for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
        aim_all(b);
        for (uint32_t i = 0; i < TARGETS; i++) {
            done.hits += b->results[i].status == ARC_OK;
        }
    }
    return done;
}

static void *prepare_arcshot(const void *items, arc_isa isa) {
    return prepare_air_battery(items, isa, aim_air_with_arcshot);
}

static void *prepare_newton(const void *items, arc_isa isa) {
    return prepare_air_battery(items, isa, aim_air_with_newton);
}

static tally run_arcshot(void *state) { return run_air_volleys(state, aim_air_with_arcshot); }
static tally run_newton(void *state) { return run_air_volleys(state, aim_air_with_newton); }

static const contender arcshot = {"arcshot", prepare_arcshot, run_arcshot, free};
static const contender newton = {"newton", prepare_newton, run_newton, free};

const workload aim_air_workload = {
    .name = "aim-air",
    .summary = "the low shot at 1,024 moving targets, under quadratic drag",
    .create_input = create_air_targets,
    .destroy_input = free,
    .contenders = {&arcshot, &newton},
};
