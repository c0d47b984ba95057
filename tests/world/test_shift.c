// Origin shift: everything moves, nothing stirs, and rounding takes nothing through a collider.
#include "support/games.h"
#include "support/plain_step.h"

#define DT (1.0 / 60)
#define DOWN V(0, -10, 0)

static void shift(arc_world *world, arc_vec3 offset) { assert_ok(arc_world_shift(world, &offset)); }

static uint64_t state_hash(const arc_world *world) {
    uint64_t hash = 0;
    assert_ok(arc_world_hash(world, &hash));
    return hash;
}

static arc_vec3 sum(arc_vec3 a, arc_vec3 b) { return plus_scaled(a, b, 1); }

static arc_kind homing_kind(arc_steering *steering, arc_vec3 point) {
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    assert_ok(arc_steering_init(steering, sizeof *steering));
    steering->homing_rate = 2;
    steering->target = ARC_TARGET_POINT;
    steering->target_point = point;
    kind.steering = steering;
    return kind;
}

// One of everything that holds a place, about `centre`. All its numbers are short binary fractions.
static arc_world *furnish_about(arc_vec3 centre) {
    arc_world_options options = world_options(3);
    arc_world *world = NULL;
    options.bounds_min = sum(centre, V(-64, -64, -64));
    options.bounds_max.x = centre.x + 64;
    assert_ok(arc_world_create(&options, &world));
    add_to_world(world, plane_through(sum(centre, V(0, -8, 0)), V(0, 1, 0)));
    move_to(world, add_to_world(world, sphere_at(sum(centre, V(4, 0, 0)), 1)),
            sum(centre, V(5, 0, 0)));
    figure field = level_field(3, 3, 1);
    field.collider.position = sum(centre, V(0, -4, 0));
    add_figure(arc_world_scene(world), &field);

    arc_steering steering;
    const uint32_t kind = add_kind(world, homing_kind(&steering, centre), V(0, 0, 0), 0);
    arc_settings own = plain_settings();
    own.own = ARC_OWN_TARGET;
    own.target = ARC_TARGET_POINT;
    own.target_point = centre;
    fire(world, kind, sum(centre, V(1, 2, 3)), V(1, 0, 0));
    fire_with(world, kind, sum(centre, V(3, 2, 1)), V(0, 1, 0), own);

    arc_emitter_options emitter;
    assert_ok(arc_emitter_options_init(&emitter, sizeof emitter));
    emitter.position = sum(centre, V(0, 16, 0));
    emitter.target = sum(centre, V(8, 16, 0));
    assert_ok(arc_world_start_emitter(world, &emitter, NULL));
    return world;
}

TEST(a_shifted_world_equals_one_that_was_built_there) {
    arc_world *shifted = furnish_about(V(0, 0, 0));
    arc_world *built = furnish_about(V(1024, -32, 0.5f));
    assert_int_not_equal(state_hash(shifted), state_hash(built));
    shift(shifted, V(1024, -32, 0.5f));
    for (int frame = 0; frame < 30; frame++) {
        assert_int_equal(state_hash(shifted), state_hash(built));
        step(shifted, DT);
        step(built, DT);
    }
    arc_world_destroy(shifted);
    arc_world_destroy(built);
}

TEST(a_bullet_that_is_fired_but_not_yet_born_is_shifted) {
    static const char xml[] = "<bulletml><action label='top'><fire><speed>0</speed><bullet/></fire>"
                              "</action></bulletml>";
    arc_world *world = new_world(2);
    arc_pattern *pattern = NULL;
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    assert_ok(arc_pattern_load(xml, sizeof xml - 1, NULL, &pattern, NULL));
    assert_ok(arc_world_start_pattern(world, pattern, NULL, NULL));
    step(world, DT / 2);
    assert_int_equal(arc_world_count(world, 0), 0);
    shift(world, V(7, 9, 11));
    step(world, DT);
    assert_vec3_near(read_one(world, 1).position, 7, 9, 0, 0);
    arc_pattern_destroy(pattern);
    arc_world_destroy(world);
}

