// Seeded aims through air. Each is made by flying a shot and putting the target where it ends, so
// each has an answer. They are made and judged by the tests' own Runge-Kutta in double.
#include "flight/air/flight.h"
#include "support/airs.h"

#define HALF_TURN 3.14159265358979323846

typedef struct aim_case {
    random_flight flight;
    arc_aim aim;
    arc_vec3 road[2];
    arc_vec3 launch; // the launcher's own velocity
} aim_case;

static void walk_road(const arc_aim *aim, double time, double place[3]) {
    arc_vec3 from = aim->to;
    double left = aim->waypoint_speed * time;
    double way[3] = {0, 0, 0};
    double share = 0;
    for (uint32_t i = 0; i < aim->waypoint_count; i++) {
        const arc_vec3 to = aim->waypoints[i];
        way[0] = (double)to.x - from.x;
        way[1] = (double)to.y - from.y;
        way[2] = (double)to.z - from.z;
        const double length = sqrt(dot3(way, way));
        if (left < length) {
            share = left / length;
            break;
        }
        left -= length;
        from = to;
    }
    place[0] = from.x + way[0] * share;
    place[1] = from.y + way[1] * share;
    place[2] = from.z + way[2] * share;
}

static void target_at(const arc_aim *aim, double time, double place[3]) {
    walk_road(aim, time, place);
    place[0] += (aim->target_velocity.x + aim->target_acceleration.x * time / 2) * time;
    place[1] += (aim->target_velocity.y + aim->target_acceleration.y * time / 2) * time;
    place[2] += (aim->target_velocity.z + aim->target_acceleration.z * time / 2) * time;
}

static double distance_to_target(const arc_aim *aim, double time, const double position[3]) {
    double place[3];
    target_at(aim, time, place);
    const double miss[3] = {position[0] - place[0], position[1] - place[1], position[2] - place[2]};
    return sqrt(dot3(miss, miss));
}

// Where a shot ends in the longest pieces that a world or a trace takes.
static void fly_in_long_pieces(const arc_aim *aim, const arc_motion *motion, arc_vec3 velocity,
                               double time, double end[3]) {
    arc_air_model model;
    arc_air_model_of(motion, 3, &model);
    arc_air_walk walk = arc_begin_air_walk(&model, dv_widen(aim->from), dv_widen(velocity), 1);
    while (walk.time < time) {
        arc_walk_air(&walk, time);
    }
    end[0] = walk.state.position.x;
    end[1] = walk.state.position.y;
    end[2] = walk.state.position.z;
}

// Moves the target's whole way, so that it is where the case's launch ends.
static true_flight place_target(aim_case *c) {
    const arc_motion motion = motion_of_flight(&c->flight);
    const true_flight end =
        integrate_in_fitted_steps(&motion, c->aim.from, c->flight.velocity, c->flight.time);
    double place[3];
    target_at(&c->aim, c->flight.time, place);
    const arc_vec3 shift = {(float)(end.position[0] - place[0]),
                            (float)(end.position[1] - place[1]),
                            (float)(end.position[2] - place[2])};
    c->aim.to = plus_scaled(c->aim.to, shift, 1);
    c->road[0] = plus_scaled(c->road[0], shift, 1);
    c->road[1] = plus_scaled(c->road[1], shift, 1);
    return end;
}

// A third are lobs, steep and long. Half of the targets move.
static true_flight make_case(uint64_t *seed, aim_case *c) {
    const uint32_t dimensions = random_bits(seed) % 4 ? 3 : 2;
    *c = (aim_case){.flight = random_flight_in_air(seed, dimensions)};
    const double speed = length_of(c->flight.velocity);
    c->flight.time = random_magnitude(seed, 0.05, 6);
    if (random_bits(seed) % 3 == 0) {
        const double elevation = random_between(seed, 0.5, HALF_TURN / 2);
        const double bearing = dimensions == 3 ? random_between(seed, 0, 2 * HALF_TURN) : 0;
        c->flight.velocity =
            V((float)(speed * cos(elevation) * cos(bearing)), (float)(speed * sin(elevation)),
              (float)(speed * cos(elevation) * sin(bearing)));
        c->flight.time = random_between(seed, 0.3, 1.3) * fmin(speed / 5, 30);
    }
    assert_ok(arc_aim_init(&c->aim, sizeof c->aim));
    c->aim.from = random_direction(seed, dimensions, 20);
    const uint64_t sort = random_bits(seed) % 8;
    if (sort < 3) {
        c->aim.target_velocity = random_direction(seed, dimensions, random_between(seed, 0, 25));
    }
    if (sort == 0) {
        c->aim.target_acceleration =
            random_direction(seed, dimensions, random_between(seed, 0, 10));
    }
    if (sort == 3) {
        c->road[0] = random_direction(seed, dimensions, 10);
        c->road[1] = random_direction(seed, dimensions, 30);
        c->aim.waypoints = c->road;
        c->aim.waypoint_count = 2;
        c->aim.waypoint_speed = (float)random_between(seed, 1, 15);
    }
    if (random_bits(seed) % 4 == 0) {
        c->aim.shooter_velocity = random_direction(seed, dimensions, random_between(seed, 0, 8));
    }
    c->launch = plus_scaled(c->flight.velocity, c->aim.shooter_velocity, -1);
    return place_target(c);
}

