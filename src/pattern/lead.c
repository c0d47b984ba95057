// Aiming gives the heading for a shot that only coasts. One that speeds up or turns by itself has
// no closed form, so that heading is then corrected by the shooting method: a trial is flown until
// it is as far away as the target, and the launch is turned by the angle between the two.
#include "pattern/lead.h"

#include "arcshot/aim.h"
#include "flight/air/flight.h"
#include "flight/volley.h"
#include "world/step/steering.h"

#define MOST_TRIALS 24
#define CLOSE_ENOUGH 1e-4 // radians

// A trial's steps start as a game's do, and then grow with its age. They last for about ten
// minutes.
#define MOST_TRIAL_STEPS 256
#define SHORTEST_TRIAL_STEP (1.0 / 60)
#define STEPS_PER_AGE 32

// In each second of the kind's own time.
static dvec own_target_velocity(const arc_lead *lead) {
    return dv_scale(lead->target_velocity, 1 / arc_max(lead->rules->kind.time_scale, 1e-6));
}

static dvec coasting_heading(const arc_lead *lead, dvec direct) {
    arc_aim aim;
    arc_aim_init(&aim, sizeof aim);
    aim.from = arc_narrow_within_limits(lead->from);
    aim.to = arc_narrow_within_limits(lead->target);
    aim.target_velocity = arc_narrow_within_limits(own_target_velocity(lead));
    aim.shooter_velocity = dv_narrow(lead->inherited);
    arc_shot shot = {0};
    arc_aim_with_speed(&aim, &lead->rules->motion, lead->speed, &shot);
    const dvec velocity = dv_widen(shot.velocity);
    return dv_is_zero(velocity) ? direct : dv_unit_or(dv_sub(velocity, lead->inherited), direct);
}

static bool steers_by_itself(const arc_rules *rules) {
    const arc_weapon *weapon = arc_weapon_of(rules);
    return rules->steering.acceleration != 0 || rules->steering.turn_rate != 0 ||
           (weapon &&
            (weapon->tracks[ARC_TRACK_SPEED].count || weapon->tracks[ARC_TRACK_TURN].count));
}

typedef struct trial_shot {
    arc_air_state state;
    double age;
    float launch_speed; // for a speed track
} trial_shot;

static void steer_trial(const arc_step_context *context, trial_shot *shot, bool is_second,
                        double duration) {
    const arc_kinetics state = {arc_narrow_within_limits(shot->state.position),
                                arc_narrow_within_limits(shot->state.velocity)};
    const arc_half_step half = {.is_second = is_second, .age = shot->age, .duration = duration};
    shot->state.velocity = dv_widen(
        ARC_OF_WEAPON(context->rules, guides)
            ? arc_steer_guided(context, (arc_pool_slot){0}, &half, state, &shot->launch_speed)
            : arc_steer_one(&context->rules->steering, context->scene, 0, state.position, duration,
                            state));
}

// Returns how much of the kind's time that took, which a field may make more than the shot's own.
static double step_trial(const arc_step_context *context, trial_shot *shot) {
    const arc_rules *rules = context->rules;
    const double duration = arc_max(shot->age / STEPS_PER_AGE, SHORTEST_TRIAL_STEP);
    double scale = 1;
    steer_trial(context, shot, false, duration);
    if (arc_air_of_kind(rules)) {
        arc_local_medium local;
        const arc_medium *medium = arc_medium_at(rules->air, shot->state.position, &local);
        shot->state = arc_air_step(medium, &shot->state, duration).end;
        scale = arc_max(medium->time_scale, 1e-6);
    } else {
        const arc_curve flight =
            arc_forces_launch(&rules->contact.forces, shot->state.position, shot->state.velocity);
        const arc_curve end = arc_curve_after(&flight, duration);
        shot->state.position = end.position;
        shot->state.velocity = end.velocity;
    }
    steer_trial(context, shot, true, duration);
    shot->age += duration;
    return duration / scale;
}

// The shot and the target at one time, as seen from the muzzle.
typedef struct trial_result {
    dvec shot, target;
} trial_result;

ARC_INLINE double shortfall_of(const trial_result *result) {
    return dv_length(result->target) - dv_length(result->shot);
}

// It ends when the shot is as far away as the target, or else where it came nearest to that.
static trial_result fly_trial(const arc_lead *lead, const arc_step_context *context, dvec heading) {
    const arc_rules *rules = context->rules;
    trial_shot shot = {.state = {lead->from, dv_add_scaled(lead->inherited, heading, lead->speed),
                                 arc_air_of_kind(rules) ? rules->air->spin : dv_zero()}};
    trial_result before = {dv_zero(), dv_sub(lead->target, lead->from)};
    trial_result nearest = before;
    for (int step = 0; step < MOST_TRIAL_STEPS && shot.age < rules->kind.lifetime; step++) {
        const double time = step_trial(context, &shot);
        const trial_result after = {dv_sub(shot.state.position, lead->from),
                                    dv_add_scaled(before.target, own_target_velocity(lead), time)};
        const double shortfall = shortfall_of(&after);
        if (!(dv_dot(after.shot, after.shot) < 1e60)) { // too stiff for these steps
            break;
        }
        if (shortfall < 0) {
            const double share = shortfall_of(&before) / (shortfall_of(&before) - shortfall);
            return (trial_result){
                dv_add_scaled(before.shot, dv_sub(after.shot, before.shot), share),
                dv_add_scaled(before.target, dv_sub(after.target, before.target), share)};
        }
        nearest = shortfall < shortfall_of(&nearest) ? after : nearest;
        before = after;
    }
    return nearest;
}

// The axis times the angle of the turn from the shot to the target.
static dvec turn_to_target(const trial_result *result) {
    const dvec normal = dv_cross(result->shot, result->target);
    return dv_scale(dv_unit_or(normal, dv_zero()),
                    arc_atan2(dv_length(normal), dv_dot(result->shot, result->target)));
}

// A slow launch under gravity swings by more than it is turned, so the `gain` follows the secant.
static dvec steered_heading(const arc_lead *lead, dvec heading) {
    arc_rules unguided = *lead->rules;
    unguided.steering.homing_rate = 0;
    const arc_step_context context = {.scene = lead->scene, .rules = &unguided};
    trial_result result = fly_trial(lead, &context, heading);
    dvec error = turn_to_target(&result);
    double gain = 1;
    for (int trial = 1; trial < MOST_TRIALS && dv_length(error) > CLOSE_ENOUGH; trial++) {
        const double angle = dv_length(error);
        const dvec turned = dq_rotate(
            dq_about(dv_scale(error, 1 / angle), arc_min(gain * angle, ARC_PI / 2)), heading);
        result = fly_trial(lead, &context, turned);
        const dvec left = turn_to_target(&result);
        if (dv_length(left) < angle) {
            gain = arc_min(gain / arc_max(1 - dv_dot(left, error) / (angle * angle), 0.5), 8);
            heading = turned;
            error = left;
        } else {
            gain /= 2;
        }
    }
    return heading;
}

dvec arc_leading_heading(const arc_lead *lead, dvec direct) {
    const dvec heading = coasting_heading(lead, direct);
    return steers_by_itself(lead->rules) ? steered_heading(lead, heading) : heading;
}
