#include "air_flags.h"

static bool uses_air(const flag_set *flags) {
    static const char *const names[] = {"--air-drag",   "--bullet",    "--density",
                                        "--ball",       "--spin",      "--lift",
                                        "--saturation", "--spin-drag", "--spin-decay"};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        any |= flag_was_given(flags, names[i]);
    }
    return any;
}

// Null if every flag has an effect, and none undoes another.
static const char *find_misfit(const flag_set *flags) {
    const bool bullet = flag_was_given(flags, "--bullet");
    const bool ball = flag_was_given(flags, "--ball");
    const bool lifts = ball || flag_was_given(flags, "--lift");
    const bool feels_spin = lifts || flag_was_given(flags, "--spin-drag");
    if (bullet && ball) {
        return "--bullet and --ball: give only one of them";
    }
    if (bullet && flag_was_given(flags, "--air-drag")) {
        return "--bullet and --air-drag: give only one of them";
    }
    if (!bullet && flag_was_given(flags, "--density")) {
        return "--density needs --bullet, whose air it scales";
    }
    if (!lifts && flag_was_given(flags, "--saturation")) {
        return "--saturation needs --lift or --ball, whose lift it limits";
    }
    if (!feels_spin && flag_was_given(flags, "--spin")) {
        return "--spin needs --lift, --spin-drag or --ball, to act on the flight";
    }
    if (!feels_spin && flag_was_given(flags, "--spin-decay")) {
        return "--spin-decay needs --lift, --spin-drag or --ball, to act on the flight";
    }
    return NULL;
}

static arc_status apply_preset(const flag_set *flags, const air_call *call, arc_air *air) {
    if (flag_was_given(flags, "--bullet")) {
        const float density = flag_was_given(flags, "--density") ? call->density : 1;
        return arc_air_for_bullet(air, call->bullet.table, call->bullet.coefficient, density);
    }
    return flag_was_given(flags, "--ball") ? arc_air_for_ball(air, call->ball) : ARC_OK;
}

static void apply_numbers(const flag_set *flags, const arc_air *given, float radius, arc_air *air) {
    const struct {
        const char *flag;
        float value, *field;
    } numbers[] = {{"--air-drag", given->air_drag, &air->air_drag},
                   {"--lift", given->lift, &air->lift},
                   {"--saturation", given->saturation, &air->saturation},
                   {"--spin-drag", given->spin_drag, &air->spin_drag},
                   {"--spin-decay", given->spin_decay, &air->spin_decay},
                   {"--radius", radius, &air->radius}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (flag_was_given(flags, numbers[i].flag)) {
            *numbers[i].field = numbers[i].value;
        }
    }
    air->spin = given->spin;
}

bool link_air(const flag_set *flags, const command *self, air_call *call, float radius,
              arc_motion *motion) {
    if (!uses_air(flags)) {
        return true;
    }
    const char *misfit = find_misfit(flags);
    if (misfit) {
        complain(self, "%s", misfit);
        return false;
    }
    if (motion->integrator != ARC_INTEGRATOR_EXACT) {
        complain(self, "--engine %s: %s", arc_integrator_name(motion->integrator),
                 arc_status_text(ARC_NEEDS_EXACT));
        return false;
    }

    arc_air air;
    arc_air_init(&air, sizeof air);
    const arc_status status = apply_preset(flags, call, &air);
    if (status != ARC_OK) {
        complain(self, "--bullet: its drag is refused: %s", arc_status_text(status));
        return false;
    }
    apply_numbers(flags, &call->air, radius, &air);
    if (air.radius == 0 && (air.saturation > 0 || air.spin_drag > 0)) {
        const char *needy = air.saturation > 0 ? "--saturation" : "--spin-drag";
        complain(self, "%s needs a --radius above 0, for the spin ratio",
                 flag_was_given(flags, "--ball") ? "--ball" : needy);
        return false;
    }
    call->air = air;
    motion->air = &call->air;
    return true;
}
