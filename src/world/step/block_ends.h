// What a block needs before and after its flight through a slice: finding those that are born or
// die, waking sleepers, the two halves of steering, and taking over the columns for the slice's
// end.
#ifndef ARC_WORLD_STEP_BLOCK_ENDS_H
#define ARC_WORLD_STEP_BLOCK_ENDS_H

#include "world/step/context.h"

// Leaves `waiting` those that are to be flown.
void arc_begin_block(const arc_step_context *context, arc_block *block);

void arc_end_block(const arc_step_context *context, arc_block *block);

#endif
