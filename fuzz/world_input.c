#include "world_input.h"

#include <float.h>
#include <math.h>
#include <string.h>

uint64_t take_bytes(input *in, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count && in->left; i++, in->left--) {
        value |= (uint64_t)*in->bytes++ << 8 * i;
    }
    return value;
}

uint32_t take_below(input *in, uint32_t limit) { return (uint32_t)take_bytes(in, 1) % limit; }

static float take_any_number(input *in, bool is_size) {
    static const float edges[] = {1e9f,  -1e9f, 9e8f,   1e6f,   -1e6f,   1e3f,         -1e3f, 100,
                                  1e-3f, 1e-6f, 1e-12f, 1e-30f, FLT_MIN, FLT_TRUE_MIN, -0.0f, NAN};
    const uint32_t choice = take_below(in, 256);
    if (choice < 232 || in->tame) {
        const float small = (float)(choice % 128) / 8;
        const float either_sign = small < 8 ? small : small - 16;
        return is_size ? small / 8 : either_sign;
    }
    if (choice < 248) {
        return edges[choice - 232];
    }
    const uint32_t bits = (uint32_t)take_bytes(in, 4);
    float any;
    memcpy(&any, &bits, sizeof any);
    return any;
}

float take_number(input *in) { return take_any_number(in, false); }
float take_size(input *in) { return take_any_number(in, true); }

arc_vec3 take_vector(input *in) {
    arc_vec3 v;
    v.x = take_number(in);
    v.y = take_number(in);
    v.z = take_number(in);
    return v;
}

arc_quat take_rotation(input *in, uint32_t dimensions) {
    const uint32_t choice = take_below(in, 16);
    if (choice < 8) {
        return (arc_quat){0, 0, 0, 1};
    }
    const arc_vec3 axis = take_vector(in);
    const float w = take_number(in);
    return dimensions == 3 || choice == 15 ? (arc_quat){axis.x, axis.y, axis.z, w}
                                           : (arc_quat){0, 0, axis.z, w};
}

double take_step(input *in) {
    const uint32_t choice = take_below(in, 8);
    return choice < 5 ? (choice + 1) / 60.0 : take_size(in);
}

static void take_steering(input *in, arc_id target, arc_steering *steering) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_steering_init(steering, sizeof *steering);
    MAYBE(steering->acceleration, take_number(in));
    MAYBE(steering->min_speed, take_size(in));
    MAYBE(steering->max_speed, 8 * take_size(in));
    MAYBE(steering->turn_rate, take_number(in));
    MAYBE(steering->turn_axis, take_vector(in));
    MAYBE(steering->homing_rate, take_size(in));
    MAYBE(steering->target_point, take_vector(in));
    steering->target = given & 2 ? ARC_TARGET_POINT : target;
}

const arc_air *take_air(input *in, air_parts *parts) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_air *air = &parts->air;
    arc_air_init(air, sizeof *air);
    air->air_drag = take_size(in) / 8;
    air->radius = 0.1f;
    air->points = parts->points;
    parts->points[0] = (arc_drag_point){0, 1};
    parts->points[1] = (arc_drag_point){0.02f, take_size(in)};
    MAYBE(air->table, (arc_drag_table)take_below(in, 3));
    MAYBE(air->point_count, air->table ? 0 : 2);
    MAYBE(air->speed_of_sound, 1 + take_size(in));
    MAYBE(air->spin, take_vector(in));
    MAYBE(air->lift, take_size(in) / 8);
    MAYBE(air->saturation, take_size(in));
    MAYBE(air->spin_drag, take_size(in));
    MAYBE(air->spin_decay, take_size(in));
    return air;
}

static void take_field(input *in, arc_field *field) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_field_init(field, sizeof *field);
    field->centre = take_vector(in);
    field->radius = 0.5f + take_size(in);
    MAYBE(field->priority, 1);
    MAYBE(field->half_extents.x, 4 * take_size(in));
    MAYBE(field->rotation, take_rotation(in, 3));
    MAYBE(field->replaces, take_below(in, 16));
    MAYBE(field->gravity, take_vector(in));
    MAYBE(field->wind, take_vector(in));
    MAYBE(field->drag, take_size(in));
    MAYBE(field->density, take_size(in));
    MAYBE(field->time_scale, take_size(in));
    MAYBE(field->attraction, take_number(in));
    MAYBE(field->falloff, ARC_FALLOFF_INVERSE_SQUARE);
    MAYBE(field->core_radius, take_size(in));
}

uint32_t take_fields(input *in, air_parts *parts) {
    const uint32_t count = take_below(in, 3);
    for (uint32_t i = 0; i < count; i++) {
        take_field(in, &parts->fields[i]);
    }
    return count;
}

