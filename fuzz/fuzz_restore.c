// Restores damaged snapshots. The input is a list of edits to a real one, whose checksum is then
// put right, or else is taken as it is. What is refused changes nothing, and what is taken saves
// back the same and can be stepped.
#include <stdlib.h>
#include <string.h>

#include "damage.h"
#include "world_calls.h"

#define SAMPLES 8u // the even ones are 2D, and the second half have emitters

static save samples[SAMPLES];
static save changes[SAMPLES]; // from each as a baseline

// Its scripts are saved inside repeats and references, and in the middle of each sort of change.
static const char pattern_text[] =
    "<bulletml><action label='top'><repeat><times>9</times><action><actionRef label='shoot'>"
    "<param>1 + $rand</param></actionRef></action></repeat></action>"
    "<action label='shoot'><fire><direction type='sequence'>40</direction>"
    "<bulletRef label='b'><param>$1</param></bulletRef></fire>"
    "<changeSpeed><speed>$rank</speed><term>3</term></changeSpeed><wait>2</wait></action>"
    "<bullet label='b'><speed>$1</speed><action>"
    "<changeDirection><direction type='aim'>10</direction><term>9</term></changeDirection>"
    "<wait>2</wait><accel><vertical>$1</vertical><term>9</term></accel><wait>4</wait>"
    "<fire><bullet/></fire><vanish/></action></bullet></bulletml>";

static const arc_pattern *the_pattern(void) {
    static arc_pattern *pattern;
    if (!pattern) {
        HOLDS(arc_pattern_load(pattern_text, sizeof pattern_text - 1, NULL, &pattern, NULL) ==
              ARC_OK);
    }
    return pattern;
}

static void run_emitters(session *s, uint32_t number) {
    arc_kind kind;
    arc_volley volley;
    arc_emitter_options gun;
    arc_pattern_options script;
    arc_kind_init(&kind, sizeof kind);
    arc_volley_init(&volley, sizeof volley);
    arc_emitter_options_init(&gun, sizeof gun);
    arc_pattern_options_init(&script, sizeof script);
    s->refuse_in = 0;
    memset(kind.responses, 0, sizeof kind.responses);
    HOLDS(arc_world_add_kind(s->world, &kind, &gun.kind) == ARC_OK);

    volley.levels[0] = (arc_volley_level){ARC_VOLLEY_FAN, 2, 0.5f};
    volley.spread = 0.1f;
    gun.volley = &volley;
    gun.on_demand = number % 2;
    gun.inherit = 0.5f;
    gun.aim = (arc_emitter_aim)(number % 3);
    gun.target = script.target = (arc_vec3){3, -2, 0};
    script.kind = gun.kind;
    script.kinds = &gun.kind;
    script.kind_count = number % 2;
    script.scale = 0.1f;
    arc_id id = 0;
    HOLDS(arc_world_start_emitter(s->world, &gun, NULL) == ARC_OK);
    HOLDS(arc_world_start_pattern(s->world, the_pattern(), &script, &id) == ARC_OK);
    arc_world_step(s->world, 0.09);

    arc_emitter running;
    HOLDS(arc_world_read_emitter(s->world, id, &running) == ARC_OK && running.scripts > 2);
}

static void dig_a_field(session *s) {
    arc_collider field;
    arc_id id = 0;
    arc_collider_init(&field, sizeof field);
    field.shape = ARC_SHAPE_GEOMETRY;
    field.geometry = s->geometries[0];
    HOLDS(arc_scene_add(s->scene, &field, 1, &id) == ARC_OK);
    HOLDS(arc_scene_set_heights(s->scene, id, 1, 1, 2, (float[]){-1, 5, -2, 3}, 4) == ARC_OK);
}

static save make_changes(session *s) {
    arc_id ids[KEPT_IDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < KEPT_IDS; i++) {
        ids[count] = s->colliders[i];
        count += (uint32_t)arc_scene_has(s->scene, ids[count]);
    }
    HOLDS(count > 2 && arc_world_set_baseline(s->world) == ARC_OK);
    HOLDS(arc_scene_remove(s->scene, &ids[0], 1) == ARC_OK);
    // A session that went back to a snapshot can have been given one id twice.
    const arc_move move = {.collider = ids[2] != ids[0] ? ids[2] : ids[1]};
    HOLDS(arc_scene_move(s->scene, &move, 1) == ARC_OK);
    arc_world_step(s->world, 1.0 / 60);
    return save_world_changes(s->world);
}

static void make_sample(uint32_t number) {
    session s;
    open_busy_session(&s, number);
    if (s.dimensions == 3) {
        dig_a_field(&s);
    }
    if (number >= SAMPLES / 2) {
        run_emitters(&s, number);
    }
    samples[number] = save_world_state(s.world);
    changes[number] = make_changes(&s);
    close_session(&s);
    HOLDS(samples[number].size <= MOST_BYTES && changes[number].size <= MOST_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (uint32_t i = 0; i < SAMPLES && !samples[SAMPLES - 1].bytes; i++) {
        make_sample(i);
    }
    input in = {bytes, size, false};
    const uint32_t sort = take_below(&in, 256);
    const uint32_t choice = take_below(&in, 256);
    const bool of_changes = choice % SAMPLES == SAMPLES / 2; // so `before` is their baseline
    const save before = samples[(sort + 2 * choice) % SAMPLES];
    session s;
    open_session(&s, sort, FEW_WEAPONS);
    HOLDS(arc_world_add_pattern(s.world, the_pattern()) == ARC_OK);
    HOLDS(arc_world_add_pattern(s.twin, the_pattern()) == ARC_OK);
    HOLDS(arc_world_restore(s.world, before.bytes, before.size) == ARC_OK);
    HOLDS(!of_changes || arc_world_set_baseline(s.world) == ARC_OK);

    const double dt = take_step(&in);
    const bool is_intact = in.left == 0 && choice != 255;
    const save given =
        damaged((of_changes ? changes : samples)[sort % SAMPLES], &in, choice == 255 ? NULL : seal);
    const bool taken = arc_world_restore(s.world, given.bytes, given.size) == ARC_OK;
    HOLDS(taken || !is_intact);
    if (!taken || !of_changes) {
        check_saves_as(s.world, taken ? given : before);
    }
    if (taken) {
        check_what_shows(s.world, 1);
        step_with_twin(&s, dt);
        step_with_twin(&s, 1.0 / 60);
    }
    free(given.bytes);
    close_session(&s);
    return 0;
}
