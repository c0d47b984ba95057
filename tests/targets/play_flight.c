#include "targets/scenario.h"

#define CASES 300

// A quarter have no drag and a quarter have very little, as each takes another path.
static arc_motion pick_motion(scenario *run) {
    arc_motion motion;
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    const int32_t most_drag[] = {0, 20, 1000, 5000};
    motion.gravity = pick_vector(run, 10);
    motion.drag = pick_thousandths(run, 0, most_drag[pick_below(run, 4)]);
    motion.wind = pick_vector(run, 5);
    return motion;
}

// Flush-to-zero would turn these into 0, if the library left it on.
static void advance_subnormals(scenario *run) {
    arc_motion motion;
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    arc_vec3 position = {1e-40f, 0, 0};
    arc_vec3 velocity = {0, 0, 3e-39f};
    EXPECT_OK(run, arc_motion_advance(&motion, 0.5, &position, &velocity));
    RECORD(run, position);
    RECORD(run, velocity);
}

void play_motion(scenario *run) {
    for (int i = 0; i < CASES; i++) {
        const arc_motion motion = pick_motion(run);
        const double time = pick_thousandths(run, 0, 10000);
        arc_vec3 position = pick_vector(run, 100);
        arc_vec3 velocity = pick_vector(run, 50);
        EXPECT_OK(run, arc_motion_advance(&motion, time, &position, &velocity));
        RECORD(run, position);
        RECORD(run, velocity);
    }
    advance_subnormals(run);
}

static void record_intercepts(scenario *run) {
    uint32_t reached = 0;
    for (int32_t i = 0; i < 4 * ARC_INTEGRATOR_COUNT; i++) {
        arc_motion motion = pick_motion(run);
        motion.integrator = i / 4;
        motion.drag /= 8;
        arc_vec3 road[2];
        road[0] = pick_vector(run, 20);
        road[1] = pick_vector(run, 20);
        arc_aim aim;
        EXPECT_OK(run, arc_aim_init(&aim, sizeof aim));
        aim.to = pick_vector(run, 20);
        aim.target_velocity = pick_vector(run, 5);
        aim.target_acceleration = pick_vector(run, 1);
        aim.shooter_velocity = pick_vector(run, 3);
        aim.waypoints = road;
        aim.waypoint_count = pick_below(run, 3);
        aim.waypoint_speed = 6;
        aim.max_elevation = i % 3 ? aim.max_elevation : 0.9f;
        const float value =
            pick_thousandths(run, 100, 1500) * (i % 4 == ARC_AIM_ANGLE ? 1.0f : 16.0f);

        static arc_shot shots[16];
        uint32_t count = 0;
        const arc_status status = arc_aim_all(&aim, &motion, i % 4, value, shots, 16, &count);
        EXPECT(run, status == ARC_OK || status == ARC_OUT_OF_REACH || status == ARC_OUTSIDE_LIMITS);
        RECORD(run, status);
        record(run, shots, (count > 0 && count <= 16 ? count : 1) * sizeof *shots);
        reached += status == ARC_OK;
    }
    EXPECT(run, reached > 0 && reached < 4 * ARC_INTEGRATOR_COUNT);
}

static void record_aim_batches(scenario *run) {
    static arc_aim_item items[150];
    static arc_aim_result results[150];
    arc_motion motion;
    arc_aim aim;
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    EXPECT_OK(run, arc_aim_init(&aim, sizeof aim));
    for (aim.choice = ARC_AIM_LOW; aim.choice <= ARC_AIM_HIGH; aim.choice++) {
        for (arc_aim_item *item = items; item < items + 150; item++) {
            item->value = pick_thousandths(run, 1000, 60000);
            item->to = pick_vector(run, 50);
            item->gravity_scale = pick_thousandths(run, 0, 2000);
            item->target_velocity = pick_vector(run, 10);
            item->target_acceleration = pick_vector(run, 1);
        }
        EXPECT_OK(run, arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, items, 150, run->isa, results));
        RECORD(run, results);
    }
}

// Whether or not a target is in reach, the answer must be the same everywhere.
void play_aiming(scenario *run) {
    uint32_t reached = 0;
    for (int i = 0; i < CASES / 5; i++) {
        const arc_motion motion = pick_motion(run);
        arc_aim aim;
        EXPECT_OK(run, arc_aim_init(&aim, sizeof aim));
        aim.choice = i % 2 ? ARC_AIM_HIGH : ARC_AIM_LOW;
        aim.from = pick_vector(run, 5);
        aim.to = pick_vector(run, 30);
        const float value = pick_thousandths(run, 1000, 60000);
        const float elevation = pick_thousandths(run, -500, 1500);

        arc_shot shots[4] = {0};
        arc_range range = {0};
        const arc_status statuses[] = {
            arc_aim_with_speed(&aim, &motion, value, &shots[0]),
            arc_aim_with_angle(&aim, &motion, elevation, &shots[1]),
            arc_aim_with_time(&aim, &motion, value / 16, &shots[2]),
            arc_aim_with_apex(&aim, &motion, value, &shots[3]),
            arc_aim_farthest(&motion, &aim.to, value, 2, &range),
        };
        RECORD(run, statuses);
        RECORD(run, shots);
        RECORD(run, range);
        reached += statuses[0] == ARC_OK;
    }
    EXPECT(run, reached > 0 && reached < CASES / 5);
    record_intercepts(run);
    record_aim_batches(run);
}

void play_directions(scenario *run) {
    for (int i = 0; i < CASES; i++) {
        const arc_vec3 a = pick_vector(run, 10);
        const arc_vec3 b = pick_vector(run, 10);
        const arc_vec3 c = pick_vector(run, 10);
        arc_vec3 vectors[3] = {0};
        arc_quat rotations[3] = {0};
        float angles[2] = {0};
        EXPECT_OK(run, arc_rotation_about(&a, b.x, &rotations[0]));
        EXPECT_OK(run, arc_rotation_along(&a, &b, &c, &rotations[1]));
        EXPECT_OK(run, arc_rotation_from_euler(&a, i % 6, &rotations[2]));
        EXPECT_OK(run, arc_direction_to(&a, &b, &c, &vectors[0]));
        EXPECT_OK(run, arc_vector_rotate(&a, &rotations[1], &vectors[1]));
        EXPECT_OK(run, arc_vector_reflect(&a, &b, &vectors[2]));
        EXPECT_OK(run, arc_angle_to(&a, &b, &c, &angles[0]));
        EXPECT_OK(run, arc_angle_about(&a, &b, &c, &angles[1]));
        RECORD(run, vectors);
        RECORD(run, rotations);
        RECORD(run, angles);
    }
}
