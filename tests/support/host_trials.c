#include "support/host_trials.h"

#include "support/worlds.h"

#define SECONDS 8
#define MOST_LEGS 4096

const arc_vec3 room_corners[ROOM_CORNERS] = {{-6, 0, 0}, {1, 0, 0}, {2, -2, 0}, {3, 0, 0},
                                             {6, 0, 0},  {6, 5, 0}, {-6, 5, 0}};

static void add_room(arc_scene *scene) {
    for (uint32_t side = 0; side < ROOM_CORNERS; side++) {
        arc_collider wall =
            capsule_between(room_corners[side], room_corners[(side + 1) % ROOM_CORNERS], 0);
        wall.user = side + 1;
        add_collider(scene, wall);
    }
}

arc_scene *new_room_scene(void) {
    arc_scene *scene = new_scene(2);
    add_room(scene);
    return scene;
}

static bool is_in_room(arc_vec3 p) {
    const float floor = -2 * fmaxf(1 - fabsf(p.x - 2), 0);
    return fabsf(p.x) < 6.001f && p.y < 5.001f && p.y > floor - 0.002f;
}

// Every fourth is weightless and keeps its speed, and every fourth is dropped into the groove.
static arc_trace shot_in_room(uint32_t number, float radius, arc_motion *motion) {
    uint64_t seed = number + 1;
    const bool weightless = number % 4 == 0;
    arc_trace shot;
    assert_ok(arc_trace_init(&shot, sizeof shot));
    assert_ok(arc_motion_init(motion, sizeof *motion));
    motion->gravity.y = weightless ? 0 : -9.81f;
    shot.motion = motion;
    shot.radius = radius;
    shot.time = SECONDS;
    shot.bounce_layers = ARC_ALL_LAYERS;
    shot.restitution = weightless ? 1 : 0.5f;
    shot.friction = weightless ? 0 : 0.4f;
    shot.rest_speed = weightless ? 0 : 0.1f;
    shot.from = plus_scaled(V2(2, 2.5f), random_direction(&seed, 2, 1), 0.5);
    const double speed = number % 4 == 1 ? 0.1 : random_between(&seed, 2, 15);
    shot.velocity = random_direction(&seed, 2, speed);
    return shot;
}

// A skin moves a contact along the path, by more the shallower it is.
static bool is_first_bounce(const arc_trace *shot, arc_vec3 position, float skin) {
    arc_scene *room = new_room_scene();
    arc_trace first = *shot;
    first.bounce_layers = 0;
    arc_leg leg;
    uint32_t count;
    assert_ok(arc_trace_scene(room, &first, &leg, 1, &count));
    arc_scene_destroy(room);
    bool nears_corner = false;
    for (int i = 0; i < ROOM_CORNERS; i++) {
        nears_corner |= length_of(plus_scaled(room_corners[i], position, -1)) < 0.2 + shot->radius;
    }
    const double closing = -(leg.velocity.x * leg.normal.x + leg.velocity.y * leg.normal.y);
    return nears_corner || length_of(plus_scaled(leg.position, position, -1)) <
                               (0.011 + skin) * length_of(leg.velocity) / closing;
}

static uint32_t step_in_room(const trial_host *host, arc_world *world, float radius, double dt) {
    uint32_t rounds = 0;
    assert_ok(arc_world_begin(world, dt, ARC_STEP_HOST_CASTS));
    for (uint32_t tasks; arc_world_next_round(world, &tasks) == ARC_OK && tasks; rounds++) {
        arc_host_casts casts;
        assert_ok(arc_world_run_task(world, 0));
        assert_ok(arc_world_casts(world, &casts));
        if (casts.count) {
            assert_true(casts.items->segment.radius == radius);
            const arc_host_hit hit =
                host->cast(host->context, &casts.items->segment, casts.items->passed);
            assert_ok(arc_world_answer(world, &hit, 1));
        }
    }
    assert_ok(arc_world_end(world));
    return rounds;
}

