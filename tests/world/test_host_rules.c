// Hosts that are as inexact as real engines: each calls a start near a collider an overlap, and has
// its own way to answer one.
#include "support/host_trials.h"
#include "support/worlds.h"

#define MOST_ROUNDS 40

typedef enum overlap_rule {
    TRUE_NORMAL,
    REVERSED_WAY,
    NO_NORMAL,
    DROPPED,
    RULES
} overlap_rule;

typedef struct unkind_host {
    arc_scene *walls[ROOM_CORNERS];
    overlap_rule rule;
    float band; // a start this near is an overlap
} unkind_host;

static arc_host_hit cast_unkindly(const void *context, const arc_segment *segment,
                                  uint64_t passed) {
    const unkind_host *host = context;
    const arc_vec3 back = plus_scaled(segment->from, segment->to, -1);
    arc_host_hit first = {.fraction = 2};
    for (uint32_t side = 0; side < ROOM_CORNERS; side++) {
        arc_neighbour near;
        arc_hit hit;
        uint32_t overlaps;
        assert_ok(arc_scene_nearby(host->walls[side], &segment->from, segment->radius + host->band,
                                   ARC_ALL_LAYERS, &near, 1, &overlaps));
        assert_ok(arc_scene_cast(host->walls[side], segment, 1, &hit));
        if (overlaps) {
            const arc_vec3 normals[RULES] = {near.normal, back};
            hit = (arc_hit){.collider = host->rule != DROPPED, .normal = normals[host->rule]};
        }
        if (hit.collider && side + 1 != passed && hit.fraction < first.fraction) {
            first = (arc_host_hit){side + 1, (float)hit.fraction, hit.normal, 0, 0};
        }
    }
    return first;
}

typedef trial_counts room_trial(const trial_host *host, float radius, case_share shots);

static void check_rule(room_trial *run, overlap_rule rule, float band, float skin, float radius) {
    unkind_host unkind = {.rule = rule, .band = band};
    for (uint32_t side = 0; side < ROOM_CORNERS; side++) {
        unkind.walls[side] = new_scene(2);
        add_collider(
            unkind.walls[side],
            capsule_between(room_corners[side], room_corners[(side + 1) % ROOM_CORNERS], 0));
    }
    const trial_counts counts =
        run(&(trial_host){cast_unkindly, &unkind, skin}, radius, share_of(16, 600));
    if (counts.escaped || counts.jammed || counts.astray || counts.restless ||
        counts.most_rounds > MOST_ROUNDS) {
        fail_msg("rule %d, band %g, skin %g, radius %g: %u escaped, %u jammed, %u astray, "
                 "%u restless, %u rounds",
                 rule, (double)band, (double)skin, (double)radius, counts.escaped, counts.jammed,
                 counts.astray, counts.restless, counts.most_rounds);
    }
    for (uint32_t side = 0; side < ROOM_CORNERS; side++) {
        arc_scene_destroy(unkind.walls[side]);
    }
}

static void check_every_rule(room_trial *run) {
    for (int rule = 0; rule < RULES; rule++) {
        for (int round = 0; round < 2; round++) {
            check_rule(run, (overlap_rule)rule, 0, 0, round ? 0.1f : 0);
            check_rule(run, (overlap_rule)rule, 0.0025f, 0.005f, round ? 0.1f : 0);
            check_rule(run, (overlap_rule)rule, 0.0025f, 0, round ? 0.1f : 0);
        }
    }
}

TEST(a_world_is_right_under_each_rule) { check_every_rule(try_world_in_room); }

TEST(a_preview_is_right_under_each_rule) { check_every_rule(try_previews_in_room); }

static trial_counts stop_in_room(const trial_host *host, float radius, case_share shots) {
    return try_stopping_in_room(host, radius,
                                (case_share){8 * shots.first, 8 * shots.count, 8 * shots.full});
}

TEST(a_shot_that_ends_a_step_just_short_of_a_wall_still_hits_it) { check_every_rule(stop_in_room); }

static arc_host_hit cast_at_floor(const arc_segment *cast) {
    const float fraction = (cast->from.y - cast->radius) / (cast->from.y - cast->to.y);
    return (arc_host_hit){fraction >= 0 && fraction <= 1, fraction, {0, 1, 0}, 0, 0};
}

TEST(a_shot_that_stops_ends_on_the_surface_whatever_the_skin) {
    arc_world_options options = world_options(2);
    options.host_skin = 0.01f;
    arc_world *world;
    assert_ok(arc_world_create(&options, &world));
    fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.25f), V2(0, 0), 0), V2(0, 1),
         V2(0, -2));
    assert_ok(arc_world_begin(world, 1, ARC_STEP_HOST_CASTS));
    for (uint32_t tasks; arc_world_next_round(world, &tasks) == ARC_OK && tasks;) {
        arc_host_casts casts;
        assert_ok(arc_world_run_task(world, 0));
        assert_ok(arc_world_casts(world, &casts));
        if (casts.count) {
            const arc_host_hit hit = cast_at_floor(&casts.items->segment);
            assert_ok(arc_world_answer(world, &hit, 1));
        }
    }
    assert_ok(arc_world_end(world));
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    assert_int_equal(events.count, 1);
    assert_near(events.items[0].position.y, 0.25, 1e-5);
    assert_near(events.items[0].point.y, 0, 1e-5);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_is_right_under_each_rule),
        cmocka_unit_test(a_preview_is_right_under_each_rule),
        cmocka_unit_test(a_shot_that_ends_a_step_just_short_of_a_wall_still_hits_it),
        cmocka_unit_test(a_shot_that_stops_ends_on_the_surface_whatever_the_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
