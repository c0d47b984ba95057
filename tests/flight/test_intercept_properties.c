// Seeded intercepts, judged by a search that tries flight times one by one. Wherever that search
// sees an answer between two times, the library must have given a shot there, and every shot must
// hit.
#include "flight/intercepting.h"

#define MOST_SHOTS 4096 // at the edge of reach, each of an engine's corners can give two
#define TRIED_TIMES 49  // odd, so that one of them is the trial's own

typedef struct trial {
    uint32_t number;
    arc_motion motion;
    arc_aim aim;
    arc_vec3 road[4];
    arc_vec3 launch; // hits at `time`, but for the target's rounding
    double time;

    double times[TRIED_TIMES];
    point launches[TRIED_TIMES]; // that hit at those times
    double coasts[TRIED_TIMES];

    arc_shot shots[MOST_SHOTS];
    uint32_t count;
} trial;

#define require(t, condition) require_in_trial(t, condition, #condition, __LINE__)

static void require_in_trial(const trial *t, bool condition, const char *text, int line) {
    if (!condition) {
        fail_msg("case %u, line %d: %s", t->number, line, text);
    }
}

static arc_motion random_motion(uint64_t *seed) {
    arc_motion m = motion_with_gravity(random_or_tiny(seed, 1, 1000));
    if (one_in(seed, 4)) {
        m.gravity = random_direction(seed, 3, m.gravity.y);
    }
    m.integrator = one_in(seed, 3) ? ARC_INTEGRATOR_EXACT : 1 + (int32_t)(random_bits(seed) % 7);
    m.step = random_magnitude(seed, 1.0 / 240, 0.1);
    m.substeps = 1 + (uint32_t)(random_bits(seed) % 5);
    const double most_drag = m.integrator == ARC_INTEGRATOR_BULLET ? 0.99 : 5;
    m.drag = one_in(seed, 5) ? 0 : random_or_tiny(seed, 0.01, most_drag);
    if (one_in(seed, 2)) {
        m.wind = random_way(seed, 0.1, 50);
    }
    return m;
}

static void move_target_at_random(trial *t, uint64_t *seed) {
    arc_aim *aim = &t->aim;
    if (one_in(seed, 4)) {
        aim->waypoints = t->road;
        aim->waypoint_count = 4;
        aim->waypoint_speed = (float)random_magnitude(seed, 0.5, 100);
        for (int i = 0; i < 4; i++) {
            t->road[i] = random_in_box(seed, aim->waypoint_speed * t->time / 2);
        }
    } else if (!one_in(seed, 6)) {
        aim->target_velocity = random_way(seed, 0.1, 300);
    }
    if (one_in(seed, 3)) {
        aim->target_acceleration = one_in(seed, 4) ? t->motion.gravity : random_way(seed, 0.01, 50);
    }
    if (one_in(seed, 4)) {
        aim->shooter_velocity = random_way(seed, 0.1, 50);
    }
}

static point launch_for(const trial *t, double time, double *coast) {
    const sighting s = sight(&t->aim, &t->motion, time);
    *coast = s.coast;
    return moved_by((point){0, 0, 0}, shortfall_at(&s, t->aim.shooter_velocity), 1 / s.coast);
}

static void start_trial(trial *t, uint32_t stream, uint32_t number) {
    uint64_t seed = case_seed(stream, number);
    seed = random_bits(&seed);
    t->number = number;
    t->motion = random_motion(&seed);
    t->aim = aim_at(0, 0, 0);
    t->launch = random_way(&seed, 0.5, 1000);
    t->time = random_magnitude(&seed, 0.01, 30);
    move_target_at_random(t, &seed);

    double coast = 0;
    const point extra = moved_by(launch_for(t, t->time, &coast), widen(t->launch), -1);
    t->aim.from =
        (arc_vec3){(float)(extra.x * coast), (float)(extra.y * coast), (float)(extra.z * coast)};
    for (int i = 0; i < TRIED_TIMES; i++) {
        const double from_middle = (2.0 * i + 1 - TRIED_TIMES) / TRIED_TIMES;
        t->times[i] = t->time * pow(200, from_middle * fabs(from_middle));
        t->launches[i] = launch_for(t, t->times[i], &t->coasts[i]);
    }
}