static void fly_in_room(const trial_host *host, const arc_trace *shot, double rate,
                        trial_counts *counts) {
    arc_world_options options = world_options(2);
    options.host_skin = host->skin;
    arc_world *world;
    assert_ok(arc_world_create(&options, &world));
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, shot->radius);
    kind.restitution = shot->restitution;
    kind.friction = shot->friction;
    kind.rest_speed = shot->rest_speed;
    const arc_id id =
        fire(world, add_kind(world, kind, shot->motion->gravity, 0), shot->from, shot->velocity);
    bool jammed = false;
    bool bounced = false;
    for (int turn = 0; turn < SECONDS * rate && is_alive(world, id); turn++) {
        const uint32_t rounds = step_in_room(host, world, shot->radius, 1 / rate);
        counts->most_rounds = rounds > counts->most_rounds ? rounds : counts->most_rounds;
        arc_events events;
        assert_ok(arc_world_events(world, &events));
        for (uint32_t i = 0; i < events.count; i++) {
            jammed |= events.items[i].type == ARC_EVENT_JAMMED;
            counts->astray +=
                !bounced && !is_first_bounce(shot, events.items[i].position, host->skin);
            bounced = true;
        }
    }
    counts->jammed += jammed;
    if (is_alive(world, id)) {
        const arc_projectile end = read_one(world, id);
        counts->escaped += !is_in_room(end.position);
        counts->restless += shot->friction > 0 && end.activity != ARC_RESTING;
    }
    arc_world_destroy(world);
}

trial_counts try_world_in_room(const trial_host *host, float radius, case_share shots) {
    const double rates[] = {30, 60, 144};
    trial_counts counts = {.shots = shots.count};
    EACH_CASE (number, shots) {
        arc_motion motion;
        const arc_trace shot = shot_in_room(number, radius, &motion);
        fly_in_room(host, &shot, rates[number % 3], &counts);
    }
    return counts;
}

static uint32_t preview_in_room(const trial_host *host, const arc_trace *shot, arc_leg *legs) {
    arc_query query;
    assert_ok(arc_query_begin_trace(&query, shot, 0.01f));
    assert_ok(arc_query_set_skin(&query, host->skin));
    arc_segment segments[8];
    for (uint32_t count; arc_query_segments(&query, segments, 8, &count) == ARC_OK && count;) {
        arc_hit hits[8];
        for (uint32_t i = 0; i < count; i++) {
            const arc_host_hit hit = host->cast(host->context, &segments[i], 0);
            hits[i] =
                (arc_hit){.collider = hit.key, .fraction = hit.fraction, .normal = hit.normal};
            count = hit.key ? i + 1 : count;
        }
        assert_ok(arc_query_answer(&query, hits, count, legs, MOST_LEGS));
    }
    uint32_t count;
    assert_ok(arc_query_end_trace(&query, &count));
    return count;
}

trial_counts try_previews_in_room(const trial_host *host, float radius, case_share shots) {
    static arc_leg legs[MOST_LEGS];
    trial_counts counts = {.shots = shots.count};
    EACH_CASE (number, shots) {
        arc_motion motion;
        const arc_trace shot = shot_in_room(number, radius, &motion);
        const arc_leg *last = &legs[preview_in_room(host, &shot, legs) - 1];
        counts.escaped += !is_in_room(last->position);
        counts.jammed += last->end == ARC_LEG_JAMMED;
        counts.astray += !is_first_bounce(&shot, legs[0].position, host->skin);
        counts.restless += shot.friction > 0 && last->end != ARC_LEG_RESTED;
    }
    return counts;
}

trial_counts try_stopping_in_room(const trial_host *host, float radius, case_share shots) {
    static arc_leg legs[MOST_LEGS];
    trial_counts counts = {.shots = shots.count};
    arc_world_options options = world_options(2);
    options.host_skin = host->skin;
    arc_world *world;
    assert_ok(arc_world_create(&options, &world));
    const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, radius), V2(0, -9.81f), 0);
    EACH_CASE (number, shots) {
        arc_motion motion;
        arc_trace shot = shot_in_room(1, radius, &motion);
        shot.from = V2(-3, radius + 0.05f + 0.001f * (float)number);
        shot.bounce_layers = 0;
        const arc_id id = fire(world, kind, shot.from, shot.velocity);
        for (int turn = 0; turn < 1000 && is_alive(world, id); turn++) {
            step_in_room(host, world, radius, 1.0 / 240);
        }
        counts.escaped += is_alive(world, id);
        assert_ok(arc_world_remove_alive(world, &id, 1, NULL));
        counts.escaped += legs[preview_in_room(host, &shot, legs) - 1].end != ARC_LEG_HIT;
    }
    arc_world_destroy(world);
    return counts;
}
