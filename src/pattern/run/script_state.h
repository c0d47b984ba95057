// One running script in a snapshot.
#ifndef ARC_PATTERN_RUN_SCRIPT_STATE_H
#define ARC_PATTERN_RUN_SCRIPT_STATE_H

#include "base/bytes.h"
#include "pattern/run/scripts.h"

typedef struct arc_saved_script {
    arc_registers at;
    arc_ramp ramps[ARC_SCRIPT_CHANNELS];
    arc_stack_word stack[ARC_MAX_SCRIPT_STACK];
} arc_saved_script;

void arc_put_script(arc_writer *writer, arc_slot slot);

// Whether a direction, speed or count is one that a script could have reached.
bool arc_is_saved_result(double x);

// False if its stack is too long to read.
bool arc_get_script(arc_reader *reader, arc_saved_script *saved);

// Whether `pattern` can go on from this state after `tick`, within its stack and with finite
// results.
bool arc_is_sound_script(const arc_saved_script *saved, const arc_pattern *pattern, int64_t tick);

// Fills a slot whose stack has the room.
void arc_load_script(const arc_saved_script *saved, arc_slot slot);

#endif