static point own_launch(const trial *t) { return t->launches[TRIED_TIMES / 2]; }
static bool has_gravity(const trial *t) { return length_of(widen(t->motion.gravity)) > 0; }

static point launch_of(const trial *t, const arc_shot *shot) {
    return moved_by(widen(shot->velocity), widen(t->aim.shooter_velocity), -1);
}

// What rounding the velocity in the world does to the launcher's.
static double launch_rounding(const arc_shot *shot) {
    return 2e-7 * length_of(widen(shot->velocity));
}

static bool solve(trial *t, arc_aim_mode mode, double value) {
    const arc_status status =
        arc_aim_all(&t->aim, &t->motion, mode, value, t->shots, MOST_SHOTS, &t->count);
    require(t, t->count > 0 ? status == ARC_OK
                            : status == ARC_OUT_OF_REACH || status == ARC_OUTSIDE_LIMITS);
    for (uint32_t i = 0; i < t->count; i++) {
        const arc_shot *shot = &t->shots[i];
        const double miss = intercept_miss(&t->aim, &t->motion, shot->velocity, shot->time);
        require(t, miss <= promised_miss(shot->velocity, shot->time));
        require(t, i == 0 || shot[-1].time <= shot->time);
        require(t, mode != ARC_AIM_SPEED || fabs(length_of(launch_of(t, shot)) - value) <=
                                                1e-6 * value + launch_rounding(shot));
    }
    return t->count > 0;
}

static bool has_shot_between(const trial *t, double early, double late) {
    bool found = false;
    for (uint32_t i = 0; i < t->count; i++) {
        found |= t->shots[i].time >= early && t->shots[i].time <= late;
    }
    return found;
}

// Requires a shot wherever `excess` clearly changes sign, and returns how often it does.
static uint32_t require_shots_at_sign_changes(const trial *t, const double *excess) {
    uint32_t changes = 0;
    int last = -1;
    for (int i = 0; i < TRIED_TIMES; i++) {
        if (fabs(excess[i]) > 1e-6) {
            if (last >= 0 && excess[last] * excess[i] < 0) {
                require(t, has_shot_between(t, t->times[last], t->times[i]));
                changes++;
            }
            last = i;
        }
    }
    return changes;
}

TEST(by_speed_every_shot_hits_and_none_is_overlooked) {
    uint32_t with_many = 0;
    EACH_CASE (n, share_of(8000, 1000000)) {
        trial t;
        start_trial(&t, 1, n);
        const double speed = length_of(own_launch(&t)) * (1 + 1e-5);
        require(&t, solve(&t, ARC_AIM_SPEED, speed));
        double excess[TRIED_TIMES];
        for (int i = 0; i < TRIED_TIMES; i++) {
            excess[i] = length_of(t.launches[i]) / speed - 1;
        }
        with_many += require_shots_at_sign_changes(&t, excess) > 2;
    }
    assert_coverage(with_many > 10);
}

TEST(by_angle_every_shot_hits_and_none_is_overlooked) {
    EACH_CASE (n, share_of(4000, 250000)) {
        trial t;
        start_trial(&t, 2, n);
        if (!has_gravity(&t)) {
            continue;
        }
        const double elevation = elevation_against(t.motion.gravity, own_launch(&t));
        const double sight_line = elevation_against(t.motion.gravity, target_at(&t.aim, 0));
        require(&t, solve(&t, ARC_AIM_ANGLE, elevation) || fabs(elevation - sight_line) < 2e-7);
        for (uint32_t i = 0; i < t.count; i++) {
            const arc_shot *shot = &t.shots[i];
            const double error =
                elevation_against(t.motion.gravity, launch_of(&t, shot)) - elevation;
            require(&t, fabs(error) * shot->speed <= 2e-7 * shot->speed + launch_rounding(shot));
        }
        double excess[TRIED_TIMES];
        for (int i = 0; i < TRIED_TIMES; i++) {
            excess[i] = elevation_against(t.motion.gravity, t.launches[i]) - elevation;
        }
        require_shots_at_sign_changes(&t, excess);
    }
}

