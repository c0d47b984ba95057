#include "flight/air/options.h"

#include "base/linked_options.h"
#include "base/vector.h"

static const arc_air default_air = {.size = sizeof(arc_air), .speed_of_sound = 340.29f};

static const arc_field default_field = {.size = sizeof(arc_field),
                                        .rotation = {0, 0, 0, 1},
                                        .density = 1,
                                        .time_scale = 1,
                                        .core_radius = 0.1f};

arc_status arc_air_init(arc_air *air, uint32_t size) {
    return arc_options_init(air, size, &default_air);
}

arc_status arc_field_init(arc_field *field, uint32_t size) {
    return arc_options_init(field, size, &default_field);
}

static arc_status check_points(const arc_drag_point *points, uint32_t count) {
    if (count && !points) {
        return ARC_NULL_POINTER;
    }
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_check_not_negative(points[i].mach, ARC_NEGATIVE_VALUE));
        ARC_TRY(arc_check_not_negative(points[i].coefficient, ARC_NEGATIVE_VALUE));
        ARC_TRY(i == 0 || points[i - 1].mach < points[i].mach ? ARC_OK : ARC_NOT_SORTED);
    }
    return ARC_OK;
}

static arc_fault fault_of_air(const void *given) {
    const arc_air *air = given;
    ARC_TRY_FIELD(air_drag, arc_check_not_negative(air->air_drag, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(table, (uint32_t)air->table <= ARC_DRAG_G7, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(speed_of_sound, arc_check_range(air->speed_of_sound, FLT_MIN, ARC_MAX_MAGNITUDE));
    ARC_TRY_FIELD(spin, arc_check_vector(air->spin));
    ARC_TRY_FIELD(lift, arc_check_not_negative(air->lift, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(radius, arc_check_not_negative(air->radius, ARC_NEGATIVE_RADIUS));
    ARC_TRY_FIELD(saturation, arc_check_not_negative(air->saturation, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(spin_drag, arc_check_not_negative(air->spin_drag, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(radius, air->radius > 0 || (air->saturation == 0 && air->spin_drag == 0),
                      ARC_OUT_OF_RANGE);
    ARC_TRY_FIELD(spin_decay, arc_check_not_negative(air->spin_decay, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(point_count, air->point_count <= ARC_MAX_DRAG_POINTS, ARC_TOO_LARGE);
    ARC_REQUIRE_FIELD(point_count, air->table == ARC_DRAG_OWN || !air->point_count,
                      ARC_OUT_OF_RANGE);
    ARC_TRY_FIELD(points, check_points(air->points, air->point_count));
    return ARC_NO_FAULT;
}

static arc_fault fault_of_field(const void *given) {
    const arc_field *field = given;
    ARC_TRY_FIELD(centre, arc_check_vector(field->centre));
    ARC_TRY_FIELD(half_extents, arc_check_extents(field->half_extents));
    ARC_TRY_FIELD(radius, arc_check_not_negative(field->radius, ARC_NEGATIVE_RADIUS));
    ARC_REQUIRE_FIELD(radius,
                      field->radius > 0 || (field->half_extents.x > 0 && field->half_extents.y > 0),
                      ARC_OUT_OF_RANGE);
    ARC_TRY_FIELD(rotation, arc_check_rotation(field->rotation));
    ARC_REQUIRE_FIELD(replaces, field->replaces < 2 * ARC_REPLACES_TIME_SCALE, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(gravity, arc_check_vector(field->gravity));
    ARC_TRY_FIELD(wind, arc_check_vector(field->wind));
    ARC_TRY_FIELD(drag, arc_check_not_negative(field->drag, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(density, arc_check_not_negative(field->density, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(time_scale, arc_check_range(field->time_scale, 0, ARC_MOST_FIELD_SCALE));
    ARC_TRY_FIELD(attraction, arc_check_number(field->attraction));
    ARC_REQUIRE_FIELD(falloff, (uint32_t)field->falloff <= ARC_FALLOFF_INVERSE_SQUARE,
                      ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(core_radius, arc_check_range(field->core_radius, 1e-6f, ARC_MAX_MAGNITUDE));
    return ARC_NO_FAULT;
}

static arc_fault find_fault_of_air(const arc_air *air) {
    return arc_find_fault(air, &default_air, offsetof(arc_air, points), fault_of_air);
}

const char *arc_air_bad_field(const arc_air *options) { return find_fault_of_air(options).field; }

const char *arc_field_bad_field(const arc_field *options) {
    return arc_find_fault(options, &default_field, 0, fault_of_field).field;
}

// The array is spaced by its first item's size.
static const arc_field *given_field(const arc_field *fields, uint32_t index) {
    return (const void *)((const char *)fields + (size_t)index * fields->size);
}

arc_fault arc_fault_of_air_and_fields(const arc_motion *motion) {
    ARC_TRY_FIELDS(find_fault_of_air(motion->air));
    ARC_REQUIRE_FIELD(field_count, motion->field_count <= ARC_MAX_FIELDS, ARC_TOO_LARGE);
    ARC_REQUIRE_FIELD(fields, motion->fields || !motion->field_count, ARC_NULL_POINTER);
    for (uint32_t i = 0; i < motion->field_count; i++) {
        const arc_field *field = given_field(motion->fields, i);
        ARC_REQUIRE_FIELD(size, field->size == motion->fields->size, ARC_BAD_SIZE);
        ARC_TRY_FIELDS(arc_find_fault(field, &default_field, 0, fault_of_field));
    }
    ARC_REQUIRE_FIELD(integrator, motion->integrator == ARC_INTEGRATOR_EXACT, ARC_NEEDS_EXACT);
    return ARC_NO_FAULT;
}

arc_air arc_air_of(const arc_motion *motion, uint32_t dimensions) {
    arc_air air = default_air;
    (void)arc_options_read(&air, motion->air ? motion->air : &default_air, &default_air);
    air.spin = arc_flatten_spin(air.spin, dimensions);
    air.points = air.point_count ? air.points : NULL;
    air.reserved = 0;
    return air;
}

arc_field arc_field_at(const arc_field *fields, uint32_t index, uint32_t dimensions) {
    arc_field field = default_field;
    (void)arc_options_read(&field, given_field(fields, index), &default_field);
    if (dimensions == 2) {
        const bool turns = field.rotation.z != 0;
        field.centre.z = field.gravity.z = field.wind.z = 0;
        field.rotation = (arc_quat){0, 0, field.rotation.z, turns ? field.rotation.w : 1};
    }
    if (dimensions == 2 || (field.half_extents.z == 0 && field.radius == 0)) {
        field.half_extents.z = ARC_MAX_MAGNITUDE;
    }
    return field;
}
