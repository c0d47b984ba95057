// Applies damaged replicas. What is refused changes nothing. What is taken is written back the
// same, and can be caught up, saved and stepped.
#include <stdlib.h>
#include <string.h>

#include "damage.h"
#include "world_calls.h"

#define SAMPLES 8u // the even ones are 2D

static save worlds[SAMPLES], packets[SAMPLES];

static save replicas_of(const arc_world *world, const arc_id *ids, uint32_t count) {
    save packet = {malloc(MOST_BYTES), 0};
    HOLDS(arc_world_write_replicas(world, ids, count, packet.bytes, MOST_BYTES, &packet.size) ==
          ARC_OK);
    return packet;
}

static void make_sample(uint32_t number) {
    arc_id ids[MOST_SHOTS];
    arc_area everywhere;
    uint32_t count = 0;
    session s;
    open_busy_session(&s, number);
    arc_area_init(&everywhere, sizeof everywhere);
    everywhere.radius = ARC_MAX_MAGNITUDE;
    HOLDS(arc_world_find(s.world, &everywhere, ids, MOST_SHOTS, &count) == ARC_OK && count > 0);
    worlds[number] = save_world_state(s.world);
    packets[number] = replicas_of(s.world, ids, count);
    close_session(&s);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (uint32_t i = 0; i < SAMPLES && !packets[SAMPLES - 1].bytes; i++) {
        make_sample(i);
    }
    input in = {bytes, size, false};
    const uint32_t sort = take_below(&in, 256);
    const uint32_t choice = take_below(&in, 256);
    const save before = worlds[sort % SAMPLES];
    session s;
    open_session(&s, sort, FEW_WEAPONS);
    HOLDS(arc_world_restore(s.world, before.bytes, before.size) == ARC_OK);

    const double dt = take_step(&in);
    const arc_replica_mode mode = (arc_replica_mode)(choice % 2);
    const save given =
        damaged(packets[(sort + choice / 64) % SAMPLES], &in, choice == 255 ? NULL : seal_replicas);
    arc_id ids[MOST_SHOTS];
    uint32_t count = 0;
    if (arc_world_apply_replicas(s.world, given.bytes, given.size, mode, ids, MOST_SHOTS, &count) !=
        ARC_OK) {
        check_saves_as(s.world, before);
    } else {
        const save again = replicas_of(s.world, ids, count);
        HOLDS(mode == ARC_REPLICAS_REPLACE ||
              (again.size <= given.size && memcmp(again.bytes, given.bytes, again.size) == 0));
        free(again.bytes);
        arc_world_catch_up(s.world, ids, count, dt, choice / 2 % 3);
        check_what_shows(s.world, 0.5f);
        step_with_twin(&s, dt);
        step_with_twin(&s, 1.0 / 60);
    }
    free(given.bytes);
    close_session(&s);
    return 0;
}
