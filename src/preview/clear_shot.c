#include "preview/clear_shot.h"

#include "base/fault.h"
#include "base/float_mode.h"
#include "base/linked_options.h"
#include "collision/scene.h"
#include "preview/scene_search.h"

// A shot that comes in low meets the ground a little before a target that stands on it, by its
// rounding over the tangent. This share of the distance is allowed for that.
#define ARRIVAL_SLACK 1e-4

static const arc_clear_shot default_clear_shot = {
    .size = sizeof(arc_clear_shot), .speed = 10, .other_speeds = 8, .layers = ARC_ALL_LAYERS};

arc_status arc_clear_shot_init(arc_clear_shot *search, uint32_t size) {
    return arc_options_init(search, size, &default_clear_shot);
}

static arc_fault fault_of_clear_shot(const void *given) {
    const arc_clear_shot *options = given;
    ARC_TRY_FIELD(speed, arc_check_not_negative(options->speed, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(max_speed, arc_check_not_negative(options->max_speed, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(min_speed, arc_check_range(options->min_speed, 0, options->max_speed));
    ARC_TRY_FIELD(radius, arc_check_not_negative(options->radius, ARC_NEGATIVE_RADIUS));
    ARC_TRY_FIELD(margin, arc_check_not_negative(options->margin, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(other_speeds, options->other_speeds <= ARC_MAX_OTHER_SPEEDS, ARC_TOO_LARGE);
    return ARC_NO_FAULT;
}

const char *arc_clear_shot_bad_field(const arc_clear_shot *options) {
    return arc_find_fault(options, &default_clear_shot, 0, fault_of_clear_shot).field;
}

static arc_status read_clear_shot(const arc_clear_shot *given, arc_clear_shot *options) {
    ARC_TRY(arc_options_read(options, given, &default_clear_shot));
    return fault_of_clear_shot(options).status;
}

// What is aimed with. Unlike the job, it holds the caller's pointers.
typedef struct clear_aim {
    arc_aim aim;
    const arc_motion *motion;
} clear_aim;

// Whether aiming refused the request itself, so that no other speed would do.
static bool ends_search(arc_status status) {
    return status != ARC_OK && status != ARC_OUT_OF_REACH && status != ARC_OUTSIDE_LIMITS;
}

// Lists the low and the high shot of a speed. Until some speed has one, the job keeps the refusal.
static arc_status add_candidates(arc_clear_job *job, clear_aim *with, float speed) {
    for (arc_aim_choice choice = ARC_AIM_LOW; choice <= ARC_AIM_HIGH; choice++) {
        arc_shot shot = {0};
        with->aim.choice = choice;
        const arc_status status = arc_aim_with_speed(&with->aim, with->motion, speed, &shot);
        if (status != ARC_OK) {
            if (job->count == 0) {
                job->status = status;
                job->clearance.shot = shot;
            }
            return ends_search(status) ? status : ARC_OK;
        }
        if (choice == ARC_AIM_LOW || shot.time != job->candidates[job->count - 1].shot.time) {
            job->candidates[job->count++] = (arc_candidate){shot, choice};
        }
    }
    return ARC_OK;
}

// Speeds too low to reach would be wasted, so the spread starts from the least that does.
static arc_status add_other_speeds(arc_clear_job *job, clear_aim *with) {
    const arc_clear_shot *options = &job->options;
    const double most = options->max_speed;
    if (most == 0 || options->other_speeds == 0) {
        return ARC_OK;
    }
    arc_shot slowest = {0};
    const arc_status status =
        arc_aim_with_speed(&with->aim, with->motion, options->min_speed, &slowest);
    ARC_TRY(ends_search(status) ? status : ARC_OK);
    const double least = arc_clamp(slowest.least_speed, options->min_speed, most);

    uint32_t left = least < most ? options->other_speeds : 1;
    const double gap = (most - least) / arc_max(left - 1, 1);
    float speeds[ARC_MAX_OTHER_SPEEDS];
    for (uint32_t i = 0; i < left; i++) {
        speeds[i] = (float)(most - gap * i);
    }
    while (left > 0) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < left; i++) {
            if (arc_abs(speeds[i] - options->speed) < arc_abs(speeds[nearest] - options->speed)) {
                nearest = i;
            }
        }
        if (speeds[nearest] != options->speed) {
            ARC_TRY(add_candidates(job, with, speeds[nearest]));
        }
        speeds[nearest] = speeds[--left];
    }
    return ARC_OK;
}

static arc_status open_clear_job(const arc_aim *aim, const arc_clear_shot *search,
                                 uint32_t dimensions, clear_aim *with, arc_clear_job *job,
                                 arc_tracer *tracer) {
    if (!with->motion) {
        return ARC_NULL_POINTER;
    }
    arc_aim defaults;
    ARC_TRY(arc_aim_init(&defaults, sizeof defaults));
    ARC_TRY(arc_linked_options_read(&with->aim, aim, &defaults, offsetof(arc_aim, waypoints)));
    ARC_TRY(read_clear_shot(search, &job->options));
    ARC_TRY(arc_trace_rules_for_first_hit(with->motion, dimensions, &tracer->rules));
    tracer->rules.radius = job->options.radius;
    tracer->rules.layers = job->options.layers;
    tracer->rules.ignore = job->options.ignore;
    job->from = with->aim.from;
    job->count = job->tried = 0;
    job->clearance = (arc_clearance){0};
    return add_candidates(job, with, job->options.speed);
}

static bool launch_next_candidate(const arc_clear_job *job, arc_tracer *tracer) {
    tracer->phase = ARC_TRACER_DONE;
    if (job->tried < job->count) {
        const arc_shot *shot = &job->candidates[job->tried].shot;
        tracer->rules.time = shot->time;
        arc_tracer_launch(tracer, (arc_state){dv_widen(job->from), dv_widen(shot->velocity)});
    }
    return tracer->phase != ARC_TRACER_DONE;
}

arc_status arc_clear_begin(const arc_aim *aim, const arc_motion *motion,
                           const arc_clear_shot *search, arc_clear_job *job, arc_tracer *tracer) {
    clear_aim with = {.motion = motion};
    ARC_TRY(open_clear_job(aim, search, 3, &with, job, tracer));
    ARC_TRY(add_other_speeds(job, &with));
    launch_next_candidate(job, tracer);
    return ARC_OK;
}

static bool gets_through(const arc_clear_job *job, const arc_shot *shot, const arc_tracer *tracer) {
    const arc_leg *leg = &tracer->leg.last;
    if (leg->end != ARC_LEG_HIT || leg->collider == job->options.target) {
        return true;
    }
    const dvec target = dv_widen(arc_flatten(shot->position, tracer->rules.dimensions));
    const double slack =
        ARRIVAL_SLACK *
        dv_length(dv_sub(target, dv_widen(arc_flatten(job->from, tracer->rules.dimensions))));
    return dv_length(dv_sub(dv_widen(leg->point), target)) <=
           (double)job->options.radius + (double)job->options.margin + slack;
}

bool arc_clear_go_on(arc_clear_job *job, arc_tracer *tracer) {
    const arc_candidate *candidate = &job->candidates[job->tried++];
    const bool ends = tracer->too_long || gets_through(job, &candidate->shot, tracer);
    if (ends || job->tried == 1) {
        job->clearance = (arc_clearance){
            .shot = candidate->shot, .leg = tracer->leg.last, .choice = candidate->choice};
    }
    job->clearance.tried = job->tried;
    job->status = ends ? arc_tracer_status(tracer, UINT32_MAX) : ARC_BLOCKED;
    return !ends && launch_next_candidate(job, tracer);
}

static void try_candidates_in_scene(arc_clear_job *job, arc_tracer *tracer) {
    for (bool launched = launch_next_candidate(job, tracer); launched;) {
        arc_tracer_search(tracer, (arc_leg_buffer){0});
        launched = arc_clear_go_on(job, tracer);
    }
}

ARC_OUT_OF_LINE arc_status clear_shot_in_scene(const arc_scene *scene, const arc_aim *aim,
                                               const arc_motion *motion,
                                               const arc_clear_shot *search,
                                               arc_clearance *clearance) {
    if (!scene || !clearance) {
        return ARC_NULL_POINTER;
    }
    clear_aim with = {.motion = motion};
    arc_clear_job job;
    arc_tracer tracer;
    tracer.scene = scene;
    ARC_TRY(open_clear_job(aim, search, scene->dimensions, &with, &job, &tracer));
    try_candidates_in_scene(&job, &tracer);
    if (job.status != ARC_OK && job.status != ARC_TRACE_TOO_LONG) {
        ARC_TRY(add_other_speeds(&job, &with));
        try_candidates_in_scene(&job, &tracer);
    }
    *clearance = job.clearance;
    return job.status;
}

arc_status arc_clear_shot_scene(const arc_scene *scene, const arc_aim *aim,
                                const arc_motion *motion, const arc_clear_shot *search,
                                arc_clearance *clearance) {
    ARC_RETURN_IN_DEFAULT_MODE(clear_shot_in_scene(scene, aim, motion, search, clearance));
}