TEST(the_last_events_are_shifted_and_none_is_added) {
    arc_world *world = new_world(3);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0.5f);
    kind.lifetime = 0.75;
    add_to_world(world, plane_through(V(1, 0, 0), V(-1, 0, 0)));
    add_kind(world, kind, V(0, 0, 0), 0);
    fire(world, 0, V(0, 0, 0), V(1, 0, 0));
    fire(world, 0, V(0, 0, 0), V(0, 4, 0));
    step(world, 1);
    shift(world, V(10, 20, 30));
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    assert_int_equal(events.count, 2);
    assert_vec3_near(events.items[0].position, 10.5, 20, 30, 1e-5);
    assert_vec3_near(events.items[0].point, 11, 20, 30, 1e-5);
    assert_vec3_near(events.items[1].position, 10, 23, 30, 1e-5);
    assert_vec3_near(events.items[1].point, 0, 0, 0, 0);
    arc_world_destroy(world);
}

#define LYING 60

// A tilted tray of no thickness, with a wall across it. Points and balls lie on it and in the
// corner, and darts are stuck in it.
static arc_world *fill_tray(uint64_t *seed, uint32_t dimensions, arc_vec3 centre, arc_id *ids) {
    arc_world *world = new_world(dimensions);
    arc_collider floor = box_between(V(-40, 0, -40), V(40, 0, 40));
    arc_collider wall = box_between(V(0, -40, -40), V(0, 40, 40));
    floor.position = centre;
    floor.rotation = turn_about_z(0.2);
    wall.position = sum(centre, V(-2.3f, 0.1f, 0.7f));
    add_to_world(world, floor);
    add_to_world(world, wall);
    for (uint32_t i = 0; i < 4; i++) {
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, i % 2 ? 0.1f : 0);
        kind.restitution = 0.2f;
        kind.friction = i / 2 ? 0.9f : 0.1f;
        kind.rest_speed = 0.01f;
        add_kind(world, kind, DOWN, 1);
    }
    add_kind(world, kind_that(ARC_RESPONSE_STICK, 0), DOWN, 0);
    for (uint32_t i = 0; i < LYING; i++) {
        ids[i] =
            fire(world, i % 5, sum(sum(centre, V(-1, 1, 0)), random_in_box(seed, 0.5)), V(0, 0, 0));
    }
    run_for(world, 6, 20);
    return world;
}

TEST(what_lies_still_stays_so_whichever_way_it_is_shifted) {
    EACH_CASE (trial, share_of(12, 300)) {
        uint64_t seed = case_seed(5, trial);
        const uint32_t dimensions = 2 + trial % 2;
        arc_vec3 centre = random_direction(&seed, dimensions, trial % 4 < 2 ? 3 : 9000);
        arc_id ids[LYING];
        arc_projectile before[LYING];
        arc_world *world = fill_tray(&seed, dimensions, centre, ids);
        assert_int_equal(count_asleep(world), LYING);
        for (int hop = 0; hop < 4; hop++) {
            const arc_vec3 next =
                random_direction(&seed, dimensions, random_magnitude(&seed, 0.01, 2e4));
            const arc_vec3 offset = plus_scaled(next, centre, -1);
            assert_ok(arc_world_read(world, ids, LYING, before));
            shift(world, offset);
            centre = sum(centre, offset);
            assert_int_equal(run_for(world, 0.2, 60)->count, 0);
            assert_int_equal(count_asleep(world), LYING);
            for (uint32_t i = 0; i < LYING; i++) {
                const arc_projectile after = read_one(world, ids[i]);
                const arc_vec3 expected = sum(before[i].position, offset);
                assert_int_equal(after.activity, before[i].activity);
                assert_vec3_near(after.position, expected.x, expected.y, expected.z, 0.02);
            }
        }
        arc_world_destroy(world);
    }
}

