// A path's pose is a function of its age and its curve alone. Nothing is integrated, so the frame
// rate cannot matter, even while it tracks a target.
#include "base/fault.h"
#include "base/float_mode.h"
#include "base/isa.h"
#include "base/ticks.h"
#include "flight/instances.h"
#include "flight/path_curve.h"

#define STEEPEST_ARROW (89.001 * ARC_PI / 180)
static const arc_path_options default_path_options = {
    .size = sizeof(arc_path_options),
    .duration = 1,
    .arrow = {.up = {0, 1, 0},
              .ratio = 0.5f,
              .angle = (float)(45 * ARC_PI / 180),
              .distance = 5,
              .max_angle = (float)(50 * ARC_PI / 180)},
    .speed = 5,
    .half_life = 0.1f};

arc_status arc_path_options_init(arc_path_options *options, uint32_t size) {
    return arc_options_init(options, size, &default_path_options);
}

static arc_fault fault_of_arrow(const arc_arrow *arrow) {
    ARC_TRY_FIELD(up, arc_check_direction(arrow->up));
    ARC_TRY_FIELD(ratio, arc_check_range(arrow->ratio, 0, 1));
    ARC_TRY_FIELD(angle, arc_check_range(arrow->angle, 0, STEEPEST_ARROW));
    ARC_TRY_FIELD(max_angle, arc_check_range(arrow->max_angle, 0, STEEPEST_ARROW));
    ARC_TRY_FIELD(distance, arc_check_not_negative(arrow->distance, ARC_NEGATIVE_VALUE));
    return ARC_NO_FAULT;
}