typedef struct score {
    uint32_t number, failures;
    double worst, worst_flown; // shares of the bounds
} score;

static void judge(score *s, bool holds, const char *fault) {
    if (!holds && s->failures++ < 20) {
        print_error("case %u: %s\n", s->number, fault);
    }
}

static void judge_hit(score *s, const aim_case *c, arc_vec3 velocity, double time) {
    const arc_motion motion = motion_of_flight(&c->flight);
    const true_flight truth = integrate_in_fitted_steps(&motion, c->aim.from, velocity, time);
    const double share = distance_to_target(&c->aim, time, truth.position) /
                         fmax(1e-3, 1e-6 * length_of(velocity) * time);
    s->worst = fmax(s->worst, share);
    judge(s, share <= 1, "misses");

    double end[3];
    fly_in_long_pieces(&c->aim, &motion, velocity, time, end);
    const double flown_share =
        distance_to_target(&c->aim, time, end) / fmax(1e-3, 1e-5 * truth.distance);
    s->worst_flown = fmax(s->worst_flown, flown_share);
    judge(s, flown_share <= 1, "misses by over 1 mm per 100 m in long pieces");
}

static void run_cases(uint32_t quick, uint32_t full, uint32_t stream,
                      void (*try_case)(score *, uint64_t *)) {
    const case_share cases = share_of(quick, full);
    score s = {0};
    EACH_CASE (number, cases) {
        uint64_t seed = case_seed(stream, number);
        s.number = number;
        try_case(&s, &seed);
    }
    print_message("%u cases, %u failures; the worst miss is %.2f of the bound, or in long pieces "
                  "%.2f of theirs\n",
                  cases.count, s.failures, s.worst, s.worst_flown);
    assert_int_equal(s.failures, 0);
}

// Near the edge of reach the two shots are close, and rounding the target moves their times far.
static void judge_aim(score *s, aim_case *c, uint64_t *seed, arc_aim_mode mode, double value,
                      arc_shot *shot) {
    const arc_motion motion = motion_of_flight(&c->flight);
    c->aim.choice = (arc_aim_choice)(random_bits(seed) % 2);
    arc_status status = ARC_OK;
    if (mode == ARC_AIM_TIME) {
        status = arc_aim_with_time(&c->aim, &motion, value, shot);
    } else if (mode == ARC_AIM_APEX) {
        status = arc_aim_with_apex(&c->aim, &motion, (float)value, shot);
    } else {
        status = (mode == ARC_AIM_SPEED ? arc_aim_with_speed
                                        : arc_aim_with_angle)(&c->aim, &motion, (float)value, shot);
    }
    judge(s, status == ARC_OK, "is refused");
    if (status == ARC_OK) {
        const double lateness = shot->time / c->flight.time - 1;
        judge(s, c->aim.choice == ARC_AIM_LOW ? lateness < 0.01 : lateness > -0.01,
              "passes over the shot that made it");
        judge_hit(s, c, shot->velocity, shot->time);
    }
}

static void try_speed(score *s, uint64_t *seed) {
    aim_case c;
    arc_shot shot;
    make_case(seed, &c);
    const double speed = length_of(c.launch);
    judge_aim(s, &c, seed, ARC_AIM_SPEED, speed, &shot);
    const double given = length_of(plus_scaled(shot.velocity, c.aim.shooter_velocity, -1));
    judge(s, fabs(given - speed) <= 1e-6 * (speed + 8), "has another speed");
}

static double elevation_of(arc_vec3 v) { return atan2(v.y, hypot((double)v.x, (double)v.z)); }

// A float's angle cannot tell apart the speeds of a shot that barely bends, so these fly longer.
static void try_angle(score *s, uint64_t *seed) {
    aim_case c;
    arc_shot shot;
    make_case(seed, &c);
    c.flight.time += 0.5;
    place_target(&c);
    judge_aim(s, &c, seed, ARC_AIM_ANGLE, elevation_of(c.launch), &shot);
    judge(s, fabs(shot.elevation - elevation_of(c.launch)) <= 1e-6, "has another elevation");
}

static void try_time(score *s, uint64_t *seed) {
    aim_case c;
    arc_shot shot;
    make_case(seed, &c);
    judge_aim(s, &c, seed, ARC_AIM_TIME, c.flight.time, &shot);
    judge(s, shot.time == c.flight.time, "has another time");
}