// The field's own origin is far from them, so it is rounded far more coarsely than they are.
TEST(points_stay_on_a_vast_heightfield) {
    uint64_t seed = 2;
    arc_world *world = new_world(3);
    figure field = level_field(12, 12, 1000);
    for (uint32_t i = 0; i < 144; i++) {
        field.heights[i] = (float)random_between(&seed, 0, 90);
    }
    field.heights[5 + 5 * 12] = 0;
    field.collider.position = V(-5000.3f, -0.7f, -5000.9f);
    add_figure(arc_world_scene(world), &field);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0);
    kind.restitution = 0.2f;
    kind.friction = 0.9f;
    add_kind(world, kind, DOWN, 0);
    for (uint32_t i = 0; i < LYING; i++) {
        fire(world, 0, sum(V(0, 3, 0), random_in_box(&seed, 2)), V(0, 0, 0));
    }
    run_for(world, 3, 20);
    for (uint32_t hop = 0; hop < case_count(10, 500); hop++) {
        shift(world, random_in_box(&seed, 30));
        assert_int_equal(run_for(world, 0.1, 60)->count, 0);
        assert_int_equal(count_asleep(world), LYING);
    }
    arc_world_destroy(world);
}

TEST(a_point_rides_on_with_a_lift_whose_move_is_waiting) {
    arc_world *world = new_world(3);
    const arc_id lift = add_to_world(world, box_between(V(-5, 0, -5), V(5, 0, 5)));
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0);
    kind.restitution = 0;
    const arc_id rider = fire(world, add_kind(world, kind, DOWN, 0), V(1, 0.01f, 1), V(0, 0, 0));
    arc_vec3 place = V(0, 0, 0);
    for (int frame = 0; frame < 90; frame++) {
        place.y += 0.01f;
        move_to(world, lift, place);
        if (frame == 30 || frame == 60) {
            const arc_vec3 offset = V(0, frame == 30 ? 777.7f : -777.7f, 0);
            shift(world, offset);
            place = sum(place, offset);
        }
        assert_true(step(world, DT).count == 0 || frame < 30);
    }
    assert_near(read_one(world, rider).position.y, place.y, 1e-5);
    arc_world_destroy(world);
}

TEST(a_ball_slides_on_without_a_bounce) {
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V(0, 8000.3f, 0), V(0, 1, 0)));
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    kind.restitution = 0.3f;
    const arc_id ball = fire(world, add_kind(world, kind, DOWN, 0), V(0, 8000.5f, 0), V(1, 0, 0));
    run_for(world, 2, 60);
    shift(world, V(0, -8000, 0));
    assert_int_equal(run_for(world, 1, 60)->count, 0);
    assert_near(read_one(world, ball).position.y, (double)8000.3f - 8000 + 0.1, 1e-6);
    arc_world_destroy(world);
}

TEST(a_point_that_is_a_hair_from_a_thin_wall_still_hits_it) {
    EACH_CASE (trial, share_of(200, 20000)) {
        uint64_t seed = case_seed(9, trial);
        arc_world *world = new_world(3);
        arc_collider wall = box_between(V(0, -5, -5), V(0, 5, 5));
        const double angle = random_between(&seed, 0, 6);
        const arc_vec3 normal = V((float)cos(angle), (float)sin(angle), 0);
        wall.position = random_in_box(&seed, 1);
        wall.rotation = turn_about_z(angle);
        add_to_world(world, wall);
        add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
        const arc_vec3 beside = plus_scaled(wall.position, V(-normal.y, normal.x, 0), 1.7);
        fire(world, 0, plus_scaled(beside, normal, 1e-5), plus_scaled(V(0, 0, 0), normal, -9));
        shift(world, random_in_box(&seed, 1e4));
        const arc_events events = step(world, DT);
        assert_int_equal(events.count, 1);
        assert_vec3_near(events.items[0].normal, normal.x, normal.y, 0, 1e-5);
        arc_world_destroy(world);
    }
}

static uint64_t play_with_shifts(uint64_t variant, bool plainly) {
    game g = start_game(variant, ARC_ISA_BEST);
    uint64_t hash = 0;
    for (uint32_t frame = 0; frame < 40; frame++) {
        for (uint32_t i = 0; i < 30; i++) {
            arc_settings settings;
            const arc_launch launch = random_shot(&g, &settings);
            assert_ok(arc_world_spawn(g.world, i % GAME_KINDS, &launch, 1, &settings, NULL));
        }
        edit_game(&g);
        if (frame % 8 == 7) {
            shift(g.world, random_in_box(&g.seed, 5));
        }
        (plainly ? step_plainly : step)(g.world, DT);
        hash = hash_what_shows(g.world, GAME_KINDS, hash);
    }
    arc_world_destroy(g.world);
    return hash;
}

