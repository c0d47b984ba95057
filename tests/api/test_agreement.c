// A kind's trace, its prediction and its flight end in the same place, for every response and every
// sort of steering.
#include "support/worlds.h"

#define SECONDS 3
#define RATE 60
#define STEPS (SECONDS * RATE)
#define MOST_LEGS 2048
#define RESPONSES (ARC_RESPONSE_PENETRATE + 1)

typedef enum steering_sort {
    UNSTEERED,
    SPEEDS_UP,
    BRAKES,
    TURNS,
    HOMES_ON_POINT,
    HOMES_ON_COLLIDER,
    STEERING_SORTS
} steering_sort;

// The floor, the crates in the way and the target are on layers 0, 1 and 2.
static arc_world *new_range(uint32_t dimensions, arc_id *target) {
    arc_world *world = new_world(dimensions);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    const uint32_t wood = add_material(arc_world_scene(world), material_of(60, 0.2f));
    for (int i = 0; i < 4; i++) {
        const float x = (float)(3 + 2 * i);
        arc_collider crate = box_between(V(x, 0, -9), V(x + 0.5f, 9, 9));
        crate.layer = 1;
        crate.material = wood;
        add_to_world(world, crate);
    }
    arc_collider ball = sphere_at(V(20, 3, 2), 0.5f);
    ball.layer = 2;
    *target = add_to_world(world, ball);
    return world;
}

static void add_trial_kind(arc_world *world, uint32_t trial, arc_id target) {
    const steering_sort sort = (steering_sort)(trial / RESPONSES % STEERING_SORTS);
    arc_steering steering;
    assert_ok(arc_steering_init(&steering, sizeof steering));
    steering.acceleration = sort == SPEEDS_UP ? 5 : 0;
    steering.acceleration -= sort == BRAKES ? 9 : 0;
    steering.turn_rate = sort == TURNS ? 0.4f : 0;
    steering.homing_rate = sort >= HOMES_ON_POINT ? 2 : 0;
    steering.target = sort == HOMES_ON_COLLIDER ? target : ARC_TARGET_POINT;
    steering.target_point = V(40, 6, -3);
    arc_kind kind = kind_that(trial % 5 ? ARC_RESPONSE_BOUNCE : ARC_RESPONSE_STOP, 0.1f);
    kind.responses[1] = (arc_response)(trial % RESPONSES);
    kind.responses[2] = ARC_RESPONSE_STOP;
    kind.steering = &steering;
    kind.restitution = 0.4f;
    kind.friction = 0.3f;
    kind.max_pierces = trial % 13 ? 2 : ARC_UNLIMITED;
    const bool falls = trial / RESPONSES / STEERING_SORTS % 2;
    add_kind(world, kind, V2(0, falls ? -9.81f : 0), trial % 11 ? 0 : 0.2f);
}

static arc_vec3 fly(arc_world *world, const arc_launch *launch, const arc_vec3 *predicted,
                    uint32_t predicted_steps) {
    const arc_id id = fire(world, 0, launch->position, launch->velocity);
    for (uint32_t turn = 0; turn < STEPS; turn++) {
        const arc_events events = step(world, 1.0 / RATE);
        if (!is_alive(world, id)) {
            assert_int_equal(predicted_steps, turn);
            return events.items[events.count - 1].position;
        }
        const arc_vec3 position = read_one(world, id).position;
        assert_memory_equal(&position, &predicted[turn], sizeof position);
    }
    return read_one(world, id).position;
}

TEST(trace_prediction_and_flight_agree) {
    static arc_leg legs[MOST_LEGS];
    const uint32_t sorts = 2 * RESPONSES * STEERING_SORTS;
    EACH_CASE (trial, share_of(4 * sorts, 100 * sorts)) {
        uint64_t seed = case_seed(3, trial);
        arc_id target;
        arc_world *world = new_range(2 + trial / sorts % 2, &target);
        add_trial_kind(world, trial, target);
        const arc_launch launch = {V2(0, 2), plus_scaled(V2(12, 1), random_in_box(&seed, 1), 3), 0};

        arc_trace trace;
        uint32_t count;
        assert_ok(arc_trace_init(&trace, sizeof trace));
        trace.from = launch.position;
        trace.velocity = launch.velocity;
        trace.time = SECONDS;
        assert_ok(arc_world_trace(world, 0, &trace, legs, MOST_LEGS, &count));

        arc_vec3 positions[STEPS];
        arc_event events[256];
        arc_prediction prediction;
        arc_predicted predicted;
        assert_ok(arc_prediction_init(&prediction, sizeof prediction));
        prediction.launch = launch;
        prediction.dt = 1.0 / RATE;
        prediction.steps = STEPS;
        prediction.positions = positions;
        prediction.events = events;
        prediction.event_capacity = 256;
        assert_ok(arc_world_predict(world, &prediction, &predicted));

        const arc_vec3 end = fly(world, &launch, positions, predicted.steps);
        const double miss = length_of(plus_scaled(end, legs[count - 1].position, -1));
        if (!(miss < 5e-3)) {
            fail_msg("trial %u: the trace ends %g from the shot", trial, miss);
        }
        arc_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trace_prediction_and_flight_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