static void try_apex(score *s, uint64_t *seed) {
    aim_case c;
    true_flight end = make_case(seed, &c);
    while (end.velocity[1] > -0.5 || end.highest < c.aim.from.y + 0.01) {
        end = make_case(seed, &c);
    }
    arc_shot shot;
    judge_aim(s, &c, seed, ARC_AIM_APEX, end.highest - c.aim.from.y, &shot);
    const arc_motion motion = motion_of_flight(&c.flight);
    const double highest =
        integrate_in_fitted_steps(&motion, c.aim.from, shot.velocity, shot.time).highest;
    judge(s, fabs(highest - end.highest) <= fmax(1e-3, 1e-6 * shot.speed * shot.time),
          "has another apex");
}

// The least speed is no more than the one that made the case. It hits, and a little less does not.
static void try_edge_of_reach(score *s, uint64_t *seed) {
    aim_case c;
    make_case(seed, &c);
    const arc_motion motion = motion_of_flight(&c.flight);
    arc_shot shot;
    if (arc_aim_with_time(&c.aim, &motion, 0, &shot) != ARC_OUT_OF_REACH || shot.least_speed < 0) {
        judge(s, false, "has no least speed");
        return;
    }
    const float least = shot.least_speed;
    judge(s, least <= length_of(c.launch) * (1 + 1e-5), "has too great a least speed");
    const float speed =
        least * (float)(1 + (random_bits(seed) % 2 ? random_magnitude(seed, 1e-7, 1e-2) : 0));
    c.aim.choice = (arc_aim_choice)(random_bits(seed) % 2);
    const arc_status status = arc_aim_with_speed(&c.aim, &motion, speed, &shot);
    judge(s, status == ARC_OK, "is refused at its least speed");
    judge_hit(s, &c, shot.velocity, shot.time);
    if (least > 1) {
        arc_aim_item item = {c.aim.from, least * 0.999f,        c.aim.to,
                             1,          c.aim.target_velocity, c.aim.target_acceleration};
        arc_aim_result result;
        assert_ok(arc_aim_batch(&c.aim, &motion, ARC_AIM_SPEED, &item, 1, ARC_ISA_BEST, &result));
        judge(s, result.status == ARC_OUT_OF_REACH, "is hit below its least speed");
    }
}

static void try_batch(score *s, uint64_t *seed) {
    aim_case c;
    make_case(seed, &c);
    c.aim.shooter_velocity = V2(0, 0);
    c.aim.waypoint_count = 0;
    place_target(&c);
    const float scale = random_bits(seed) % 2 ? 1 : 0.25f;
    arc_motion motion = motion_of_flight(&c.flight);
    motion.gravity.y /= scale;
    const arc_aim_item item = {c.aim.from,
                               (float)length_of(c.flight.velocity),
                               c.aim.to,
                               scale,
                               c.aim.target_velocity,
                               c.aim.target_acceleration};
    arc_aim_result result;
    assert_ok(arc_aim_batch(&c.aim, &motion, ARC_AIM_SPEED, &item, 1, ARC_ISA_BEST, &result));
    judge(s, result.status == ARC_OK, "is refused");
    judge(s, result.time < 1.01 * c.flight.time, "passes over the shot that made it");
    judge_hit(s, &c, result.velocity, result.time);
}

static void run_case(uint32_t stream, uint32_t number, void (*try_case)(score *, uint64_t *)) {
    uint64_t seed = case_seed(stream, number);
    score s = {.number = number};
    try_case(&s, &seed);
    assert_int_equal(s.failures, 0);
}

TEST(rare_cases_land) {
    run_case(2, 62349, try_angle);         // a slow launch swings past the vertical
    run_case(4, 26516, try_apex);          // lift about cancels gravity
    run_case(4, 30307, try_apex);          // the scan starts at huge speeds
    run_case(4, 49756, try_apex);          // it falls for an hour, far slower than it was launched
    run_case(5, 93970, try_edge_of_reach); // the speed dips twice
}

TEST(aims_by_speed_land) { run_cases(500, 500000, 1, try_speed); }
TEST(aims_by_angle_land) { run_cases(100, 100000, 2, try_angle); }
TEST(aims_by_time_land) { run_cases(100, 100000, 3, try_time); }
TEST(aims_by_apex_land) { run_cases(50, 50000, 4, try_apex); }
TEST(aims_at_the_edge_of_reach_land) { run_cases(100, 100000, 5, try_edge_of_reach); }
TEST(aims_in_a_batch_land) { run_cases(150, 150000, 6, try_batch); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rare_cases_land),      cmocka_unit_test(aims_by_speed_land),
        cmocka_unit_test(aims_by_angle_land),   cmocka_unit_test(aims_by_time_land),
        cmocka_unit_test(aims_by_apex_land),    cmocka_unit_test(aims_at_the_edge_of_reach_land),
        cmocka_unit_test(aims_in_a_batch_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