arc_kind take_kind(input *in, arc_id target, kind_parts *parts) {
    arc_motion *motion = &parts->motion;
    arc_steering *steering = &parts->steering;
    uint64_t given = take_bytes(in, 3) << 1;
    arc_kind kind;
    arc_kind_init(&kind, sizeof kind);
    arc_motion_init(motion, sizeof *motion);
    take_steering(in, target, steering);
    kind.motion = motion;
    for (int layer = 0; layer < 3; layer++) {
        kind.responses[layer] = (arc_response)((take_below(in, 7) + ARC_RESPONSE_BOUNCE) % 7);
    }
    MAYBE(kind.steering, steering);
    MAYBE(kind.radius, take_size(in));
    MAYBE(kind.lifetime, 4 * (double)take_size(in));
    MAYBE(kind.restitution, take_size(in) / 2);
    MAYBE(kind.friction, take_size(in));
    MAYBE(kind.rest_speed, take_size(in));
    MAYBE(kind.max_bounces, take_below(in, 8));
    MAYBE(kind.max_pierces, take_below(in, 8));
    MAYBE(kind.repeat, ARC_ONCE_PER_LIFE);
    MAYBE(kind.squeeze, ARC_SQUEEZE_PASSES);
    MAYBE(kind.time_scale, take_size(in));
    MAYBE(motion->gravity, take_vector(in));
    MAYBE(motion->drag, take_size(in));
    MAYBE(motion->wind, take_vector(in));
    MAYBE(kind.power, take_size(in));
    MAYBE(kind.ignoring, ARC_IGNORE_UNTIL_CLEAR);
    MAYBE(kind.range, 16 * take_size(in));
    MAYBE(kind.measures, 1);
    MAYBE(kind.muted, (uint32_t)take_bytes(in, 2));
    MAYBE(motion->air, take_air(in, &parts->air));
    MAYBE(motion->field_count, take_fields(in, &parts->air));
    MAYBE(kind.inertia, take_size(in) / 2);
    MAYBE(kind.rolling_resistance, kind.inertia > 0 ? take_size(in) / 8 : 0);
    motion->fields = parts->air.fields;
    return kind;
}

arc_settings take_settings(input *in, arc_id target) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_settings settings;
    arc_settings_init(&settings, sizeof settings);
    MAYBE(settings.own, take_below(in, 33));
    MAYBE(settings.ignore, take_below(in, 2) ? target : 1);
    MAYBE(settings.age, take_step(in));
    MAYBE(settings.lifetime, 4 * (double)take_size(in));
    MAYBE(settings.radius, take_size(in));
    MAYBE(settings.time_scale, take_size(in));
    MAYBE(settings.target_point, take_vector(in));
    MAYBE(settings.muzzle, take_vector(in));
    MAYBE(settings.lag, take_below(in, 2) ? take_step(in) : 0);
    MAYBE(settings.spin, take_vector(in));
    settings.target = given & 2 ? ARC_TARGET_POINT : target;
    settings.phase = (given >> 2 & 7) == 7 ? take_number(in) : 0; // most kinds refuse one
    return settings;
}

arc_collider take_collider(input *in, uint32_t dimensions, arc_id geometry) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_collider collider;
    arc_collider_init(&collider, sizeof collider);
    collider.shape = (arc_shape)take_below(in, 6);
    collider.geometry = geometry;
    collider.position = take_vector(in);
    collider.rotation = take_rotation(in, dimensions);
    MAYBE(collider.layer, take_below(in, 3));
    MAYBE(collider.radius, take_size(in));
    MAYBE(collider.half_extents.x, 4 * take_size(in));
    MAYBE(collider.half_extents.y, take_size(in));
    MAYBE(collider.half_extents.z, 4 * take_size(in));
    MAYBE(collider.a, take_vector(in));
    MAYBE(collider.b, take_vector(in));
    MAYBE(collider.normal, take_vector(in));
    MAYBE(collider.group, take_below(in, 3));
    MAYBE(collider.material, take_below(in, 3));
    MAYBE(collider.one_way, 1);
    MAYBE(collider.layer, ARC_NO_LAYER);
    MAYBE(collider.scenery, 1);
    return collider;
}

arc_material take_material(input *in) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_material material;
    arc_material_init(&material, sizeof material);
    material.strength = 16 * take_size(in);
    MAYBE(material.restitution, take_size(in) / 2);
    MAYBE(material.friction, take_size(in));
    MAYBE(material.ricochet_angle, take_size(in) / 2);
    MAYBE(material.strength, ARC_IMPENETRABLE);
    MAYBE(material.density, take_size(in));
    MAYBE(material.thickness, take_size(in));
    MAYBE(material.scatter, take_size(in) / 4);
    return material;
}

arc_area take_area(input *in) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_area area;
    arc_area_init(&area, sizeof area);
    area.centre = take_vector(in);
    area.radius = take_size(in);
    MAYBE(area.kind, take_below(in, 4));
    MAYBE(area.half_extents.x, take_size(in));
    MAYBE(area.half_extents.z, take_size(in));
    return area;
}
