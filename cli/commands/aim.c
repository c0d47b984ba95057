// arcshot aim: every shot that hits a target.
#include <stdio.h>
#include <stdlib.h>

#include "air_flags.h"
#include "flight.h"
#include "output.h"

#define MOST_SHOTS_DRAWN 6

typedef struct aim_call {
    arc_aim aim;
    arc_motion motion;
    air_call air;
    arc_aim_mode mode;
    double value;
    bool with_z;
    output_options output;
} aim_call;

// With a count of 0, the first shot is the library's answer for a target out of reach.
typedef struct aim_result {
    arc_shot *shots;
    uint32_t count;
} aim_result;

static const char *const mode_flags[] = {[ARC_AIM_SPEED] = "--speed",
                                         [ARC_AIM_ANGLE] = "--angle",
                                         [ARC_AIM_TIME] = "--time",
                                         [ARC_AIM_APEX] = "--apex"};

static bool read_call(const command *self, char **arguments, aim_call *call, exit_status *status) {
    arc_aim_init(&call->aim, sizeof call->aim);
    arc_motion_init(&call->motion, sizeof call->motion);
    float radius = 0;
    flag_set flags = {
        .table = {
            {"--from", "V", read_vector, &call->aim.from, FLAG_OPTIONAL, "default the origin"},
            {"--to", "V", read_vector, &call->aim.to, FLAG_REQUIRED, "the target, at the launch"},
            {"--target-velocity", "V", read_vector, &call->aim.target_velocity, FLAG_OPTIONAL,
             "default none"},
            {"--target-acceleration", "V", read_vector, &call->aim.target_acceleration,
             FLAG_OPTIONAL, "default none"},
            {"--speed", "S", read_amount, &call->value, FLAG_ONE_OF, "launch at this speed"},
            {"--angle", "DEG", read_elevation, &call->value, FLAG_ONE_OF,
             "or at this elevation, -90 to 90"},
            {"--time", "T", read_amount, &call->value, FLAG_ONE_OF, "or arrive after T seconds"},
            {"--apex", "H", read_amount, &call->value, FLAG_ONE_OF, "or peak H above the start"},
            MOTION_FLAGS(call->motion),
            AIR_FLAGS(call->air),
            {"--radius", "R", read_float_amount, &radius, FLAG_OPTIONAL,
             "of the projectile, for the spin ratio"},
            ENGINE_FLAGS(call->motion),
            OUTPUT_FLAGS(call->output),
        }};
    if (!flags_parse(&flags, self, arguments, status) ||
        !link_air(&flags, self, &call->air, radius, &call->motion)) {
        return false;
    }
    if (radius > 0 && call->air.air.saturation == 0 && call->air.air.spin_drag == 0) {
        complain(self,
                 "--radius needs --saturation, --spin-drag or --ball, which use the spin ratio");
        return false;
    }
    for (size_t mode = 0; mode < COUNT_OF(mode_flags); mode++) {
        if (flag_was_given(&flags, mode_flags[mode])) {
            call->mode = (arc_aim_mode)mode;
        }
    }
    call->with_z = flags.saw_z;
    return true;
}

static const char *name_shot(const aim_call *call, const aim_result *result, uint32_t index) {
    if (result->count == 0) {
        return call->mode == ARC_AIM_SPEED ? "closest" : "gentlest";
    }
    if (result->count == 1) {
        return "only";
    }
    if (index == 0) {
        return "low";
    }
    return index + 1 == result->count ? "high" : "middle";
}

static uint32_t shots_to_show(const aim_result *result) {
    return result->count > 0 ? result->count : 1;
}

static void print_shot_json(const char *before, const arc_shot *shot) {
    fputs(before, stdout);
    json_vector("{\"velocity\": ", shot->velocity);
    json_double(", \"time\": ", shot->time);
    json_float(", \"speed\": ", shot->speed);
    json_float(", \"elevation\": ", (float)(shot->elevation / RADIANS_PER_DEGREE));
    json_vector(", \"position\": ", shot->position);
    json_float(", \"miss\": ", shot->miss);
    putchar('}');
}

static void print_json(const aim_result *result) {
    printf("{\"status\": \"%s\", \"shots\": [", result->count > 0 ? "ok" : "unreachable");
    for (uint32_t i = 0; i < result->count; i++) {
        print_shot_json(i == 0 ? "\n  " : ",\n  ", &result->shots[i]);
    }
    putchar(']');
    if (result->count == 0) {
        json_float(", \"least_speed\": ", result->shots[0].least_speed);
        print_shot_json(", \"closest\":\n  ", &result->shots[0]);
    }
    puts("}");
}

// Nudged up, so that the seven digits shown are enough to reach.
static double least_speed_shown(const aim_result *result) {
    return result->shots[0].least_speed * (1 + 5e-7);
}