static double height_at(const trial *t, point velocity, double time) {
    const sighting s = sight(&t->aim, &t->motion, time);
    return height_of(&t->motion, moved_by(s.fallen, velocity, s.coast));
}

static double peak_before(const trial *t, point velocity, double end) {
    double start = 0;
    for (int i = 0; i < 64; i++) {
        const double early = start + 0.45 * (end - start);
        const double late = start + 0.55 * (end - start);
        const bool rising = height_at(t, velocity, early) < height_at(t, velocity, late);
        *(rising ? &start : &end) = rising ? early : late;
    }
    return height_at(t, velocity, start);
}

TEST(any_time_has_its_shot_and_an_apex_is_kept) {
    uint32_t apexes = 0;
    EACH_CASE (n, share_of(3000, 250000)) {
        trial t;
        start_trial(&t, 3, n);
        require(&t, solve(&t, ARC_AIM_TIME, t.time) && t.shots[0].time == t.time);

        const point velocity = moved_by(own_launch(&t), widen(t.aim.shooter_velocity), 1);
        const double apex = has_gravity(&t) ? peak_before(&t, velocity, t.time) : 0;
        if (apex < 1e-3 || height_at(&t, velocity, t.time) > 0.99 * apex) {
            continue; // the trial's own shot does not rise and then fall
        }
        apexes++;
        require(&t, solve(&t, ARC_AIM_APEX, apex));
        require(&t, has_shot_between(&t, t.time * 0.999, t.time * 1.001));
        const arc_shot *shot = &t.shots[0];
        const double peak = peak_before(&t, widen(shot->velocity), fmin(shot->time, t.time));
        require(&t, fabs(peak - apex) <= 1e-6 * apex + launch_rounding(shot) * shot->time);
    }
    assert_coverage(apexes > 100);
}

static void limit_at_random(trial *t, uint64_t *seed) {
    if (has_gravity(t) && one_in(seed, 2)) {
        t->aim.min_elevation = (float)random_between(seed, -1.5, 1);
        t->aim.max_elevation = (float)random_between(seed, t->aim.min_elevation, 1.5);
    }
    if (one_in(seed, 3)) {
        t->aim.max_time = (float)(t->time * random_magnitude(seed, 0.2, 5));
    }
}

// Nothing that the search tries may need less speed, or come closer.
static void require_best_of_all_tried(const trial *t, const arc_shot *closest, double speed) {
    for (int i = 0; i < TRIED_TIMES && t->times[i] <= t->aim.max_time; i++) {
        const double needed = length_of(t->launches[i]);
        const double elevation = elevation_against(t->motion.gravity, t->launches[i]);
        const double off =
            elevation - fmin(fmax(elevation, t->aim.min_elevation), t->aim.max_elevation);
        const double miss = t->coasts[i] * hypot(needed * cos(off) - speed, needed * sin(off));
        require(t, closest->miss <= miss + 1e-6 * needed * t->coasts[i]);
        require(t, off != 0 ||
                       (closest->least_speed >= 0 && closest->least_speed <= needed * (1 + 1e-6)));
    }
}

// There, the rounding of the limit can be worth any amount of speed.
static bool is_on_a_limit(const trial *t) {
    const float elevation = t->shots[0].elevation;
    const bool limited = t->aim.max_elevation < 1.57f;
    return limited &&
           fminf(elevation - t->aim.min_elevation, t->aim.max_elevation - elevation) < 1e-6f;
}

