// Runs a script's commands for one tick.
#ifndef ARC_PATTERN_RUN_INTERPRETER_H
#define ARC_PATTERN_RUN_INTERPRETER_H

#include "pattern/emitters.h"

// The bullet or the emitter that a script acts on.
typedef struct arc_actor {
    arc_source *source;
    arc_id bullet; // 0 for the emitter
    dvec position;
    double now[ARC_SCRIPT_CHANNELS];
    bool vanished;
} arc_actor;

// Sets a free slot up to run from `entry` in the next tick, with no ramps and no parameters.
ARC_INLINE void arc_script_begin(const arc_emitters *emitters, arc_slot slot, uint32_t source,
                                 uint32_t entry, uint64_t seed) {
    arc_slot_script(slot)->at = (arc_registers){.clock = emitters->tick + 1,
                                                .wake = emitters->tick + 1,
                                                .random = seed,
                                                .next_instruction = entry,
                                                .source = source};
}

// Runs until the script waits, which sets its `wake`, or ends, which sets ARC_SCRIPT_ENDED. False
// means that it has reported a fault, and the script is to be dropped.
bool arc_script_run(arc_emitters *emitters, arc_slot slot, arc_actor *actor);

#endif
