// A ghost against the real flight.
#include "support/games.h"

#define STEPS 40
#define GHOSTS 400
#define MOST_EVENTS 200

typedef struct ghost {
    arc_id real;
    arc_predicted result;
    arc_vec3 positions[STEPS];
    arc_event events[MOST_EVENTS];
    uint32_t events_seen;
} ghost;

static void predict_and_fire(game *g, uint32_t kind, double dt, ghost *shade) {
    arc_prediction prediction;
    arc_settings settings;
    assert_ok(arc_prediction_init(&prediction, sizeof prediction));
    prediction.kind = kind;
    prediction.dt = dt;
    prediction.steps = STEPS;
    prediction.launch = random_shot(g, &settings);
    prediction.settings = &settings;
    prediction.positions = shade->positions;
    prediction.events = shade->events;
    prediction.event_capacity = MOST_EVENTS;
    const arc_status status = arc_world_predict(g->world, &prediction, &shade->result);
    assert_status(status, shade->result.event_count > MOST_EVENTS ? ARC_BUFFER_TOO_SMALL : ARC_OK);
    shade->real =
        fire_with(g->world, kind, prediction.launch.position, prediction.launch.velocity, settings);
    shade->events_seen = 0;
}

static void compare_step(const arc_world *world, arc_events events, uint32_t turn, double dt,
                         ghost *shade) {
    for (uint32_t i = 0; i < events.count; i++) {
        arc_event real = events.items[i];
        if (real.projectile == shade->real && shade->events_seen++ < MOST_EVENTS) {
            assert_in_range(shade->events_seen, 0, shade->result.event_count);
            real.projectile = 0;
            real.time += dt * turn;
            assert_memory_equal(&real, &shade->events[shade->events_seen - 1], sizeof real);
        }
    }
    assert_int_equal(is_alive(world, shade->real), turn < shade->result.steps);
    if (turn < shade->result.steps) {
        const arc_vec3 position = read_one(world, shade->real).position;
        assert_memory_equal(&position, &shade->positions[turn], sizeof position);
    }
}

// Edits and moves are waiting for the first step.
TEST(a_ghost_equals_the_real_flight_bit_for_bit) {
    static ghost ghosts[GHOSTS];
    const case_share variants = share_of(20, 600);
    uint32_t total = 0;
    EACH_CASE (variant, variants) {
        game g = start_game(variant, ARC_ISA_BEST);
        const double dt = variant % 4 == 3 ? 1.0 / 24 : 1.0 / 90;
        step(g.world, 0.123);
        edit_game(&g);
        for (uint32_t i = 0; i < GHOSTS; i++) {
            predict_and_fire(&g, i % GAME_KINDS, dt, &ghosts[i]);
        }
        for (uint32_t turn = 0; turn < STEPS; turn++) {
            const arc_events events = step(g.world, dt);
            for (uint32_t i = 0; i < GHOSTS; i++) {
                compare_step(g.world, events, turn, dt, &ghosts[i]);
            }
        }
        for (uint32_t i = 0; i < GHOSTS; i++) {
            assert_int_equal(ghosts[i].events_seen, ghosts[i].result.event_count);
            total += ghosts[i].events_seen;
        }
        arc_world_destroy(g.world);
    }
    assert_coverage(total > variants.count * GHOSTS / 2);
}

TEST(a_ghost_follows_a_thousand_bounces_and_a_slide_to_rest) {
    static arc_vec3 positions[3000];
    for (uint32_t lossy = 0; lossy < 2; lossy++) {
        arc_world *world = new_world(2);
        add_to_world(world, sphere_at(V2(0.3f, 0), 1));
        const arc_vec3 corners[] = {V2(-3, -2), V2(3, -2.1f), V2(2, 2), V2(-2, 2)};
        figure room = figure_of_points(ARC_GEOMETRY_LOOP, corners, 4);
        add_figure(arc_world_scene(world), &room);
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
        kind.restitution = lossy ? 0.7f : 1;
        kind.friction = lossy ? 0.2f : 0;

        arc_prediction prediction;
        assert_ok(arc_prediction_init(&prediction, sizeof prediction));
        prediction.kind = add_kind(world, kind, V2(0, -10), 0);
        prediction.steps = 3000;
        prediction.launch = (arc_launch){V2(-2, 0), V2(50, 31), 0};
        prediction.positions = positions;
        arc_predicted result;
        assert_ok(arc_world_predict(world, &prediction, &result));
        assert_int_equal(arc_world_count(world, 0), 0);

        const arc_id id = fire(world, 0, V2(-2, 0), V2(50, 31));
        for (uint32_t turn = 0; turn < 3000; turn++) {
            result.event_count -= step(world, prediction.dt).count;
            const arc_vec3 position = read_one(world, id).position;
            assert_memory_equal(&position, &positions[turn], sizeof position);
        }
        assert_int_equal(result.event_count, 0);
        assert_true(lossy ? read_one(world, id).activity == ARC_RESTING
                          : read_one(world, id).bounces > 1000);
        arc_world_destroy(world);
    }
}

TEST(a_bad_prediction_is_named_and_writes_nothing) {
    arc_world *world = new_world(3);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    arc_prediction cases[6];
    for (int i = 0; i < 6; i++) {
        assert_ok(arc_prediction_init(&cases[i], sizeof *cases));
    }
    assert_status(arc_world_predict(world, cases, NULL), ARC_NULL_POINTER);
    cases[0].size = 0;
    cases[1].kind = 1;
    cases[2].dt = -1;
    cases[3].steps = ARC_MAX_PREDICTED_STEPS + 1;
    cases[4].launch.velocity.y = NAN;
    cases[5].settings = &(arc_settings){.size = sizeof(arc_settings), .radius = -1};
    const arc_status statuses[] = {ARC_BAD_SIZE,  ARC_UNKNOWN_KIND, ARC_NEGATIVE_STEP,
                                   ARC_TOO_LARGE, ARC_NOT_A_NUMBER, ARC_NEGATIVE_RADIUS};
    for (int i = 0; i < 6; i++) {
        arc_predicted result = {.steps = 7};
        assert_status(arc_world_predict(world, &cases[i], &result), statuses[i]);
        assert_int_equal(result.steps, 7);
    }
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ghost_equals_the_real_flight_bit_for_bit),
        cmocka_unit_test(a_ghost_follows_a_thousand_bounces_and_a_slide_to_rest),
        cmocka_unit_test(a_bad_prediction_is_named_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
