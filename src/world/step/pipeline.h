// The step's pipeline. Every projectile goes through these stages:
//
//   forces          steering.c, for a block at a time
//   integrate       integrate.c moves the block, and queue.c queues the few near a collider
//   broad phase     collision/broad_phase/pairs.c pairs their segments with primitives
//   time of impact  collision/narrow_phase/time_of_impact.c finds each pair's first contact
//   response        the rules in world/response/ act, and the rest of the step is a new segment
//
// The last three repeat, in passes over a batch, until every projectile of it is done. Clean
// bounces, stops and pierces (free_flight.c) and steady slides (steady_slides.c) are kept by
// columns and take the rules in lanes. Any other projectile gets a solver (solver.h), which takes
// the same rules singly.
#ifndef ARC_WORLD_PIPELINE_H
#define ARC_WORLD_PIPELINE_H

#include "world/step/queue.h"
#include "world/step/solver.h"

typedef enum arc_task_progress {
    ARC_TASK_DONE,
    ARC_TASK_ASKED_HOST,
    ARC_TASK_NEEDS_ROOM
} arc_task_progress;

// Flies a task's waiting projectiles, in order. If `may_yield`, it leaves waiting those whose
// events do not fit, and otherwise it counts those events as dropped. Call it until it is done.
// `queue` is its working memory, which keeps nothing between calls.
arc_task_progress arc_run_pipeline(const arc_step_context *context, arc_task *task,
                                   arc_flight_queue *queue, bool may_yield);

// The same stages for a block whose only projectile is its first, in little stack.
void arc_fly_lone_projectile(const arc_step_context *context, arc_block *block);

// What the stages of a task share.
typedef struct arc_pipeline {
    const arc_step_context *context;
    arc_task *task;
    arc_block *const *blocks;
    struct arc_host_queue *host; // null unless the host has been asked in this slice
    uint32_t first_event;        // that the queue has raised
    bool may_yield, out_of_room;
    arc_integration integration;
    arc_flight_queue *queue;
} arc_pipeline;

// batch.c. Solves the queue's paired projectiles and its exits, and drops them. Those that
// find no room are put back where they started, to wait.
void arc_drain_queue(arc_pipeline *pipeline);

// single.c. The first solves one projectile, with a search of the scene's BVH for each segment. It
// returns false if that finds no room, having changed nothing. `start` and `clear` are as for
// arc_solver_begin. The second goes on with those that waited for the host's answers.
bool arc_solve_single(arc_pipeline *pipeline, uint32_t index, const arc_kinetics *start,
                      bool clear);
void arc_resume_parked(arc_pipeline *pipeline);

// Takes a solver that needs no host to its end.
void arc_drive_solver(const arc_step_context *context, arc_solver *solver);

// Writes a solver's segment, or its probe, for the broad phase: at `segment`, in columns `stride`
// apart. Returns the slot that it skips.
ARC_INLINE uint32_t arc_segment_of_solver(const arc_scene *scene, const arc_solver *solver,
                                          float *segment, size_t stride) {
    const arc_sweep *sweep = &solver->search.sweep;
    const dvec half = dv_scale(dv_sub(sweep->end, sweep->path.position), 0.5);
    const dvec middle = dv_add(sweep->path.position, half);
    const double sag = solver->phase == ARC_SOLVER_SWEEPS ? arc_curve_sag(&sweep->path, 1) : 0;
    const double pad = sweep->radius + sag;
    const double numbers[ARC_SEGMENT_COLUMNS] = {middle.x,
                                                 middle.y,
                                                 middle.z,
                                                 half.x,
                                                 half.y,
                                                 half.z,
                                                 pad + (pad + dv_largest(half)) * 4 *
                                                           ARC_CULL_MARGIN};
    ARC_UNROLLED for (size_t column = 0; column < ARC_SEGMENT_COLUMNS; column++) {
        segment[column * stride] = (float)numbers[column];
    }
    const bool skips =
        sweep->cleared_slot != ARC_NO_SLOT && !arc_has_parts(&scene->bodies[sweep->cleared_slot]);
    return skips ? sweep->cleared_slot : ARC_SKIPS_NONE;
}

#endif
