#include "flight/intercepting.h"

#define ITEMS 1003 // no whole number of blocks or lanes

static arc_aim_item items[ITEMS];
static arc_aim_result results[ITEMS];

// The single call that an item stands for.
typedef struct single {
    arc_aim aim;
    arc_motion motion;
} single;

static single single_of(arc_aim aim, arc_motion motion, const arc_aim_item *item) {
    aim.from = item->from;
    aim.to = item->to;
    aim.target_velocity = item->target_velocity;
    aim.target_acceleration = item->target_acceleration;
    motion.gravity.y *= item->gravity_scale;
    return (single){aim, motion};
}

static void fill_items(uint64_t *seed, const arc_aim *aim, const arc_motion *motion) {
    for (arc_aim_item *item = items; item < items + ITEMS; item++) {
        *item = (arc_aim_item){.gravity_scale = random_or_tiny(seed, 0.01, 100)};
        item->value = (float)random_magnitude(seed, 0.5, 3000);
        item->to = random_way(seed, 0.01, 5000);
        item->from = random_in_box(seed, one_in(seed, 2) ? 0 : 100);
        item->target_velocity = one_in(seed, 5) ? (arc_vec3){0, 0, 0} : random_way(seed, 0.1, 300);
        item->target_acceleration =
            one_in(seed, 4) ? random_way(seed, 0.1, 50) : (arc_vec3){0, 0, 0};

        // Some go to the edge of reach, on either side of it.
        const single one = single_of(*aim, *motion, item);
        arc_shot shot;
        if (one_in(seed, 3) && arc_aim_with_speed(&one.aim, &one.motion, 0, &shot) != ARC_OK) {
            const double beyond = random_magnitude(seed, 1e-7, 0.1);
            item->value = (float)(shot.least_speed * (one_in(seed, 2) ? 1 + beyond : 1 - beyond));
        }
    }
}

static bool reaches(const single *one, double speed, arc_shot *shot) {
    return arc_aim_with_speed(&one->aim, &one->motion, (float)speed, shot) == ARC_OK;
}

static void check_result(const single *one, double speed, const arc_aim_result *result) {
    arc_shot slower;
    arc_shot faster;
    const bool surely = reaches(one, speed * (1 - 1e-5), &slower);
    if (result->status != ARC_OK) {
        assert_status(result->status, ARC_OUT_OF_REACH);
        assert_false(surely && reaches(one, speed, &faster));
        return;
    }
    assert_near(intercept_miss(&one->aim, &one->motion, result->velocity, result->time), 0,
                promised_miss(result->velocity, result->time));
    assert_near(length_of(widen(result->velocity)), speed, 1e-5 * speed);

    // It is the shot that was chosen: the single call's, or between those of neighbouring speeds.
    arc_shot same;
    if (reaches(one, speed, &same) && same.time == result->time) {
        return;
    }
    if (surely && reaches(one, speed * (1 + 1e-5), &faster)) {
        assert_true(result->time >= fmin(slower.time, faster.time) * (1 - 1e-5));
        assert_true(result->time <= fmax(slower.time, faster.time) * (1 + 1e-5));
    }
}

TEST(a_batch_keeps_the_bounds_and_has_the_same_bits_on_every_kernel) {
    const arc_motion motion = motion_with_gravity(9.81f);
    arc_aim aim = aim_at(0, 0, 0);
    EACH_CASE (round, share_of(10, 1000)) {
        uint64_t seed = case_seed(1, round);
        aim.choice = round % 2 ? ARC_AIM_HIGH : ARC_AIM_LOW;
        fill_items(&seed, &aim, &motion);
        assert_ok(
            arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, items, ITEMS, ARC_ISA_SCALAR, results));
        for (int i = 0; i < ITEMS; i++) {
            const single one = single_of(aim, motion, &items[i]);
            check_result(&one, items[i].value, &results[i]);
        }
        for (arc_isa isa = ARC_ISA_SSE; isa < ARC_ISA_COUNT; isa++) {
            static arc_aim_result others[ITEMS - 1]; // one along, so each has new neighbours
            if (arc_isa_supported(isa)) {
                assert_ok(
                    arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, items + 1, ITEMS - 1, isa, others));
                assert_memory_equal(others, results + 1, sizeof others);
            }
        }
    }
}