// The fields go by their names in the options.
static arc_fault fault_of_path(const arc_path *path) {
    ARC_REQUIRE_FIELD(shape, (uint32_t)path->shape <= ARC_PATH_CUBIC, ARC_UNKNOWN_OPTION);
    ARC_REQUIRE_FIELD(pacing, (uint32_t)path->pacing <= ARC_PACING_TIMED, ARC_UNKNOWN_OPTION);
    ARC_REQUIRE_FIELD(heading, (uint32_t)path->turning <= ARC_HEADING_TARGET, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(from, arc_check_vector(path->from));
    ARC_TRY_FIELD(to, arc_check_vector(path->to));
    ARC_TRY_FIELD(handles, arc_check_vector(path->handles[0]));
    ARC_TRY_FIELD(handles, arc_check_vector(path->handles[1]));
    ARC_TRY_FIELD(duration, arc_check_not_negative(path->duration, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(ease_in, arc_check_range(path->ease_in, 0, 1));
    ARC_TRY_FIELD(ease_out, arc_check_range(path->ease_out, 0, 1));
    ARC_TRY_FIELD(half_life, arc_check_not_negative(path->half_life, ARC_NEGATIVE_VALUE));
    return fault_of_arrow(&path->arrow);
}

static arc_status check_path(const arc_path *path) {
    ARC_TRY(fault_of_path(path).status);
    ARC_TRY(arc_check_range(arc_ticks_to_seconds(path->ticks), 0, path->duration + 1));
    return arc_check_range(arc_ticks_to_seconds(path->ticks_before), 0, path->duration + 1);
}

static arc_status check_paths(const arc_path *paths, uint32_t count) {
    if (count && !paths) {
        return ARC_NULL_POINTER;
    }
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(check_path(&paths[i]));
    }
    return ARC_OK;
}

static arc_vec3 arrow_handle(const arc_arrow *arrow, arc_vec3 from, arc_vec3 to) {
    const dvec up = dv_unit_or(dv_widen(arrow->up), dv_zero());
    const dvec chord = dv_sub(dv_widen(to), dv_widen(from));
    const double wanted =
        (double)arrow->angle * dv_length(chord) / arc_max(arrow->distance, 1e-100);
    double sine;
    double cosine;
    arc_sin_cos(arc_min(wanted, arrow->max_angle), &sine, &cosine);
    const dvec along = dv_scale(chord, arrow->ratio);
    const double rise = dv_length(dv_reject(along, up)) * sine / cosine;
    return dv_narrow(dv_add_scaled(dv_add(dv_widen(from), along), up, rise));
}

// The cubic from 0 to 1 whose slopes at the ends are 1 - ease_in and 1 - ease_out.
static double eased_progress(const arc_path *path, double progress) {
    const double left = 1 - progress;
    return progress +
           progress * left * ((double)path->ease_out * progress - (double)path->ease_in * left);
}

static double path_parameter(const arc_path *path, const arc_bezier *curve, double progress) {
    if (path->pacing == ARC_PACING_CLASSIC) {
        return progress;
    }
    const bool eased = path->pacing == ARC_PACING_TIMED;
    return arc_bezier_parameter(curve, path->lengths,
                                eased ? eased_progress(path, progress) : progress);
}

// The unit vector `share` of the angle from one unit vector to another.
static dvec turned_part_way(dvec from, dvec to, double share) {
    const dvec across = dv_reject(to, from);
    double sine;
    double cosine;
    arc_sin_cos(share * arc_atan2(dv_length(across), dv_dot(from, to)), &sine, &cosine);
    const dvec side = dv_largest(across) > 1e-9 ? across : dv_perpendicular(from);
    return dv_add_scaled(dv_scale(from, cosine), dv_unit_or(side, dv_zero()), sine);
}

typedef struct path_pose {
    arc_vec3 position, heading;
} path_pose;

static path_pose path_pose_at(const arc_path *path, double progress) {
    const arc_bezier curve = arc_bezier_of_path(path);
    const double u = path_parameter(path, &curve, progress);
    const double turn_start = (double)path->arrow.ratio / 2;
    dvec heading;
    if (path->turning == ARC_HEADING_TARGET && progress > turn_start) {
        const double half_lives =
            (progress - turn_start) * path->duration / arc_max(path->half_life, 1e-100);
        const dvec before = arc_bezier_tangent(&curve, path_parameter(path, &curve, turn_start));
        heading = turned_part_way(arc_bezier_towards_end(&curve, u), before,
                                  arc_exp(-0.6931471805599453 * half_lives));
    } else {
        heading = arc_bezier_tangent(&curve, u);
    }
    return (path_pose){dv_narrow(arc_bezier_point(&curve, u)), dv_narrow(heading)};
}

static double path_progress_at(const arc_path *path, double ticks) {
    const double last = (double)arc_ticks_from_seconds(path->duration);
    return ticks < last ? ticks / last : 1;
}

static void update_path_pose(arc_path *path) {
    const double progress = path_progress_at(path, (double)path->ticks);
    const path_pose pose = path_pose_at(path, progress);
    path->position = pose.position;
    path->heading = pose.heading;
    path->progress = (float)progress;
}

static arc_path path_of_options(const arc_path_options *options) {
    return (arc_path){.user = options->user,
                      .duration = options->duration,
                      .from = options->from,
                      .to = options->to,
                      .handles = {options->handles[0], options->handles[1]},
                      .arrow = options->arrow,
                      .shape = options->shape,
                      .pacing = options->pacing,
                      .turning = options->heading,
                      .ease_in = options->ease_in,
                      .ease_out = options->ease_out,
                      .half_life = options->half_life};
}

static arc_fault fault_of_path_options(const void *given) {
    const arc_path_options *options = given;
    const arc_path path = path_of_options(options);
    ARC_TRY_FIELDS(fault_of_path(&path));
    ARC_TRY_FIELD(speed, arc_check_not_negative(options->speed, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(speed, options->speed > 0 || options->pacing == ARC_PACING_TIMED,
                      ARC_OUT_OF_RANGE);
    return ARC_NO_FAULT;
}

const char *arc_path_options_bad_field(const arc_path_options *options) {
    return arc_find_fault(options, &default_path_options, 0, fault_of_path_options).field;
}

static arc_status find_path_duration(const arc_path_options *options, arc_path *path) {
    const arc_bezier curve = arc_bezier_of_path(path);
    const double length = arc_bezier_measure(&curve, path->lengths);
    if (path->pacing == ARC_PACING_TIMED) {
        path->duration = length > 0 ? options->duration : 0;
        return ARC_OK;
    }
    const double chord = dv_length(dv_sub(curve.points[3], curve.points[0]));
    path->duration = (path->pacing == ARC_PACING_CLASSIC ? chord : length) / (double)options->speed;
    return arc_check_number(path->duration);
}

ARC_OUT_OF_LINE arc_status start_path(const arc_path_options *given, arc_path *result) {
    if (!result) {
        return ARC_NULL_POINTER;
    }
    arc_path_options options;
    ARC_TRY(arc_options_read(&options, given, &default_path_options));
    ARC_TRY(fault_of_path_options(&options).status);
    arc_path path = path_of_options(&options);
    if (path.shape == ARC_PATH_ARROW) {
        path.handles[0] = arrow_handle(&path.arrow, path.from, path.to);
        ARC_TRY(arc_check_vector(path.handles[0]));
    }
    ARC_TRY(find_path_duration(&options, &path));
    update_path_pose(&path);
    *result = path;
    return ARC_OK;
}

arc_status arc_path_start(const arc_path_options *options, arc_path *path) {
    ARC_RETURN_IN_DEFAULT_MODE(start_path(options, path));
}

ARC_OUT_OF_LINE arc_status step_paths(arc_path *paths, uint32_t count, double dt,
                                      uint32_t *arrivals, uint32_t *arrival_count) {
    ARC_TRY(arc_check_not_negative(dt, ARC_NEGATIVE_STEP));
    ARC_TRY(check_paths(paths, count));
    uint32_t arrived = 0;
    for (uint32_t i = 0; i < count && dt > 0; i++) {
        arc_path *path = &paths[i];
        if (path->arrived) {
            continue;
        }
        const arc_ticks last = arc_ticks_from_seconds(path->duration);
        const arc_ticks next = path->ticks + arc_ticks_from_seconds(dt);
        path->ticks_before = path->ticks;
        path->ticks = next < last ? next : last;
        path->arrived = next >= last;
        update_path_pose(path);
        if (path->arrived && arrivals) {
            arrivals[arrived] = i;
        }
        arrived += path->arrived;
    }
    if (arrival_count) {
        *arrival_count = arrived;
    }
    return ARC_OK;
}

arc_status arc_path_step(arc_path *paths, uint32_t count, double dt, uint32_t *arrivals,
                         uint32_t *arrival_count) {
    ARC_RETURN_IN_DEFAULT_MODE(step_paths(paths, count, dt, arrivals, arrival_count));
}

static arc_vec3 within_limits(dvec point) {
    const double limit = ARC_MAX_MAGNITUDE;
    return dv_narrow(dv_min(dv_max(point, dv_splat(-limit)), dv_splat(limit)));
}

// Given handles take the shares of the move that shear the curve evenly along its parameter.
static void move_path_end(arc_path *path, arc_vec3 target) {
    const dvec move = dv_sub(dv_widen(target), dv_widen(path->to));
    path->to = target;
    if (path->shape == ARC_PATH_ARROW) {
        path->handles[0] = within_limits(dv_widen(arrow_handle(&path->arrow, path->from, target)));
    } else {
        const int degree = path->shape == ARC_PATH_CUBIC ? 3 : 2;
        for (int i = 1; i < degree; i++) {
            arc_vec3 *handle = &path->handles[i - 1];
            *handle = within_limits(dv_add_scaled(dv_widen(*handle), move, (double)i / degree));
        }
    }
    if (path->pacing != ARC_PACING_CLASSIC) {
        const arc_bezier curve = arc_bezier_of_path(path);
        arc_bezier_measure(&curve, path->lengths);
    }
    update_path_pose(path);
}

ARC_OUT_OF_LINE arc_status retarget_paths(arc_path *paths, const arc_vec3 *targets,
                                          uint32_t count) {
    if (count && !targets) {
        return ARC_NULL_POINTER;
    }
    ARC_TRY(check_paths(paths, count));
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_check_vector(targets[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!paths[i].arrived) {
            move_path_end(&paths[i], targets[i]);
        }
    }
    return ARC_OK;
}

arc_status arc_path_retarget(arc_path *paths, const arc_vec3 *targets, uint32_t count) {
    ARC_RETURN_IN_DEFAULT_MODE(retarget_paths(paths, targets, count));
}

ARC_OUT_OF_LINE arc_status sample_path(const arc_path *path, float progress, arc_vec3 *position,
                                       arc_vec3 *heading) {
    if (!position) {
        return ARC_NULL_POINTER;
    }
    ARC_TRY(check_paths(path, 1));
    ARC_TRY(arc_check_range(progress, 0, 1));
    const path_pose pose = path_pose_at(path, progress);
    *position = pose.position;
    if (heading) {
        *heading = pose.heading;
    }
    return ARC_OK;
}

arc_status arc_path_sample(const arc_path *path, float progress, arc_vec3 *position,
                           arc_vec3 *heading) {
    ARC_RETURN_IN_DEFAULT_MODE(sample_path(path, progress, position, heading));
}

ARC_OUT_OF_LINE arc_status measure_path(const arc_path *path, float *length) {
    if (!length) {
        return ARC_NULL_POINTER;
    }
    ARC_TRY(check_paths(path, 1));
    const arc_bezier curve = arc_bezier_of_path(path);
    float lengths[ARC_PATH_SPANS];
    *length = (float)arc_bezier_measure(&curve, lengths);
    return ARC_OK;
}

arc_status arc_path_length(const arc_path *path, float *length) {
    ARC_RETURN_IN_DEFAULT_MODE(measure_path(path, length));
}

static void add_path_instance(const arc_path *path, uint32_t index, double fraction,
                              arc_instance_batch *batch) {
    const double ticks =
        (double)path->ticks - (1 - fraction) * (double)(path->ticks - path->ticks_before);
    const path_pose pose = path_pose_at(path, path_progress_at(path, ticks));
    arc_place_instance(batch, batch->count, pose.position, pose.heading);
    batch->ages[batch->count] = (float)arc_ticks_to_seconds((arc_ticks)ticks);
    batch->ids[batch->count] = index;
    batch->users[batch->count++] = path->user;
}

ARC_OUT_OF_LINE arc_status write_path_instances(const arc_path *paths, uint32_t path_count,
                                                uint32_t dimensions, const arc_instances *given,
                                                char *buffer, uint32_t capacity, uint32_t *count) {
    if (!count || (capacity && !buffer)) {
        return ARC_NULL_POINTER;
    }
    if (dimensions != 2 && dimensions != 3) {
        return ARC_OUT_OF_RANGE;
    }
    arc_instances layout;
    ARC_TRY(arc_instances_read(given, &layout));
    ARC_TRY(check_paths(paths, path_count));
    uint32_t flying = 0;
    for (uint32_t i = 0; i < path_count; i++) {
        flying += !paths[i].arrived;
    }
    *count = flying;
    if (flying > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }
    arc_isa isa;
    ARC_TRY(arc_isa_choose(ARC_ISA_BEST, &isa));
    const transform_model model = arc_model_of_layout(&layout, dimensions);
    arc_instance_batch batch;
    for (uint32_t next = 0, written = 0; written < flying; written += batch.count) {
        for (batch.count = 0; next < path_count && batch.count < ARC_INSTANCE_BATCH; next++) {
            if (!paths[next].arrived) {
                add_path_instance(&paths[next], next, layout.fraction, &batch);
            }
        }
        arc_instances_write(&layout, &model, isa, &batch, buffer + (size_t)written * layout.stride);
    }
    return ARC_OK;
}

arc_status arc_path_write_instances(const arc_path *paths, uint32_t path_count, uint32_t dimensions,
                                    const arc_instances *layout, void *buffer, uint32_t capacity,
                                    uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(
        write_path_instances(paths, path_count, dimensions, layout, buffer, capacity, count));
}
