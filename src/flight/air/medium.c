#include "flight/air/medium.h"

#include "flight/air/options.h"

void arc_air_model_of(const arc_motion *motion, uint32_t dimensions, arc_air_model *model) {
    const arc_air air = arc_air_of(motion, dimensions);
    *model =
        (arc_air_model){.open = {.gravity = dv_widen(arc_flatten(motion->gravity, dimensions)),
                                 .wind = dv_widen(arc_flatten(motion->wind, dimensions)),
                                 .drag = motion->drag,
                                 .air_drag = air.air_drag,
                                 .spin_drag = (double)air.spin_drag * (double)air.radius,
                                 .lift = air.lift,
                                 .saturation = (double)air.saturation * (double)air.radius,
                                 .spin_decay = air.spin_decay,
                                 .time_scale = 1,
                                 .mach_per_speed = 1 / (double)air.speed_of_sound,
                                 .table = arc_drag_rows_of(&air)},
                        .spin = dv_widen(air.spin),
                        .fields = motion->fields,
                        .field_count = motion->field_count,
                        .dimensions = dimensions,
                        .table = air.table,
                        .is_integrated = air.air_drag > 0 || air.spin_drag > 0 || air.lift > 0 ||
                                         air.spin_decay > 0 || motion->field_count > 0};
}

arc_field_gap arc_gap_to_field(const arc_field *field, dvec point) {
    const bool turns = field->rotation.x != 0 || field->rotation.y != 0 || field->rotation.z != 0;
    const dquat rotation = turns ? dq_widen(field->rotation) : (dquat){dv_zero(), 1};
    const dvec offset = dv_sub(point, dv_widen(field->centre));
    const dvec local = turns ? dq_rotate(dq_inverse(rotation), offset) : offset;
    const dvec half = dv_widen(field->half_extents);
    const dvec beyond = dv_sub(local, dv_max(dv_min(local, half), dv_scale(half, -1)));
    const double outside = dv_length(beyond);
    const dvec depths = dv_sub(half, dv_abs(local));
    const double depth = arc_min(arc_min(depths.x, depths.y), depths.z);
    dvec normal = {0, 0, local.z < 0 ? -1 : 1};
    if (outside > 0) {
        normal = dv_scale(beyond, 1 / outside);
    } else if (depth == depths.x) {
        normal = (dvec){local.x < 0 ? -1 : 1, 0, 0};
    } else if (depth == depths.y) {
        normal = (dvec){0, local.y < 0 ? -1 : 1, 0};
    }
    return (arc_field_gap){(outside > 0 ? outside : -depth) - (double)field->radius,
                           turns ? dq_rotate(rotation, normal) : normal};
}

// Returns the density, which was `density` before.
static double apply_field(const arc_field *field, double density, arc_local_medium *local) {
    arc_medium *medium = &local->forces;
    if (field->replaces & ARC_REPLACES_GRAVITY) {
        medium->gravity = dv_zero();
        medium->attractor_count = 0;
    }
    if (field->replaces & ARC_REPLACES_WIND) {
        medium->wind = dv_zero();
    }
    if (field->replaces & ARC_REPLACES_DRAG) {
        medium->drag = 0;
        density = 1;
    }
    if (field->replaces & ARC_REPLACES_TIME_SCALE) {
        medium->time_scale = 1;
    }
    medium->gravity = dv_add(medium->gravity, dv_widen(field->gravity));
    medium->wind = dv_add(medium->wind, dv_widen(field->wind));
    medium->drag += (double)field->drag;
    medium->time_scale =
        arc_min(medium->time_scale * (double)field->time_scale, ARC_MOST_FIELD_SCALE);
    if (field->attraction != 0) {
        local->room[medium->attractor_count++] =
            (arc_attractor){field->centre, field->attraction, field->core_radius, field->falloff};
    }
    return arc_min(density * (double)field->density, ARC_MAX_MAGNITUDE);
}

const arc_medium *arc_medium_at(const arc_air_model *model, dvec position,
                                arc_local_medium *local) {
    struct {
        int32_t priority;
        uint32_t index;
    } order[ARC_MAX_FIELDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->field_count; i++) {
        const arc_field field = arc_field_at(model->fields, i, model->dimensions);
        if (arc_gap_to_field(&field, position).distance < 0) {
            uint32_t hole = count++;
            for (; hole > 0 && order[hole - 1].priority > field.priority; hole--) {
                order[hole] = order[hole - 1];
            }
            order[hole].priority = field.priority;
            order[hole].index = i;
        }
    }
    if (count == 0) {
        return &model->open;
    }
    arc_medium *medium = &local->forces;
    *medium = model->open;
    medium->attractors = local->room;
    double density = 1;
    for (uint32_t i = 0; i < count; i++) {
        const arc_field field = arc_field_at(model->fields, order[i].index, model->dimensions);
        density = apply_field(&field, density, local);
        medium->within |= 1u << order[i].index;
    }
    medium->air_drag *= density;
    medium->spin_drag *= density;
    medium->lift *= density;
    medium->spin_decay *= density;
    return medium;
}

double arc_time_scale_of_fields(const arc_air_model *model, dvec position) {
    arc_local_medium local;
    return arc_medium_at(model, position, &local)->time_scale;
}
