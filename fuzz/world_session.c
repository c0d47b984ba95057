#include "world_session.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, condition);
    abort();
}

static void *allocate_or_refuse(void *context, size_t size) {
    session *s = context;
    const bool refused = s->refuse_in == 1;
    s->refuse_in -= s->refuse_in > 0;
    if (refused) {
        return NULL;
    }
    s->bytes_held += size;
    return malloc(size);
}

static void release_and_count(void *context, void *memory, size_t size) {
    ((session *)context)->bytes_held -= size;
    free(memory);
}

arc_status add_session_geometry(session *s, const arc_geometry *geometry) {
    arc_id name = 0;
    const arc_status status = arc_scene_add_geometry(s->scene, geometry, &name);
    if (status == ARC_OK) {
        s->geometries[s->geometry_count++ % KEPT_IDS] = name;
        HOLDS(arc_scene_add_geometry(arc_world_scene(s->twin), geometry, &name) == ARC_OK);
    }
    return status;
}

static void add_first_geometries(session *s) {
    static const arc_vec3 points[] = {{-3, 0, 0}, {3, -1, 3}, {4, 3, -3}, {0, 5, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const uint8_t cells[] = {1, 1, 1, 1, 0, 1, 0, 0, 1};
    static const float heights[] = {0, 1, 0, 2, 0, 0, 1, 1, 3};
    arc_geometry geometry = {.size = sizeof geometry,
                             .point_count = 4,
                             .triangle_count = 2,
                             .columns = 3,
                             .rows = 3,
                             .cell_width = 2,
                             .cell_depth = 2,
                             .points = points,
                             .indices = indices,
                             .cells = cells,
                             .heights = heights};
    for (; geometry.type <= ARC_GEOMETRY_MESH; geometry.type++) {
        const bool flat = geometry.type < ARC_GEOMETRY_HEIGHTFIELD;
        if (flat == (s->dimensions == 2)) {
            HOLDS(add_session_geometry(s, &geometry) == ARC_OK);
        }
    }
}

void open_session(session *s, uint32_t sort, session_arms arms) {
    *s = (session){.dimensions = 2 + sort % 2, .arms = arms};
    arc_world_options options;
    arc_world_options_init(&options, sizeof options);
    options.dimensions = s->dimensions;
    options.max_projectiles = arms == FEW_WEAPONS ? FEW_SHOTS : MOST_SHOTS;
    options.max_events = sort & 2 ? 5 : 4096;
    if (sort & 4) {
        options.host_skin = 0.01f;
        options.bounds_min = (arc_vec3){-20, -20, -20};
        options.bounds_max = (arc_vec3){20, 20, 20};
        options.wraps = arms ? sort / 64 * (s->dimensions - 1) : 0;
    }
    options.isa = ARC_ISA_SCALAR;
    HOLDS(arc_world_create(&options, &s->twin) == ARC_OK);
    const arc_isa isa = (arc_isa)(sort / 8 % ARC_ISA_COUNT);
    options.isa = arc_isa_supported(isa) ? isa : ARC_ISA_BEST;
    options.allocator = &(arc_allocator){allocate_or_refuse, release_and_count, s};
    HOLDS(arc_world_create(&options, &s->world) == ARC_OK);
    s->scene = arc_world_scene(s->world);
    add_first_geometries(s);
}

void close_session(session *s) {
    arc_world_destroy(s->world);
    arc_world_destroy(s->twin);
    free(s->kept.bytes);
    free(s->changes.bytes);
    free(s->whole.bytes);
    HOLDS(s->bytes_held == 0);
}

static save save_with(arc_status (*saver)(const arc_world *, void *, uint32_t, uint32_t *),
                      const arc_world *world) {
    save saved = {NULL, 0};
    HOLDS(saver(world, NULL, 0, &saved.size) == ARC_BUFFER_TOO_SMALL);
    saved.bytes = malloc(saved.size);
    HOLDS(saver(world, saved.bytes, saved.size, &saved.size) == ARC_OK);
    return saved;
}

save save_world_state(const arc_world *world) { return save_with(arc_world_save, world); }

save save_world_changes(const arc_world *world) { return save_with(arc_world_save_changes, world); }

uint64_t hash_world_state(const arc_world *world) {
    uint64_t hash = 0;
    HOLDS(arc_world_hash(world, &hash) == ARC_OK);
    return hash;
}

// The header may name another simulation version.
void check_saves_as(const arc_world *world, save expected) {
    const save saved = save_world_state(world);
    HOLDS(saved.size == (uint32_t)word_at(expected, 16));
    HOLDS(memcmp(saved.bytes + HEADER_SIZE, expected.bytes + HEADER_SIZE,
                 saved.size - HEADER_SIZE) == 0);
    free(saved.bytes);
}

void check_finite(arc_vec3 v) { HOLDS(isfinite(v.x) && isfinite(v.y) && isfinite(v.z)); }

void check_events(const arc_event *events, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const arc_event *event = &events[i];
        HOLDS(isfinite(event->time));
        check_finite(event->position);
        check_finite(event->velocity);
        check_finite(event->point);
        check_finite(event->normal);
        HOLDS(i == 0 || event[-1].projectile <= event->projectile);
        HOLDS(i == 0 || event[-1].projectile < event->projectile || !event[-1].ended);
    }
}

// Of a kind that has beams or tails. `id` is one of them.
static void check_lines(const arc_world *world, uint32_t kind, arc_id id, float fraction) {
    static arc_stroke strokes[MOST_SHOTS * ARC_MAX_LINE_POINTS];
    arc_vec3 points[ARC_MAX_LINE_POINTS];
    uint32_t count = 0;
    const arc_status status = arc_world_write_strokes(world, kind, fraction, strokes,
                                                      MOST_SHOTS * ARC_MAX_LINE_POINTS, &count);
    HOLDS(status == ARC_OK || status == ARC_NOT_A_LINE);
    for (uint32_t i = 0; i < count; i++) {
        check_finite(strokes[i].from);
        check_finite(strokes[i].to);
        HOLDS(strokes[i].progress >= 0 && strokes[i].progress <= 1);
        HOLDS(strokes[i].radius >= 0 && isfinite(strokes[i].radius));
    }
    HOLDS(arc_world_read_line(world, id, fraction, points, ARC_MAX_LINE_POINTS, &count) == status);
    for (uint32_t i = 0; i < count; i++) {
        check_finite(points[i]);
    }
}

// Returns how many there are, or -1 if there is no such kind.
static int64_t check_kind(const arc_world *world, uint32_t kind, float fraction) {
    static struct drawn {
        arc_id id;
        float numbers[3 + 3 + 1 + 16];
    } drawn[MOST_SHOTS];
    arc_instances layout;
    arc_instances_init(&layout, sizeof layout);
    layout.stride = sizeof *drawn;
    layout.id_offset = 0;
    layout.position_offset = 8;
    layout.heading_offset = 20;
    layout.age_offset = 32;
    layout.transform_offset = 36;
    layout.fraction = fraction;
    uint32_t count = 0;
    const arc_status status =
        arc_world_write_instances(world, kind, &layout, drawn, MOST_SHOTS, &count);
    if (status == ARC_UNKNOWN_KIND) {
        return -1;
    }
    HOLDS(status == ARC_OK && count == arc_world_count(world, kind));
    for (uint32_t i = 0; i < count; i++) {
        float zero = 0; // or NaN
        for (size_t n = 0; n < sizeof drawn->numbers / sizeof(float); n++) {
            zero += drawn[i].numbers[n] * 0;
        }
        HOLDS(zero == 0);
        arc_projectile projectile;
        HOLDS(arc_world_read(world, &drawn[i].id, 1, &projectile) == ARC_OK);
        HOLDS(isfinite(projectile.age) && projectile.kind == kind);
        check_finite(projectile.position);
        check_finite(projectile.velocity);
    }
    if (count) {
        check_lines(world, kind, drawn->id, fraction);
    }
    return count;
}

void check_what_shows(const arc_world *world, float fraction) {
    arc_events events;
    HOLDS(arc_world_events(world, &events) == ARC_OK);
    check_events(events.items, events.count);
    int64_t total = 0;
    int64_t count = 0;
    for (uint32_t kind = 0; count >= 0; kind++) {
        total += count;
        count = check_kind(world, kind, fraction);
    }
    HOLDS(total == arc_world_count(world, ARC_ALL_KINDS));
}

static void step_as_tasks(arc_world *world, double dt) {
    HOLDS(arc_world_begin(world, dt, 0) == ARC_OK);
    for (uint32_t tasks = 1, rounds = 0; tasks; rounds++) {
        HOLDS(arc_world_next_round(world, &tasks) == ARC_OK && rounds <= MOST_SHOTS);
        for (uint32_t i = tasks; i-- > 0;) {
            HOLDS(arc_world_run_task(world, i) == ARC_OK);
        }
    }
    arc_world_end(world);
}

// Triggers, beams, tails, shooting down and emitters need memory in a step, and report its lack.
static bool has_lost_results(const arc_world *world, bool has_a_gun) {
    arc_events events;
    HOLDS(arc_world_events(world, &events) == ARC_OK);
    bool can_lose = false;
    for (uint32_t number = 0; number < arc_world_kind_count(world); number++) {
        arc_kind kind;
        arc_motion motion;
        arc_steering steering;
        arc_kind_init(&kind, sizeof kind);
        arc_motion_init(&motion, sizeof motion);
        arc_steering_init(&steering, sizeof steering);
        HOLDS(arc_world_read_kind(world, number, &kind, &motion, &steering) == ARC_OK);
        can_lose |= kind.trigger_count || kind.beam || kind.tail > 0 || kind.layer != ARC_NO_LAYER;
        if (kind.muted >> ARC_EVENT_FAULT & 1 && (kind.trigger_count || has_a_gun)) {
            return true;
        }
    }
    return (events.dropped && (can_lose || has_a_gun)) ||
           (events.count && events.items->type == ARC_EVENT_FAULT);
}

arc_status step_with_twin(session *s, double dt) {
    const save saved = save_world_state(s->world);
    HOLDS(arc_world_restore(s->twin, saved.bytes, saved.size) == ARC_OK);
    free(saved.bytes);
    const bool has_memory = s->refuse_in == 0;
    const arc_status status = arc_world_step(s->world, dt);
    if (status != ARC_OK && status != ARC_EVENTS_DROPPED) {
        return status;
    }
    check_what_shows(s->world, 0.25f);
    if (!has_memory && s->refuse_in == 0 && has_lost_results(s->world, s->gun != 0)) {
        return ARC_OK;
    }
    step_as_tasks(s->twin, dt);
    HOLDS(hash_world_state(s->world) == hash_world_state(s->twin));
    arc_events ours;
    arc_events theirs;
    HOLDS(arc_world_events(s->world, &ours) == ARC_OK);
    HOLDS(arc_world_events(s->twin, &theirs) == ARC_OK);
    HOLDS(ours.count + ours.dropped == theirs.count + theirs.dropped);
    if (has_memory && theirs.count) {
        const size_t size = (size_t)ours.count * ours.stride;
        HOLDS(ours.count == theirs.count && memcmp(ours.items, theirs.items, size) == 0);
    }
    return ARC_OK;
}

static arc_id take_id(input *in, const arc_id *ids, uint32_t count) {
    return ids[(count - 1 - take_below(in, count && count < KEPT_IDS ? count : KEPT_IDS)) %
               KEPT_IDS];
}

arc_id some_collider(const session *s, input *in) {
    return take_id(in, s->colliders, s->collider_count);
}

arc_id some_geometry(const session *s, input *in) {
    return take_id(in, s->geometries, s->geometry_count);
}

arc_id some_shot(const session *s, input *in) { return take_id(in, s->shots, s->shot_count); }
