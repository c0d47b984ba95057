#include "state_calls.h"

#include <stdlib.h>
#include <string.h>

#define MOST_REPLICA_BYTES 2048u

arc_status save_or_restore(session *s, input *in) {
    if (take_below(in, 2) == 0 || !s->kept.bytes) {
        free(s->kept.bytes);
        s->kept = save_world_state(s->world);
        return ARC_OK;
    }
    const arc_status status = arc_world_restore(s->world, s->kept.bytes, s->kept.size);
    HOLDS(status == ARC_OK || status == ARC_OUT_OF_MEMORY || status == ARC_MISSING_DATA);
    if (status == ARC_OK) {
        check_saves_as(s->world, s->kept);
    }
    return status;
}

// The whole snapshot says what the changes must restore to.
arc_status save_or_restore_changes(session *s, input *in) {
    const uint32_t choice = take_below(in, 4);
    if (choice == 0 || !s->has_baseline) {
        const arc_status status = arc_world_set_baseline(s->world);
        s->has_baseline |= status == ARC_OK;
        return status;
    }
    if (choice == 1 || !s->changes.bytes) {
        free(s->changes.bytes);
        free(s->whole.bytes);
        s->changes = save_world_changes(s->world);
        s->whole = save_world_state(s->world);
        return ARC_OK;
    }
    const arc_status status = arc_world_restore(s->world, s->changes.bytes, s->changes.size);
    HOLDS(status == ARC_OK || status == ARC_OUT_OF_MEMORY || status == ARC_MISSING_DATA ||
          status == ARC_NO_BASELINE);
    if (status == ARC_OK) {
        check_saves_as(s->world, s->whole);
    }
    return status;
}

// Whatever is written can be applied, and is then written the same.
arc_status replicate_shot(session *s, input *in) {
    uint8_t packets[2][MOST_REPLICA_BYTES];
    uint32_t sizes[2];
    uint32_t count = 0;
    arc_id id = some_shot(s, in);
    const arc_replica_mode mode = (arc_replica_mode)take_below(in, 2);
    arc_status status =
        arc_world_write_replicas(s->world, &id, 1, packets[0], sizeof *packets, &sizes[0]);
    if (status == ARC_OK) {
        status = arc_world_apply_replicas(s->world, packets[0], sizes[0], mode, &id, 1, &count);
        HOLDS(status == ARC_OK || status == ARC_FULL || status == ARC_OUT_OF_MEMORY);
    }
    if (status == ARC_OK) {
        HOLDS(arc_world_write_replicas(s->world, &id, 1, packets[1], sizeof *packets, &sizes[1]) ==
              ARC_OK);
        HOLDS(sizes[0] == sizes[1] && memcmp(packets[0], packets[1], sizes[0]) == 0);
        s->shots[s->shot_count++ % KEPT_IDS] = id;
    }
    return status;
}

arc_status catch_up(session *s, input *in) {
    arc_id ids[2];
    ids[0] = some_shot(s, in);
    ids[1] = some_shot(s, in);
    const double dt = take_step(in);
    const arc_status status = arc_world_catch_up(s->world, ids, 2, dt, take_below(in, 4));
    check_what_shows(s->world, 0.5f);
    return status == ARC_EVENTS_DROPPED ? ARC_OK : status;
}

arc_status keep_history(session *s, input *in) {
    const uint32_t layers = take_below(in, 8);
    return arc_world_keep_history(s->world, layers, take_size(in) / 4);
}
