#include "hostile/stage.h"

#include <string.h>

#include <stdlib.h>

#define MOST_SHOTS 200u

// One action raises a fault, and a label that is used twice gives a warning.
const char stage_pattern_text[] =
    "<bulletml><action label='top'><repeat><times>99</times><action>"
    "<fire><direction type='aim'>$rand * 9</direction><bulletRef label='b'/></fire>"
    "<wait>1</wait></action></repeat></action>"
    "<action label='bad'><fire><speed>1 / ($rank - $rank)</speed><bullet/></fire></action>"
    "<action label='twice'/><action label='twice'/>"
    "<bullet label='b'><speed>$rank</speed><action>"
    "<changeDirection><direction type='aim'>5</direction><term>9</term></changeDirection>"
    "<accel><vertical>1</vertical><term>5</term></accel></action></bullet></bulletml>";

bool is_among(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

// Some functions need one in every variant.
static stage_weapon weapon_for(const char *function, uint32_t variant) {
    if (is(function, "arc_world_move_beams")) {
        return BEAM;
    }
    if (variant >= FIRST_WEAPON_VARIANT) {
        return (stage_weapon)(SHELL + variant - FIRST_WEAPON_VARIANT);
    }
    return is_among(function, " arc_world_write_strokes arc_world_read_line ")
               ? (stage_weapon)(SHELL + variant % WEAPON_VARIANTS)
               : NO_WEAPON;
}

stage open_stage(const char *function, uint32_t variant) {
    const stage_weapon weapon = weapon_for(function, variant);
    const bool has_air = variant >= VARIANTS && !weapon;
    if (variant >= VARIANTS) {
        variant = has_air ? variant - VARIANTS + 2 : 2 - (weapon == ORBITER);
    }
    const bool flat = strstr(function, "_tiles") || (variant % 2 && !strstr(function, "_heights"));
    return (stage){.function = function,
                   .variant = variant,
                   .dimensions = flat ? 2 : 3,
                   .has_air = has_air,
                   .weapon = weapon};
}

void close_stage(stage *s) {
    arc_world_destroy(s->world);
    arc_scene_destroy(s->lone_scene);
    arc_dialogue_destroy(s->dialogue);
    arc_pattern_destroy(s->pattern);
}

// It has an effect, an event and an error.
const char stage_dialogue_text[] = "<swing><rainbow>a<event=b>c<vanish=0>d</pause>";

arc_dialogue *stage_dialogue(stage *s) {
    if (!s->dialogue) {
        assert_ok(arc_dialogue_parse(stage_dialogue_text, sizeof stage_dialogue_text - 1, NULL,
                                     NULL, &s->dialogue));
    }
    return s->dialogue;
}

arc_pattern *stage_pattern(stage *s) {
    if (!s->pattern) {
        assert_ok(arc_pattern_load(stage_pattern_text, sizeof stage_pattern_text - 1, NULL,
                                   &s->pattern, NULL));
    }
    return s->pattern;
}

static void add_colliders(stage *s) {
    static const uint8_t cells[] = {1, 1, 0, 1};
    static const float heights[] = {0, 0.5f, 0.25f, 0};
    arc_scene *scene = arc_world_scene(s->world);
    arc_geometry geometry;
    assert_ok(arc_geometry_init(&geometry, sizeof geometry));
    geometry.type = s->dimensions == 2 ? ARC_GEOMETRY_TILES : ARC_GEOMETRY_HEIGHTFIELD;
    geometry.columns = geometry.rows = 2;
    geometry.cells = cells;
    geometry.heights = heights;
    assert_ok(arc_scene_add_geometry(scene, &geometry, &s->geometry));
    geometry.cell_width = 2;
    assert_ok(arc_scene_add_geometry(scene, &geometry, &s->spare_geometry));

    arc_collider terrain = sphere_at(V(-4, 0, -0.5f), 0);
    terrain.shape = ARC_SHAPE_GEOMETRY;
    terrain.geometry = s->geometry;
    s->terrain = add_collider(scene, terrain);
    arc_collider crate = box_between(V(2, 0, -1), V(3, 1, 1));
    crate.material = add_material(scene, material_of(100, 1));
    crate.group = 1;
    s->colliders[0] = add_collider(scene, crate);
    s->colliders[1] = add_collider(scene, sphere_at(V2(-1, 3), 0.5f));
    s->colliders[2] = add_collider(scene, plane_through(V2(0, 0), V2(0, 1)));
}

// Makes the first kind a spinning ball that can roll.
static void add_air(stage *s, arc_kind kind) {
    arc_air air;
    arc_motion motion;
    assert_ok(arc_air_init(&air, sizeof air));
    assert_ok(arc_air_for_ball(&air, ARC_BALL_FOOTBALL));
    assert_ok(arc_motion_init(&motion, sizeof motion));
    air.spin.z = 20;
    motion.air = &air;
    kind.motion = &motion;
    kind.inertia = kind.friction = 0.4f;
    assert_ok(arc_world_set_kind(s->world, 0, &kind));
}

static void add_shots(stage *s) {
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.05f);
    kind.restitution = 0.5f;
    kind.measures = is(s->function, "arc_world_event_details");
    add_kind(s->world, kind, V2(0, -10), s->variant < 2 ? 0 : 0.1f);
    if (s->has_air) {
        add_air(s, kind);
    }
    arc_kind dart = kind_that(ARC_RESPONSE_STICK, 0);
    dart.measures = kind.measures;
    dart.responses[1] = ARC_RESPONSE_SENSE; // the layer of a weapon
    add_kind(s->world, dart, V2(0, 0), 0);
    if (s->weapon) {
        arm_stage(s);
    }
    s->shots[0] = fire(s->world, 0, V2(1.5f, 0.5f), V2(20, 0));
    s->shots[1] = fire(s->world, 0, V2(-3.5f, 2.2f), V2(0, -50));
    s->shots[2] = fire(s->world, s->weapon != BEAM, V2(-1, 2.4f), V2(0, 30));
}