TEST(the_least_speed_is_the_edge_of_reach_and_nothing_beats_the_closest_shot) {
    uint32_t refused = 0;
    EACH_CASE (n, share_of(4000, 250000)) {
        uint64_t seed = case_seed(4, n);
        trial t;
        start_trial(&t, 4, n);
        limit_at_random(&t, &seed);
        const double speed = length_of(own_launch(&t)) * random_between(&seed, 0, 0.7);
        if (solve(&t, ARC_AIM_SPEED, speed)) {
            continue;
        }
        refused++;
        const arc_shot closest = t.shots[0];
        const double miss = intercept_miss(&t.aim, &t.motion, closest.velocity, closest.time);
        require(&t, fabs(miss - closest.miss) <=
                        1e-6 * miss + promised_miss(closest.velocity, closest.time));
        require_best_of_all_tried(&t, &closest, speed);
        if (closest.least_speed >= 0 && closest.least_speed <= ARC_MAX_MAGNITUDE) {
            require(&t, solve(&t, ARC_AIM_SPEED, closest.least_speed));
            const bool slower_reaches = solve(&t, ARC_AIM_SPEED, closest.least_speed * (1 - 1e-5));
            require(&t, !slower_reaches || closest.least_speed < 1e-3 || is_on_a_limit(&t));
        }
    }
    assert_coverage(refused > 1000);
}

static arc_vec3 extreme_vector(uint64_t *seed) {
    static const float sizes[] = {0, 0, 0, 1e-44f, -1e-30f, 1e-9f, 1, -1, 1e4f, -1e9f, 1e9f};
    const uint64_t bits = random_bits(seed);
    return (arc_vec3){sizes[bits % 11], sizes[bits / 11 % 11], sizes[bits / 121 % 11]};
}

TEST(extreme_input_gives_finite_answers) {
    EACH_CASE (n, share_of(4000, 200000)) {
        uint64_t seed = case_seed(5, n);
        const arc_vec3 numbers = extreme_vector(&seed);
        arc_motion m =
            engine_motion((int32_t)(n / 4 % 8), fmax(numbers.x, 1e-6), fabsf(numbers.y), 0);
        arc_aim aim = aim_at(0, 0, 0);
        arc_vec3 road[2];
        arc_vec3 *const vectors[] = {&m.gravity,
                                     &m.wind,
                                     &aim.to,
                                     &aim.target_velocity,
                                     &aim.target_acceleration,
                                     &aim.shooter_velocity,
                                     &road[0],
                                     &road[1]};
        for (size_t i = 0; i < 8; i++) {
            *vectors[i] = one_in(&seed, 3) ? (arc_vec3){0, 0, 0} : extreme_vector(&seed);
        }
        aim.waypoints = road;
        aim.waypoint_count = 2;
        aim.waypoint_speed = fabsf(extreme_vector(&seed).x);
        aim.max_elevation = n % 7 ? aim.max_elevation : 0.5f;
        const arc_aim_mode mode = (arc_aim_mode)(n % 4);
        const double value =
            mode == ARC_AIM_ANGLE ? ((int)(n % 5) - 2) * 45 * DEGREES : fabsf(numbers.z);
        arc_shot shots[8] = {0};
        uint32_t count = 0;
        const arc_status status = arc_aim_all(&aim, &m, mode, value, shots, 8, &count);
        assert_true(status == ARC_OK || status >= ARC_BUFFER_TOO_SMALL);
        for (const arc_shot *s = shots; s < shots + 4; s++) {
            assert_true(isfinite(s->time + length_of(widen(s->velocity)) + s->speed + s->elevation +
                                 length_of(widen(s->position)) + s->miss + s->least_speed));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_speed_every_shot_hits_and_none_is_overlooked),
        cmocka_unit_test(by_angle_every_shot_hits_and_none_is_overlooked),
        cmocka_unit_test(any_time_has_its_shot_and_an_apex_is_kept),
        cmocka_unit_test(the_least_speed_is_the_edge_of_reach_and_nothing_beats_the_closest_shot),
        cmocka_unit_test(extreme_input_gives_finite_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
