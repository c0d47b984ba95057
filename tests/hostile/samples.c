// Good values, chosen by an argument's type and name. If a new function's good call is refused, add
// what it needs here.
#include "hostile/stage.h"

#define DEFAULTS(type, name)                                                                       \
    type name;                                                                                     \
    assert_ok(type##_init(&(name), sizeof(name)))

#define GIVE_DEFAULTS(type)                                                                        \
    if (is(what->declared, #type)) {                                                               \
        return type##_init(to, sizeof(type)) == ARC_OK;                                            \
    }

// The variant's choice among the first `count` values of an enum.
static int32_t one_of(const stage *s, uint32_t count) { return (int32_t)(s->variant % count); }

static arc_motion good_motion(const stage *s) {
    static const arc_integrator integrators[VARIANTS] = {
        [4] = ARC_INTEGRATOR_RAPIER, [5] = ARC_INTEGRATOR_BULLET};
    DEFAULTS(arc_motion, motion);
    motion.drag = s->variant < 2 ? 0 : 0.1f;
    motion.wind.x = 0.5f;
    motion.integrator = integrators[s->variant];
    motion.field_count = s->has_air && s->variant == 3 ? 2 : 0;
    return motion;
}

static arc_air good_air(const stage *s) {
    DEFAULTS(arc_air, air);
    assert_ok(arc_air_for_ball(&air, ARC_BALL_GOLF));
    air.spin.z = 50;
    air.table = s->variant == 2 ? ARC_DRAG_G7 : ARC_DRAG_OWN;
    air.point_count = s->variant == 2 ? 0 : BATCH;
    return air;
}

// A box of thicker air, and then an attractor.
static arc_field good_field(uint32_t index) {
    DEFAULTS(arc_field, field);
    field.centre = V2(3, 2);
    field.radius = 1;
    field.half_extents = index == 0 ? (arc_vec3){1, 1, 1} : V2(0, 0);
    field.density = index == 0 ? 2 : 1;
    field.attraction = index == 0 ? 0 : 0.5f;
    field.falloff = ARC_FALLOFF_INVERSE_SQUARE;
    return field;
}

static arc_aim good_aim(const stage *s) {
    DEFAULTS(arc_aim, aim);
    aim.choice = one_of(s, 2);
    aim.from = V2(0, 2);
    aim.to = V2(6, 1.5f);
    aim.target_velocity.x = s->variant % 2 ? 0.5f : 0;
    aim.waypoint_count = s->variant == 3 ? BATCH : 0;
    aim.waypoint_speed = 1;
    return aim;
}

static arc_trace good_trace(const stage *s) {
    DEFAULTS(arc_trace, trace);
    trace.from = V2(0, 2);
    trace.velocity = V2(4, 1);
    trace.time = is(s->function, "arc_bank_shots") ? 0.4 : 1;
    trace.bounce_layers = s->variant % 3 ? ARC_ALL_LAYERS : 0;
    trace.max_bounces = 3;
    trace.penetrate_layers = s->variant == 3 && !strstr(s->function, "arc_query") ? 1 : 0;
    trace.restitution = 0.5f;
    if (s->has_air) {
        trace.radius = trace.friction = trace.rolling_resistance = 0.05f;
        trace.inertia = 0.4f;
    }
    return trace;
}

static arc_teleport good_teleport(const stage *s) {
    DEFAULTS(arc_teleport, teleport);
    teleport.gravity = s->has_air || s->variant % 3 != 2;
    teleport.from = V2(0, 2);
    teleport.direction = V2(1, -2);
    teleport.body_radius = 0.2f;
    return teleport;
}

static arc_clear_shot good_search(void) {
    DEFAULTS(arc_clear_shot, search);
    search.speed = 12;
    search.min_speed = 10;
    search.max_speed = 15;
    return search;
}

static arc_query good_query(const stage *s) {
    const bool ending = strstr(s->function, "_end_");
    arc_query query;
    if (ending ? strstr(s->function, "teleport") != NULL : s->variant % 3 == 1) {
        const arc_teleport teleport = good_teleport(s);
        assert_ok(arc_query_begin_teleport(&query, &teleport, 0.01f));
    } else if (ending ? strstr(s->function, "clear_shot") != NULL : s->variant % 3 == 2) {
        arc_aim aim = good_aim(s);
        aim.waypoint_count = 0;
        arc_motion motion = good_motion(s);
        motion.field_count = 0;
        const arc_clear_shot search = good_search();
        assert_ok(arc_query_begin_clear_shot(&query, &aim, &motion, &search, 0.01f));
    } else {
        const arc_trace trace = good_trace(s);
        assert_ok(arc_query_begin_trace(&query, &trace, 0.01f));
    }
    const arc_hit miss = {0};
    arc_leg leg;
    while (ending && arc_query_answer(&query, &miss, 1, &leg, 1) == ARC_OK) {
    }
    return query;
}

static arc_path_options good_path_options(const stage *s) {
    DEFAULTS(arc_path_options, options);
    options.shape = one_of(s, 3);
    options.pacing = (arc_path_pacing)(s->variant / 2);
    options.heading = one_of(s, 2);
    options.to = V2(5, 1);
    options.handles[0] = V2(1, 2);
    options.handles[1] = V2(4, 2);
    return options;
}

static arc_path good_path(const stage *s) {
    const arc_path_options options = good_path_options(s);
    arc_path path;
    assert_ok(arc_path_start(&options, &path));
    assert_ok(arc_path_step(&path, 1, 0.4, NULL, NULL));
    return path;
}

static arc_instances good_layout(const stage *s) {
    DEFAULTS(arc_instances, layout);
    layout.stride = 92;
    layout.components = s->dimensions;
    layout.heading_offset = 12;
    layout.age_offset = 24;
    layout.transform_offset = 28;
    layout.transform_format = one_of(s, 3);
    layout.fraction = 0.5f;
    return layout;
}

static bool write_flight_sample(const stage *s, const variable *what, float place, void *to) {
    GIVE(arc_motion, good_motion(s))
    GIVE(arc_air, good_air(s))
    GIVE(arc_drag_point, {place / 30, 1 + place / 4})
    GIVE(arc_drag_table, one_of(s, 3))
    GIVE(arc_ball, one_of(s, 4))
    GIVE(arc_field, good_field((uint32_t)place))
    GIVE(arc_aim, good_aim(s))
    GIVE(arc_aim_mode, one_of(s, 4))
    GIVE(arc_aim_item, {V2(0, 2), s->variant % 4 ? 1 : 20, V2(6, place), 1, V2(1, 0), V2(0, 0)})
    GIVE(arc_euler_order, one_of(s, 6))
    GIVE(arc_parabola_base, one_of(s, 2))
    GIVE(arc_path_options, good_path_options(s))
    GIVE(arc_path, good_path(s))
    GIVE(arc_instances, good_layout(s))
    GIVE(arc_trace, good_trace(s))
    GIVE(arc_teleport, good_teleport(s))
    GIVE(arc_clear_shot, good_search())
    GIVE(arc_query, good_query(s))
    GIVE(arc_camera, one_of(s, 2))
    GIVE(arc_hit, {.collider = place == 2, .fraction = 0.5, .normal = V2(0, 1)})
    GIVE(arc_leg, {.end = ARC_LEG_HIT,
                   .collider = 1,
                   .start_time = place,
                   .time = place + 1,
                   .normal = V2(0, 1),
                   .position = V2(3, -1),
                   .start_velocity = V2(3, 4),
                   .start_acceleration = V2(0, -10),
                   .drag = s->variant % 2 ? 0.1f : 0})
    return false;
}

static arc_spring good_spring(const stage *s) {
    arc_spring spring;
    assert_ok(arc_spring_init(&spring, ARC_SPRING_1D + one_of(s, 6), NULL));
    assert_ok(arc_spring_tune(&spring, ARC_TUNE_FREQUENCY, 2, 0.5 + 0.5 * one_of(s, 3)));
    assert_ok(arc_spring_retarget(&spring, &(arc_spring_value){1, 0.5, 0, 1}));
    if (is_among(s->function, " arc_spring_hold arc_spring_release ")) {
        assert_ok(arc_spring_hold(&spring, &(arc_spring_value){0.5, 0, 0, 1}, 0.1));
    }
    return spring;
}

// Its slow motion's id is 1.
static arc_clock good_clock(void) {
    DEFAULTS(arc_slow_motion, slow);
    slow.ramp_in = slow.ramp_out = 0.5;
    arc_clock clock;
    assert_ok(arc_clock_init(&clock, NULL));
    assert_ok(arc_clock_slow(&clock, &slow, NULL));
    assert_ok(arc_clock_step(&clock, 0.1));
    return clock;
}

static arc_shake good_shake(const stage *s) {
    DEFAULTS(arc_shake, shake);
    shake.type = one_of(s, 4);
    shake.duration = 2;
    return shake;
}

// Likewise.
static arc_shaker good_shaker(const stage *s) {
    const arc_shake shake = good_shake(s);
    arc_shaker shaker;
    uint32_t id;
    assert_ok(arc_shaker_init(&shaker, 1));
    assert_ok(arc_shaker_start(&shaker, &shake, &id));
    return shaker;
}

static arc_text_effect good_effect(const stage *s, uint32_t index) {
    DEFAULTS(arc_text_effect, effect);
    effect.type = (arc_text_effect_type)((s->variant + index) % 8);
    return effect;
}

static arc_text_layout good_text_layout(const stage *s) {
    DEFAULTS(arc_text_layout, layout);
    layout.stride = 12;
    layout.vertices_per_quad = s->variant % 2 ? 4 : 6;
    layout.opacity_offset = 8;
    return layout;
}

static bool write_feel_sample(const stage *s, const variable *what, uint32_t index, void *to) {
    const float place = (float)index;
    GIVE(arc_spring, good_spring(s))
    GIVE(arc_spring_space, ARC_SPRING_1D + one_of(s, 6))
    GIVE(arc_spring_value, {0.25, 0.5, 0.75, 1})
    GIVE(arc_tuning, one_of(s, 5))
    GIVE(arc_joint_end, {.position = V2(is(what->name, "a") ? 2 : 0, 0), V2(0, 1), 1})
    GIVE(arc_key, {place / 8, place, 1, -1})
    GIVE(arc_playback, one_of(s, 3))
    GIVE(arc_clock, good_clock())
    GIVE(arc_shake, good_shake(s))
    GIVE(arc_shaker, good_shaker(s))
    GIVE(arc_text_effect, good_effect(s, index))
    GIVE(arc_text_layout, good_text_layout(s))
    GIVE(arc_text_unit, one_of(s, 3))
    GIVE_DEFAULTS(arc_dialogue_options)
    GIVE_DEFAULTS(arc_spring_batch)
    GIVE_DEFAULTS(arc_joint)
    GIVE_DEFAULTS(arc_clock_options)
    GIVE_DEFAULTS(arc_slow_motion)
    return false;
}

static arc_collider good_collider(const stage *s, uint32_t index) {
    DEFAULTS(arc_collider, collider);
    collider.shape = (arc_shape)((s->variant + index) % (s->dimensions + 3));
    collider.group = index;
    collider.scenery = s->variant % 2;
    collider.material = collider.one_way = s->variant / 4;
    collider.position = V2(1, 0.25f);
    collider.geometry = s->geometry;
    return collider;
}

static arc_geometry good_geometry(const stage *s) {
    static const arc_geometry_type types[VARIANTS] = {
        ARC_GEOMETRY_MESH,  ARC_GEOMETRY_POLYGON, ARC_GEOMETRY_HEIGHTFIELD,
        ARC_GEOMETRY_TILES, ARC_GEOMETRY_MESH,    ARC_GEOMETRY_LOOP};
    DEFAULTS(arc_geometry, geometry);
    geometry.type = types[s->variant];
    geometry.point_count = 3;
    geometry.triangle_count = 1;
    geometry.columns = geometry.rows = 2;
    return geometry;
}

static arc_splash good_splash(const stage *s) {
    DEFAULTS(arc_splash, splash);
    splash.centre = V2(0, 2);
    splash.radius = 5;
    splash.blocking_layers = s->variant % 3;
    return splash;
}

static arc_kind good_kind(const stage *s) {
    arc_kind kind = kind_that(1 + one_of(s, 6), 0.05f);
    kind.friction = 0.25f;
    kind.inertia = s->has_air ? 0.4f : 0;
    return kind;
}

static arc_steering good_steering(const stage *s) {
    DEFAULTS(arc_steering, steering);
    steering.acceleration = steering.turn_rate = steering.homing_rate = s->variant % 3 ? 1 : 0;
    steering.target = ARC_TARGET_POINT;
    return steering;
}

static arc_settings good_settings(const stage *s) {
    DEFAULTS(arc_settings, settings);
    settings.own = s->variant % 3 ? 0xf : 0;
    if (s->has_air && !is(s->function, "arc_world_set")) {
        settings.own |= ARC_OWN_SPIN;
        settings.spin.z = 5;
    }
    settings.target = ARC_TARGET_POINT;
    settings.phase = is_left_unlinked(s, "wave") || is(s->function, "arc_world_set") ? 0 : 1;
    return settings;
}

static arc_area good_area(void) {
    DEFAULTS(arc_area, area);
    area.radius = 3;
    return area;
}

static arc_prediction good_prediction(const stage *s) {
    DEFAULTS(arc_prediction, prediction);
    prediction.steps = 8;
    prediction.event_capacity = s->weapon ? 128 : 16;
    prediction.child_capacity = s->weapon ? 16 : 0;
    prediction.launch = (arc_launch){V2(1.5f, 0.5f), V2(20, 0), 0};
    return prediction;
}

static arc_volley good_volley(const stage *s) {
    DEFAULTS(arc_volley, volley);
    volley.levels[0] = (arc_volley_level){s->variant % 2 ? ARC_VOLLEY_FAN : ARC_VOLLEY_CONE, 2, 1};
    volley.levels[1] = (arc_volley_level){s->variant < 3 ? ARC_VOLLEY_RING : ARC_VOLLEY_LINE, 2, 1};
    volley.levels[3] = (arc_volley_level){ARC_VOLLEY_STACK, 2, 1};
    return volley;
}

static arc_emitter_options good_gun(const stage *s) {
    DEFAULTS(arc_emitter_options, options);
    options.aim = one_of(s, 3);
    options.position = V2(0, 1);
    options.target = V2(0.05f, 1);
    options.inherit = s->variant % 2 ? 0.5f : 0;
    return options;
}

static arc_pattern_options good_script(void) {
    DEFAULTS(arc_pattern_options, options);
    options.position = V2(0, 4);
    options.kind_count = 1;
    return options;
}

static bool needs_a_gun(const stage *s) {
    return s->weapon || is_among(s->function, " arc_world_fire_emitter arc_world_set_emitter "
                                              "arc_world_read_emitter_options ");
}

static arc_id good_id(const stage *s, const char *name, uint32_t index) {
    if (is_among(s->function, " arc_world_turn_pattern arc_world_pause_pattern ")) {
        return s->emitters[1];
    }
    if (strstr(s->function, "_emitter")) {
        return s->emitters[needs_a_gun(s) ? 0 : s->variant / 2 % 2];
    }
    if (strstr(s->function, "arc_world_")) {
        return s->shots[index % BATCH];
    }
    if (is(name, "name")) {
        return s->spare_geometry;
    }
    return is(name, "collider") ? s->terrain : s->colliders[(s->variant + index) % BATCH];
}

static bool write_world_sample(const stage *s, const variable *what, uint32_t index, void *to) {
    const float place = (float)index;
    GIVE(arc_id, good_id(s, what->name, index))
    GIVE(arc_collider, good_collider(s, index))
    GIVE(arc_geometry, good_geometry(s))
    GIVE(arc_material, material_of(100, (float)one_of(s, 2)))
    GIVE(arc_splash, good_splash(s))
    GIVE(arc_tile, {index % 2, index / 2 % 2, 0})
    GIVE(arc_move, {s->colliders[index % BATCH], V2(1, place / 8), turn_about_z(1), s->variant % 4})
    GIVE(arc_segment, {V2(0, 4), V2(2 * place - 4, -1), s->variant < 3 ? 0 : 0.1f, ARC_ALL_LAYERS})
    GIVE(arc_world_options, stage_world_options(s))
    GIVE(arc_kind, s->weapon ? good_weapon(s) : good_kind(s))
    GIVE(arc_steering, s->weapon ? good_guidance(s) : good_steering(s))
    GIVE(arc_settings, good_settings(s))
    GIVE(arc_launch, {V2(1.5f, 0.5f + place), V2(20, -1), index})
    GIVE(arc_area, good_area())
    GIVE(arc_prediction, good_prediction(s))
    GIVE(arc_host_hit, {1, 0.5f, V2(0, 1), 0, 0})
    GIVE(arc_volley, good_volley(s))
    GIVE(arc_emitter_options, good_gun(s))
    GIVE(arc_pattern_options, good_script())
    GIVE(arc_replica_mode, one_of(s, 2))
    GIVE(arc_stop_mode, one_of(s, 3))
    GIVE_DEFAULTS(arc_scene_options)
    return false;
}

static double good_real(const stage *s, const char *name) {
    if (is(name, "speed") || (is(name, "value") && one_of(s, 4) == ARC_AIM_SPEED)) {
        return 20;
    }
    if (is(name, "second") && one_of(s, 5) == ARC_TUNE_EASE) {
        return 0;
    }
    return is_among(name, " dt tolerance ") ? 0.02 : 0.5;
}

static uint32_t good_whole(const stage *s, const char *name, uint32_t index) {
    if (strstr(s->function, "_heights") && is_among(name, " columns count ")) {
        return 2;
    }
    if (is_among(name, " count line_count leg_count path_count effect_count ")) {
        return is(s->function, "arc_world_answer") ? s->casts : BATCH;
    }
    if (is_among(name, " capacity vertex_count ")) {
        return is_among(s->function,
                        " arc_world_save arc_world_save_changes arc_world_write_replicas ")
                   ? 16384
                   : 120;
    }
    if (is(name, "dimensions")) {
        return s->dimensions;
    }
    const bool is_material = is(name, "number") && strstr(s->function, "_material");
    return is_material || is_among(name, " id channels steps max_bounces ") ? 1 : index;
}

static arc_vec3 good_vector(const char *name, float place) {
    if (is_among(name, " up normal ")) {
        return V2(0, 1);
    }
    return is(name, "to") ? V2(6, 2) : V2(1 + place, 5 - place * place / 2);
}

bool write_sample(stage *s, const variable *what, uint32_t index, void *to) {
    GIVE(float, (float)good_real(s, what->name))
    GIVE(double, good_real(s, what->name))
    GIVE(uint8_t, (uint8_t)(index % 3))
    GIVE(uint32_t, good_whole(s, what->name, index))
    GIVE(uint64_t, index)
    GIVE(arc_vec3, good_vector(what->name, (float)index))
    GIVE(arc_quat, turn_about_z(1))
    GIVE(arc_isa, s->variant % 3 ? ARC_ISA_BEST : ARC_ISA_SCALAR)
    GIVE(arc_integrator, one_of(s, ARC_INTEGRATOR_COUNT))
    return write_flight_sample(s, what, (float)index, to) ||
           write_feel_sample(s, what, index, to) || write_world_sample(s, what, index, to) ||
           write_weapon_sample(s, what, index, to);
}
