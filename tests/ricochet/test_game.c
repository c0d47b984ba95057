// The game's rules and feel, played without SDL.
#include "game.h"
#include "support/testing.h"

static void pull(game *g, float x, float y) {
    game_press(g, g->ball);
    game_move(g, (arc_vec3){g->ball.x + x, g->ball.y + y, 0});
}

static void play_out(game *g, double dt) {
    const double deadline = g->time + 20;
    game_release(g);
    while (g->phase == PHASE_FLYING || g->phase == PHASE_CLEARED) {
        game_step(g, dt);
        assert_true(g->time < deadline);
    }
}

TEST(a_held_ball_trembles_in_its_picture_alone) {
    game g;
    game_start(&g);
    pull(&g, 0, 100);
    game_step(&g, 0.1);
    assert_true(g.tremble.position.x != 0);
    assert_vec3_near(g.ball, 270, 770, 0, 0);
    game_release(&g);
    assert_vec3_near(g.tremble.position, 0, 0, 0, 0);
    game_end(&g);
}

TEST(the_dashes_scroll_and_the_ball_follows_them) {
    game g;
    game_start(&g);
    pull(&g, -90, 120);
    const preview before = game_preview(&g);
    game_step(&g, 0.05);
    const preview aim = game_preview(&g);
    assert_near(aim.dashes[0].distance - before.dashes[0].distance, 4.5, 1e-3);
    assert_int_equal(aim.leg_count, 3);
    const arc_leg *last = &aim.legs[2];
    assert_true(aim.legs[0].layer == 0 && aim.legs[1].layer == 0 && last->layer == 1);

    game_release(&g);
    while (g.hits == 0 && g.phase == PHASE_FLYING) {
        game_step(&g, 1.0 / 240);
    }
    assert_vec3_near(g.numbers[0].position, last->point.x, last->point.y, 0, 0.01);
    game_end(&g);
}

TEST(a_hit_stops_the_ball_shakes_the_camera_and_springs_the_enemy) {
    game g;
    game_start(&g);
    game_step(&g, 0.1);
    pull(&g, 0, 130);
    game_release(&g);
    while (g.hits == 0 && g.phase == PHASE_FLYING) {
        game_step(&g, 1.0 / 240);
    }
    const arc_vec3 held = g.ball;
    game_step(&g, 0.04);
    const enemy *e = &g.enemies[0];
    assert_vec3_near(g.ball, held.x, held.y, 0, 0);
    assert_true(g.camera.position.x != 0 && e->recoil.position.y < -5);
    assert_true(e->health == e->full_health - 1 && g.numbers[0].damage == 1);
    game_step(&g, 0.04);
    assert_true(g.ball.y > held.y + 50);
    game_end(&g);
}

TEST(the_hit_stop_holds_the_ball_at_the_enemy_even_in_a_long_frame) {
    game g;
    game_start(&g);
    pull(&g, 0, 130);
    game_release(&g);
    while (g.hits == 0 && g.phase == PHASE_FLYING) {
        game_step(&g, 1.0 / 20);
    }
    const enemy *e = &g.enemies[0];
    assert_near(g.ball.y, e->position.y + e->radius + BALL_RADIUS, 3400.0 / 240);
    game_end(&g);
}

TEST(whole_games_end_the_same_at_any_frame_rate_and_start_again) {
    EACH_CASE (i, share_of(4, 100)) {
        uint64_t seed = case_seed(1, i);
        game slow;
        game fast;
        game_start(&slow);
        game_start(&fast);
        while (slow.phase != PHASE_OVER) {
            const arc_vec3 by = random_direction(&seed, 2, 140);
            pull(&slow, by.x, by.y);
            pull(&fast, by.x, by.y);
            play_out(&slow, 1.0 / 24);
            play_out(&fast, 1.0 / 144);
            assert_vec3_near(slow.ball, fast.ball.x, fast.ball.y, 0, 0);
            assert_true(slow.score == fast.score && slow.phase == fast.phase);
            assert_in_range((int)slow.ball.x, WALL_LEFT + BALL_RADIUS, WALL_RIGHT - BALL_RADIUS);
            assert_in_range((int)slow.ball.y, WALL_TOP + BALL_RADIUS, WALL_BOTTOM - BALL_RADIUS);
        }
        game_step(&slow, 1);
        assert_ok(arc_shaker_set_strength(&slow.camera, 0));
        game_press(&slow, slow.ball);
        assert_true(slow.phase == PHASE_READY && slow.score == 0 && slow.best == fast.score);
        assert_true(slow.camera.strength == 0); // the player's choice outlasts the game
        game_end(&slow);
        game_end(&fast);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_ball_trembles_in_its_picture_alone),
        cmocka_unit_test(the_dashes_scroll_and_the_ball_follows_them),
        cmocka_unit_test(a_hit_stops_the_ball_shakes_the_camera_and_springs_the_enemy),
        cmocka_unit_test(the_hit_stop_holds_the_ball_at_the_enemy_even_in_a_long_frame),
        cmocka_unit_test(whole_games_end_the_same_at_any_frame_rate_and_start_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
