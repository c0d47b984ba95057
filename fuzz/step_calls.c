#include "step_calls.h"

// No projectile needs more answers than its contacts times the hits that it may skip for each.
#define MOST_HOST_ROUNDS 4096u

static double take_step_of(const session *s, input *in) {
    const double dt = take_step(in);
    return s->arms == CROWD_OF_WEAPONS && dt > LONGEST_CROWDED_STEP ? LONGEST_CROWDED_STEP : dt;
}

arc_status step_once(session *s, input *in) { return step_with_twin(s, take_step_of(s, in)); }

// The host's answers make no sense together, and may be refused.
static void answer_at_random(session *s, input *in) {
    static arc_host_hit hits[MOST_SHOTS];
    arc_host_casts casts;
    HOLDS(arc_world_casts(s->world, &casts) == ARC_OK && casts.count <= MOST_SHOTS);
    arc_host_hit hit = {.key = take_below(in, 4)};
    if (hit.key) {
        hit.fraction = take_size(in) / 2;
        hit.normal = take_vector(in);
        hit.layer = take_below(in, 3);
    }
    for (uint32_t i = 0; i < casts.count; i++) {
        check_finite(casts.items[i].segment.from);
        check_finite(casts.items[i].segment.to);
        const arc_host_cast *cast = &casts.items[i];
        const bool is_named = hit.key && (hit.key == cast->ignore || hit.key == cast->passed);
        const bool is_left_out = arc_world_leaves_out(s->world, cast->projectile, hit.key);
        HOLDS(is_left_out == is_named || (is_left_out && cast->passed));
        hits[i] = hit;
    }
    arc_world_answer(s->world, hits, casts.count);
}

arc_status step_with_host(session *s, input *in) {
    const arc_status status = arc_world_begin(s->world, take_step_of(s, in), ARC_STEP_HOST_CASTS);
    if (status != ARC_OK) {
        return status;
    }
    uint32_t tasks = 1;
    for (uint32_t rounds = 0; tasks; rounds++) {
        const uint32_t whim = take_below(in, 16);
        HOLDS(rounds < MOST_HOST_ROUNDS + MOST_SHOTS);
        if (whim == 15 || arc_world_next_round(s->world, &tasks) != ARC_OK) {
            break;
        }
        for (uint32_t i = whim == 14; i < tasks; i++) {
            HOLDS(arc_world_run_task(s->world, i) == ARC_OK);
        }
        if (whim != 13) {
            answer_at_random(s, in);
        }
    }
    arc_world_end(s->world);
    check_what_shows(s->world, 0);
    return ARC_OK;
}

arc_status shift_origin(session *s, input *in) {
    const arc_vec3 offset = in->tame ? (arc_vec3){0.25f, -0.125f, 0} : take_vector(in);
    const uint32_t count = arc_world_count(s->world, ARC_ALL_KINDS);
    const arc_status status = arc_world_shift(s->world, &offset);
    HOLDS(arc_world_count(s->world, ARC_ALL_KINDS) == count);
    check_what_shows(s->world, 0.5f);
    return status;
}