TEST(a_high_shot_long_before_the_latest_possible_one_is_found) {
    const arc_motion motion = motion_with_gravity(2.6f);
    arc_aim aim = aim_at(0, 0, 0);
    aim.choice = ARC_AIM_HIGH;
    const arc_aim_item item = {.value = 14.25f,
                               .to = {0, -0.0348f, 0},
                               .gravity_scale = 1,
                               .target_velocity = {0, 281.6f, 0}};
    assert_ok(arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, &item, 1, ARC_ISA_BEST, results));
    assert_ok(results[0].status);
    assert_near(results[0].time, 0.0348 / (281.6 - 14.25), 1e-9);
}

TEST(a_batch_takes_the_other_modes_and_the_engines) {
    uint64_t seed = 2;
    const arc_motion motion = engine_motion(ARC_INTEGRATOR_GODOT, 0.02, 0.1f, 9.81f);
    const arc_aim aim = aim_at(0, 0, 0);
    fill_items(&seed, &aim, &motion);
    assert_ok(arc_aim_batch(&aim, &motion, ARC_AIM_APEX, items, 100, ARC_ISA_BEST, results));
    for (int i = 0; i < 100; i++) {
        const single one = single_of(aim, motion, &items[i]);
        arc_shot shot;
        assert_status(results[i].status,
                      arc_aim_with_apex(&one.aim, &one.motion, items[i].value, &shot));
        assert_near(results[i].time, results[i].status == ARC_OK ? shot.time : 0, 0);
    }
}

TEST(a_bad_item_gets_its_own_status_and_a_bad_call_writes_nothing) {
    const arc_motion motion = motion_with_gravity(10);
    arc_aim aim = aim_at(0, 0, 0);
    aim.max_time = 1;
    const arc_aim_item some[] = {{.value = 10, .to = {8, 0, 0}, .gravity_scale = 1},
                                 {.value = 10, .to = {NAN, 0, 0}},
                                 {.value = -1, .to = {8, 0, 0}},
                                 {.value = 10, .to = {8, 0, 0}, .gravity_scale = INFINITY},
                                 {.value = 10, .to = {2e9f, 1, 0}, .from = {2e9f, 0, 0}},
                                 {.value = 10, .to = {11, 0, 0}},
                                 {.value = 10}};
    const arc_status expected[] = {ARC_OK,       ARC_NOT_A_NUMBER, ARC_NEGATIVE_VALUE,
                                   ARC_INFINITE, ARC_TOO_LARGE,    ARC_OUTSIDE_LIMITS,
                                   ARC_OK};
    arc_aim_result out[7] = {{.time = 7}};
    assert_status(arc_aim_batch(&aim, &motion, 0, some, 7, ARC_ISA_COUNT, out), ARC_UNKNOWN_OPTION);
    assert_status(arc_aim_batch(&aim, &motion, 9, some, 7, 0, out), ARC_UNKNOWN_OPTION);
    assert_status(arc_aim_batch(&aim, &motion, 0, NULL, 7, 0, out), ARC_NULL_POINTER);
    assert_ok(arc_aim_batch(&aim, &motion, 0, NULL, 0, 0, NULL));
    assert_near(out[0].time, 7, 0);

    assert_ok(arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, some, 7, ARC_ISA_BEST, out));
    assert_vec3_near(out[0].velocity, sqrt(80), sqrt(20), 0, 1e-4);
    for (int i = 0; i < 7; i++) {
        assert_status(out[i].status, expected[i]);
        assert_true(i == 0 || out[i].time == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_keeps_the_bounds_and_has_the_same_bits_on_every_kernel),
        cmocka_unit_test(a_high_shot_long_before_the_latest_possible_one_is_found),
        cmocka_unit_test(a_batch_takes_the_other_modes_and_the_engines),
        cmocka_unit_test(a_bad_item_gets_its_own_status_and_a_bad_call_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
