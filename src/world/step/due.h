// A projectile is due if it needs the solver whatever it is near.
#ifndef ARC_WORLD_STEP_DUE_H
#define ARC_WORLD_STEP_DUE_H

#include "world/step/pipeline.h"

// Whether some in free flight may be due for where they start, which no pair would tell.
ARC_INLINE bool arc_any_may_start_inside(const arc_step_context *context, const arc_block *block) {
    return (arc_heeds_history(context) && context->pool->columns >> ARC_COLUMN_LAG & 1) ||
           (context->scene->solid_mesh_count && block->newest >= context->pool->clock) ||
           (context->rules->kind.ignoring == ARC_IGNORE_UNTIL_CLEAR &&
            context->pool->columns >> ARC_COLUMN_IGNORE & 1);
}

// Measures each one's free flight through the slice. It is due if that takes it to its range.
void arc_measure_flights(const arc_step_context *context, const arc_block_flight *flight,
                         arc_bitset *due);

// Finds those of the task's block of that `number`, and returns whether there are any.
bool arc_find_due(const arc_pipeline *pipeline, const arc_block_flight *flight, uint32_t number,
                  arc_bitset *due);

#endif