static void print_table(const aim_call *call, const aim_result *result) {
    if (result->count == 0) {
        printf("Out of reach with this %s. The least speed that reaches is %.7g.\n\n",
               mode_flags[call->mode], least_speed_shown(result));
    }
    printf("%-8s %11s %11s %11s  %s\n", "shot", "time", "speed", "elevation", "velocity");
    for (uint32_t i = 0; i < shots_to_show(result); i++) {
        const arc_shot *shot = &result->shots[i];
        printf("%-8s %11g %11g %11.7g  %s\n", name_shot(call, result, i), shot->time, shot->speed,
               shot->elevation / RADIANS_PER_DEGREE,
               show_vector(shot->velocity, call->with_z).text);
    }
    if (result->shots[0].miss > 0) {
        printf("\nIt misses by %g, at %s.\n", result->shots[0].miss,
               show_vector(result->shots[0].position, call->with_z).text);
    }
}

static bool is_zero(arc_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static bool target_moves(const arc_aim *aim) {
    return !is_zero(aim->target_velocity) || !is_zero(aim->target_acceleration);
}

static void draw_target(plot *picture, const arc_aim *aim, double time) {
    arc_motion motion;
    arc_motion_init(&motion, sizeof motion);
    motion.gravity = aim->target_acceleration;
    plot_path *path = plot_add_path(picture);
    path->dashed = true;
    snprintf(path->label, sizeof path->label, "the target's way");
    draw_free_flight(path, &motion, aim->to, aim->target_velocity, time, 100);
}

static plot draw(const aim_call *call, const aim_result *result) {
    plot picture = {.three_d = call->with_z, .gravity = call->motion.gravity};
    snprintf(picture.title, sizeof picture.title, "Aiming from %s at %s",
             show_vector(call->aim.from, call->with_z).text,
             show_vector(call->aim.to, call->with_z).text);
    if (result->count == 0) {
        snprintf(picture.note, sizeof picture.note,
                 "Out of reach with this %s. The least speed that reaches is %.7g.",
                 mode_flags[call->mode], least_speed_shown(result));
    }
    double last_time = 0;
    for (uint32_t i = 0; i < shots_to_show(result) && i < MOST_SHOTS_DRAWN; i++) {
        const arc_shot *shot = &result->shots[i];
        plot_path *path = plot_add_path(&picture);
        path->dashed = result->count == 0;
        snprintf(path->label, sizeof path->label, "%s shot: speed %.4g at %.4g degrees, %.4g s",
                 name_shot(call, result, i), shot->speed, shot->elevation / RADIANS_PER_DEGREE,
                 shot->time);
        draw_free_flight(path, &call->motion, call->aim.from, shot->velocity, shot->time, 200);
        if (target_moves(&call->aim) && shot->miss == 0) {
            plot_add_mark(&picture, MARK_HIT, shot->position, 0);
        }
        last_time = shot->time;
    }
    if (target_moves(&call->aim)) {
        draw_target(&picture, &call->aim, last_time);
    }
    plot_add_mark(&picture, MARK_START, call->aim.from, 0);
    plot_add_mark(&picture, MARK_TARGET, call->aim.to, 0);
    if (result->shots[0].miss > 0) {
        plot_add_mark(&picture, MARK_END, result->shots[0].position, 0);
    }
    return picture;
}

// An engine's corners can give any number of shots, so the first call counts them.
static arc_status find_shots(const aim_call *call, aim_result *result) {
    uint32_t count = 0;
    arc_aim_all(&call->aim, &call->motion, call->mode, call->value, NULL, 0, &count);
    result->shots = calloc(count + 1, sizeof *result->shots);
    if (!result->shots) {
        return ARC_OUT_OF_MEMORY;
    }
    return arc_aim_all(&call->aim, &call->motion, call->mode, call->value, result->shots, count + 1,
                       &result->count);
}

static exit_status report(const command *self, const aim_call *call, const aim_result *result) {
    if (call->output.svg) {
        plot picture = draw(call, result);
        if (!save_picture(self, &picture, call->output.svg)) {
            return EXIT_NO_RESULT;
        }
    }
    if (call->output.json) {
        print_json(result);
    } else {
        print_table(call, result);
    }
    return result->count > 0 ? EXIT_DONE : EXIT_NO_RESULT;
}

static exit_status run_aim(const command *self, char **arguments) {
    aim_call call = {0};
    exit_status ending;
    if (!read_call(self, arguments, &call, &ending)) {
        return ending;
    }
    aim_result result = {0};
    const arc_status status = find_shots(&call, &result);
    if (status == ARC_OK || status == ARC_OUT_OF_REACH || status == ARC_OUTSIDE_LIMITS) {
        ending = report(self, &call, &result);
    } else {
        complain(self, "%s: %s%s", status == ARC_DAMPED_TO_REST ? "--drag" : mode_flags[call.mode],
                 arc_status_text(status),
                 status == ARC_NEEDS_GRAVITY ? ", and --gravity is zero" : "");
        ending = EXIT_BAD_CALL;
    }
    free(result.shots);
    return ending;
}

const command aim_command = {"aim", "Find the launch velocities that hit a target.",
                             "--to V (--speed S | --angle DEG | --time T | --apex H) [FLAGS]",
                             run_aim};
