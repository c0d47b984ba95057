#include "world_calls.h"

#include "scene_calls.h"
#include "shot_calls.h"
#include "state_calls.h"
#include "step_calls.h"
#include "weapon_calls.h"

#define MOST_BUSY_SHOTS 26u

static arc_status run_short_of_memory(session *s, input *in) {
    s->refuse_in = in->tame ? 0 : take_below(in, 8);
    return ARC_OK;
}

void make_any_call(session *s, input *in) {
    static arc_status (*const calls[])(session *,
                                       input *) = {step_once,       step_once,
                                                   step_once,       spawn_shots,
                                                   spawn_shots,     spawn_shots,
                                                   define_kind,     define_kind,
                                                   add_colliders,   add_colliders,
                                                   move_colliders,  set_tiles,
                                                   query_scene,     change_shots,
                                                   clear_area,      predict,
                                                   step_with_host,  add_geometry,
                                                   remove_geometry, remove_colliders,
                                                   save_or_restore, run_short_of_memory,
                                                   change_collider, clear_areas,
                                                   define_material, shift_origin,
                                                   set_heights,     replicate_shot,
                                                   catch_up,        save_or_restore_changes,
                                                   keep_history,    define_weapon,
                                                   define_weapon,   define_weapon,
                                                   handle_weapons,  collect_area,
                                                   start_gun,       handle_gun,
                                                   step_once,       spawn_shots};
    const uint64_t before = hash_world_state(s->world);
    const arc_status status = calls[take_below(in, sizeof calls / sizeof *calls)](s, in);
    HOLDS(status == ARC_OK || hash_world_state(s->world) == before);
}

void open_busy_session(session *s, uint32_t number) {
    static uint8_t noise[1 << 16];
    uint64_t seed = number;
    for (size_t i = 0; i < sizeof noise; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        noise[i] = (uint8_t)(seed >> 56);
    }
    input in = {noise, sizeof noise, true};
    arc_area everywhere;
    arc_area_init(&everywhere, sizeof everywhere);
    everywhere.radius = ARC_MAX_MAGNITUDE;
    open_session(s, number < 6 ? number : number + 64, FEW_WEAPONS);
    while (arc_world_count(s->world, ARC_ALL_KINDS) < 6 + 2 * number ||
           arc_scene_count(s->scene) < 6) {
        HOLDS(in.left > 0);
        make_any_call(s, &in);
        if (arc_world_count(s->world, ARC_ALL_KINDS) >
            MOST_BUSY_SHOTS) { // guns and triggers multiply
            HOLDS(arc_world_clear(s->world, &everywhere, NULL) == ARC_OK);
        }
    }
    if (number & 2) {
        arm_session(s);
    }
}