static void add_emitters(stage *s) {
    arc_emitter_options gun;
    assert_ok(arc_emitter_options_init(&gun, sizeof gun));
    gun.position = V2(0, 2);
    gun.interval = 0.02;
    gun.inherit = s->weapon ? 1 : 0;
    gun.on_demand = is(s->function, "arc_world_fire_emitter");
    gun.aim = (arc_emitter_aim)(s->variant % 3);
    assert_ok(arc_world_start_emitter(s->world, &gun, &s->emitters[0]));

    arc_pattern_options script;
    assert_ok(arc_pattern_options_init(&script, sizeof script));
    script.position = V2(0, 5);
    script.action = is(s->function, "arc_world_emitter_fault") ? "bad" : NULL;
    assert_ok(arc_world_start_pattern(s->world, stage_pattern(s), &script, &s->emitters[1]));
}

static void begin_step(stage *s) {
    uint32_t tasks = 0;
    assert_ok(arc_world_begin(s->world, 1.0 / 60, ARC_STEP_HOST_CASTS));
    if (is_among(s->function, " arc_world_run_task arc_world_casts arc_world_answer ")) {
        assert_ok(arc_world_next_round(s->world, &tasks));
    }
    if (is_among(s->function, " arc_world_casts arc_world_answer ")) {
        for (uint32_t i = 0; i < tasks; i++) {
            assert_ok(arc_world_run_task(s->world, i));
        }
        arc_host_casts casts;
        assert_ok(arc_world_casts(s->world, &casts));
        s->casts = casts.count;
    }
}

arc_world_options stage_world_options(const stage *s) {
    arc_world_options options = world_options(s->dimensions);
    if (s->weapon == ORBITER) {
        options.bounds_min.x = -4;
        options.bounds_max.x = 4;
        options.wraps = ARC_WRAP_X;
    }
    return options;
}