TEST(the_indexes_follow_a_shift) {
    EACH_CASE (variant, share_of(4, 40)) {
        assert_int_equal(play_with_shifts(variant, false), play_with_shifts(variant, true));
    }
}

TEST(a_scene_shifts_by_itself) {
    arc_scene *scene = new_scene(3);
    const arc_id ball = add_collider(scene, sphere_at(V(1000, 0, 0), 1));
    const arc_segment rays[] = {{V(0, 5, 0), V(0, -5, 0), 0, ARC_ALL_LAYERS},
                                {V(1000, 5, 0), V(1000, -5, 0), 0, ARC_ALL_LAYERS}};
    arc_hit hits[2];
    assert_ok(arc_scene_shift(scene, &V(-1000, 0, 0)));
    assert_status(arc_scene_shift(scene, &V(0, 0, NAN)), ARC_NOT_A_NUMBER);
    add_collider(scene, sphere_at(V(9e8f, 0, 0), 1));
    assert_status(arc_scene_shift(scene, &V(2e8f, 0, 0)), ARC_TOO_LARGE);
    assert_ok(arc_scene_cast(scene, rays, 2, hits));
    assert_int_equal(hits[0].collider, ball);
    assert_near(hits[0].fraction, 0.4, 1e-9);
    assert_int_equal(hits[1].collider, 0);
    arc_scene_destroy(scene);
}

TEST(a_refused_shift_changes_nothing) {
    arc_world *world = furnish_about(V(0, 0, 0));
    fire(world, 0, V(9e8f, 0, 0), V(0, 0, 0));
    const uint64_t before = state_hash(world);
    assert_status(arc_world_shift(world, &V(2e8f, 0, 0)), ARC_TOO_LARGE);
    assert_status(arc_world_shift(world, &V(INFINITY, 0, 0)), ARC_INFINITE);
    assert_status(arc_world_shift(world, NULL), ARC_NULL_POINTER);
    assert_status(arc_scene_shift(arc_world_scene(world), &V(1, 0, 0)), ARC_OWNED_BY_WORLD);
    assert_int_equal(state_hash(world), before);
    assert_ok(arc_world_begin(world, DT, 0));
    assert_status(arc_world_shift(world, &V(1, 0, 0)), ARC_BUSY);
    assert_ok(arc_world_end(world));
    arc_world_destroy(world);
}

TEST(a_target_at_the_origin_may_need_memory) {
    counting_allocator counter;
    arc_world_options options = world_options(3);
    arc_world *world = NULL;
    counting_allocator_init(&counter, 0);
    options.allocator = &counter.allocator;
    assert_ok(arc_world_create(&options, &world));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), DOWN, 0);
    const arc_id id = fire(world, 0, V(1, 1, 1), V(0, 0, 0));
    assert_ok(arc_world_set_target_point(world, &id, 1, &V(0, 0, 0)));
    const uint64_t before = state_hash(world);
    counter.refuse_at = counter.requests + 1;
    assert_status(arc_world_shift(world, &V(1, 2, 3)), ARC_OUT_OF_MEMORY);
    assert_int_equal(state_hash(world), before);
    shift(world, V(1, 2, 3));
    arc_settings settings = plain_settings();
    assert_ok(arc_world_read_settings(world, id, &settings));
    assert_vec3_near(settings.target_point, 1, 2, 3, 0);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shifted_world_equals_one_that_was_built_there),
        cmocka_unit_test(a_bullet_that_is_fired_but_not_yet_born_is_shifted),
        cmocka_unit_test(the_last_events_are_shifted_and_none_is_added),
        cmocka_unit_test(what_lies_still_stays_so_whichever_way_it_is_shifted),
        cmocka_unit_test(points_stay_on_a_vast_heightfield),
        cmocka_unit_test(a_point_rides_on_with_a_lift_whose_move_is_waiting),
        cmocka_unit_test(a_ball_slides_on_without_a_bounce),
        cmocka_unit_test(a_point_that_is_a_hair_from_a_thin_wall_still_hits_it),
        cmocka_unit_test(the_indexes_follow_a_shift),
        cmocka_unit_test(a_scene_shifts_by_itself),
        cmocka_unit_test(a_refused_shift_changes_nothing),
        cmocka_unit_test(a_target_at_the_origin_may_need_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
