#include "shot_calls.h"

#include <math.h>

#include "weapon_input.h"

#define MOST_KINDS 4u
#define AREAS 48u
#define MOST_CHILDREN 6u

static arc_status define_any_kind(session *s, input *in, bool is_weapon) {
    kind_parts parts;
    weapon_parts weapon;
    uint32_t number = take_below(in, MOST_KINDS);
    arc_kind kind = take_kind(in, some_collider(s, in), &parts);
    if (is_weapon) {
        const uint32_t kinds = arc_world_kind_count(s->world);
        take_weapon(in, s->dimensions, kinds + (number >= kinds), &kind, &parts, &weapon);
    }
    const arc_status status = arc_world_set_kind(s->world, number, &kind);
    return status == ARC_UNKNOWN_KIND ? arc_world_add_kind(s->world, &kind, &number) : status;
}

arc_status define_kind(session *s, input *in) { return define_any_kind(s, in, false); }

arc_status define_weapon(session *s, input *in) {
    return define_any_kind(s, in, s->arms != UNARMED);
}

// Now and then a crowd, since only that makes a world build its grid.
arc_status spawn_shots(session *s, input *in) {
    static arc_launch launches[MOST_SHOTS];
    static arc_id ids[MOST_SHOTS];
    const uint32_t choice = take_below(in, 256);
    const uint32_t count = choice < 250 || in->tame ? 1 + choice % 3 : 16u << (choice - 250);
    const uint32_t kind = take_below(in, MOST_KINDS);
    const arc_vec3 position = take_vector(in);
    const arc_vec3 velocity = take_vector(in);
    const arc_settings settings = take_settings(in, some_collider(s, in));
    for (uint32_t i = 0; i < count; i++) {
        launches[i] = (arc_launch){position, velocity, i};
        launches[i].position.x += (float)(i % 16) / 4;
        launches[i].velocity.y -= (float)(i % 37);
    }
    const arc_status status = arc_world_spawn(s->world, kind, launches, count, &settings, ids);
    if (status == ARC_OK) {
        s->shots[s->shot_count++ % KEPT_IDS] = ids[count / 2];
    }
    return status;
}

static arc_status change_one_setting(session *s, input *in, const arc_id *ids, uint32_t count) {
    const arc_settings given = take_settings(in, some_collider(s, in));
    switch (take_below(in, 6)) {
    case 0:
        return arc_world_set_lifetime(s->world, ids, count, given.lifetime);
    case 1:
        return arc_world_set_radius(s->world, ids, count, given.radius);
    case 2:
        return arc_world_set_time_scale(s->world, ids, count, given.time_scale);
    case 3:
        return arc_world_set_ignore(s->world, ids, count, given.ignore);
    case 4:
        return arc_world_set_target(s->world, ids, count, given.target);
    default:
        return arc_world_set_target_point(s->world, ids, count, &given.target_point);
    }
}

arc_status change_shots(session *s, input *in) {
    arc_id ids[2] = {0};
    arc_vec3 vectors[2];
    const uint32_t count = 1 + take_below(in, 2);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = some_shot(s, in);
        vectors[i] = take_vector(in);
    }
    const uint32_t choice = take_below(in, 8);
    if (choice == 7) {
        return arc_world_set_spin(s->world, ids, vectors, count);
    }
    if (choice == 6) {
        return change_one_setting(s, in, ids, count);
    }
    if (choice == 5) {
        const arc_status status = arc_world_remove_alive(s->world, ids, count, NULL);
        HOLDS(!arc_world_is_alive(s->world, ids[0]));
        return status;
    }
    if (choice == 4) {
        return arc_world_place(s->world, ids, vectors, count);
    }
    if (choice < 2) {
        const arc_settings settings = take_settings(in, some_collider(s, in));
        return arc_world_set(s->world, ids, count, choice ? NULL : &settings);
    }
    return choice == 2 ? arc_world_redirect(s->world, ids, vectors, count)
                       : arc_world_remove(s->world, ids, count);
}

arc_status clear_area(session *s, input *in) {
    const arc_area area = take_area(in);
    arc_id ids[2];
    uint32_t found = 0;
    uint32_t cleared = 0;
    arc_world_find(s->world, &area, ids, 2, &found);
    const arc_status status = arc_world_clear(s->world, &area, &cleared);
    HOLDS(found == cleared);
    return status;
}

// There are enough areas for a crowd to be indexed. The first finds what it would alone.
arc_status clear_areas(session *s, input *in) {
    const arc_area area = take_area(in);
    const arc_vec3 spacing = take_vector(in);
    arc_vec3 centres[AREAS];
    for (uint32_t i = 0; i < AREAS; i++) {
        centres[i] = (arc_vec3){area.centre.x + spacing.x * (float)i / AREAS,
                                area.centre.y + spacing.y * (float)i / AREAS, area.centre.z};
    }
    centres[0] = area.centre;
    uint32_t alone = 0;
    uint32_t found[AREAS] = {0};
    uint32_t cleared[AREAS] = {0};
    arc_world_find(s->world, &area, NULL, 0, &alone);
    arc_world_find_batch(s->world, &area, centres, NULL, AREAS, NULL, 0, found);
    const arc_status status = arc_world_clear_batch(s->world, &area, centres, NULL, AREAS, cleared);
    HOLDS(status != ARC_OK || (found[0] == alone && cleared[0] == alone));
    for (uint32_t i = 0; i < AREAS; i++) {
        HOLDS(cleared[i] <= found[i]);
    }
    return status;
}

arc_status predict(session *s, input *in) {
    arc_vec3 positions[1 + MOST_CHILDREN][4];
    arc_child children[MOST_CHILDREN];
    arc_event events[8];
    const arc_settings settings = take_settings(in, some_collider(s, in));
    arc_prediction prediction = {.size = sizeof prediction,
                                 .steps = 4,
                                 .event_capacity = 8,
                                 .settings = &settings,
                                 .positions = positions[0],
                                 .events = events,
                                 .child_capacity = MOST_CHILDREN};
    prediction.children = take_below(in, 4) ? children : NULL;
    prediction.kind = take_below(in, MOST_KINDS);
    prediction.dt = take_step(in);
    prediction.launch.position = take_vector(in);
    prediction.launch.velocity = take_vector(in);
    arc_predicted result = {0};
    const uint64_t before = hash_world_state(s->world);
    const arc_status status = arc_world_predict(s->world, &prediction, &result);
    HOLDS(hash_world_state(s->world) == before);
    for (uint32_t i = 0; i < result.steps; i++) {
        check_finite(positions[0][i]);
    }
    for (uint32_t i = 0; prediction.children && i < result.child_count && i < MOST_CHILDREN; i++) {
        const arc_child *child = &children[i];
        HOLDS(child->parent <= i && child->first_step + child->steps <= 4 && isfinite(child->time));
        check_finite(child->position);
        check_finite(child->velocity);
        for (uint32_t step = 0; step < child->steps; step++) {
            check_finite(positions[i + 1][step]);
        }
    }
    check_events(events, result.event_count < 8 ? result.event_count : 8);
    return status;
}