arc_world *stage_world(stage *s) {
    if (s->world) {
        return s->world;
    }
    arc_world_options options = stage_world_options(s);
    options.max_projectiles = MOST_SHOTS;
    assert_ok(arc_world_create(&options, &s->world));
    add_colliders(s);
    assert_ok(arc_world_set_baseline(s->world));
    assert_ok(arc_world_keep_history(s->world, strstr(s->function, "_past") || s->variant % 2, 1));
    add_shots(s);
    add_emitters(s);
    step(s->world, 1.0 / 60);
    if (is_among(s->function, " arc_world_next_round arc_world_run_task arc_world_casts "
                              "arc_world_answer arc_world_end ")) {
        begin_step(s);
    }
    return s->world;
}

arc_scene *stage_scene(stage *s) {
    if (!is(s->function, "arc_scene_shift")) {
        return arc_world_scene(stage_world(s));
    }
    s->lone_scene = new_scene(s->dimensions);
    add_collider(s->lone_scene, sphere_at(V2(-1, 3), 0.5f));
    return s->lone_scene;
}

static bool are_finite(arc_vec3 a, arc_vec3 b) { return isfinite(length_of(a) + length_of(b)); }

static bool has_finite_strokes(const arc_world *world) {
    static arc_stroke strokes[MOST_SHOTS * ARC_MAX_LINE_POINTS];
    uint32_t count = 0;
    bool finite = true;
    arc_world_write_strokes(world, 0, 0.5f, strokes, MOST_SHOTS * ARC_MAX_LINE_POINTS, &count);
    for (uint32_t i = 0; i < count; i++) {
        finite = finite && are_finite(strokes[i].from, strokes[i].to) &&
                 isfinite(strokes[i].radius + strokes[i].progress);
    }
    return finite;
}

static bool shows_finite_numbers(const arc_world *world) {
    bool finite = has_finite_strokes(world);
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    for (uint32_t i = 0; i < events.count; i++) {
        const arc_event *event = &events.items[i];
        finite = finite && isfinite(event->time) && are_finite(event->position, event->velocity) &&
                 are_finite(event->point, event->normal);
    }
    arc_instances layout;
    assert_ok(arc_instances_init(&layout, sizeof layout));
    layout.stride = 2 * sizeof(arc_vec3);
    layout.heading_offset = sizeof(arc_vec3);
    for (uint32_t kind = 0; kind < arc_world_kind_count(world); kind++) {
        arc_vec3 drawn[MOST_SHOTS][2];
        uint32_t count;
        assert_ok(arc_world_write_instances(world, kind, &layout, drawn, MOST_SHOTS, &count));
        for (uint32_t i = 0; i < count; i++) {
            finite = finite && are_finite(drawn[i][0], drawn[i][1]);
        }
    }
    return finite;
}

// What a world has taken, its snapshot must take too.
static void save_and_restore(arc_world *world) {
    uint32_t size;
    assert_status(arc_world_save(world, NULL, 0, &size), ARC_BUFFER_TOO_SMALL);
    void *bytes = malloc(size);
    assert_ok(arc_world_save(world, bytes, size, &size));
    assert_ok(arc_world_restore(world, bytes, size));
    free(bytes);
}

uint64_t play_stage_on(stage *s, bool *finite) {
    uint64_t hash = 0;
    if (!s->world) {
        return hash;
    }
    arc_world_end(s->world); // if a step is under way
    *finite = *finite && shows_finite_numbers(s->world);
    for (int i = 0; i < 2; i++) {
        step(s->world, 1.0 / 60);
        *finite = *finite && shows_finite_numbers(s->world);
    }
    save_and_restore(s->world);
    assert_ok(arc_world_hash(s->world, &hash));
    return hash;
}
