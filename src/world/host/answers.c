// Hands a round's casts to the host, and files its answers.
#include "base/check.h"
#include "world/host/host.h"

// Room for this many more solvers to park, besides one for each hit of the first round.
#define SPARE_PARKING 8u

static void gather_casts(arc_world *world) {
    arc_host *host = &world->host;
    for (uint32_t i = 0; i < world->round_size; i++) {
        arc_task *task = &world->tasks[i];
        if (task->cast_count && host->cast_count != task->first_slot) {
            arc_move_bytes(host->casts + host->cast_count, host->casts + task->first_slot,
                           task->cast_count * sizeof *host->casts);
        }
        host->cast_count += task->cast_count;
        task->gathered_casts += task->cast_count;
        task->cast_count = 0;
        task->ran = true; // one that has not run must wait for the next round, as its room is gone
    }
}

void arc_finish_host_round(arc_world *world) {
    gather_casts(world);
    for (uint32_t i = 0; i < world->round_size; i++) {
        world->tasks[i].gathered_casts = 0;
    }
    world->host.cast_count = 0;
}

static arc_status open_host_slice(arc_world *world) {
    arc_host *host = &world->host;
    const arc_allocator *allocator = &world->scene.allocator;
    ARC_TRY(ARC_RESERVE(allocator, host->casts, host->cast_capacity, world->slot_count));
    ARC_TRY(ARC_RESERVE(allocator, host->askers, host->asker_capacity, world->slot_count));
    ARC_TRY(ARC_RESERVE(allocator, host->queues, host->queue_capacity, world->task_count));
    for (; host->queue_count < world->task_count; host->queue_count++) {
        host->queues[host->queue_count] = (arc_host_queue){0};
    }
    for (uint32_t i = 0; i < world->task_count; i++) {
        host->queues[i].first_hit_count = host->queues[i].parked_count = 0;
    }
    host->ready = true;
    return ARC_OK;
}

arc_status arc_prepare_host(arc_world *world) {
    arc_host *host = &world->host;
    if (!host->asked) {
        return ARC_OK;
    }
    ARC_TRY(host->ready ? ARC_OK : open_host_slice(world));
    for (uint32_t i = 0; i < world->task_count; i++) {
        const arc_task *task = &world->tasks[i];
        arc_host_queue *queue = &host->queues[task->number];
        const bool is_full = task->ran_out_of_room && queue->parked_count == queue->parked_capacity;
        const uint32_t wanted = is_full ? 3 * queue->parked_count : queue->first_hit_count;
        ARC_TRY(ARC_RESERVE(&world->scene.allocator, queue->parked, queue->parked_capacity,
                            wanted + SPARE_PARKING));
    }
    return ARC_OK;
}

void arc_host_release(arc_host *host, const arc_allocator *allocator) {
    for (uint32_t i = 0; i < host->queue_count; i++) {
        arc_release(allocator, host->queues[i].first_hits);
        arc_release(allocator, host->queues[i].parked);
    }
    arc_release(allocator, host->queues);
    arc_release(allocator, host->casts);
    arc_release(allocator, host->askers);
}

arc_status arc_world_casts(arc_world *world, arc_host_casts *casts) {
    ARC_TRY(arc_world_check_stepping(casts ? world : NULL));
    gather_casts(world);
    *casts = (arc_host_casts){world->host.casts, world->host.cast_count, sizeof(arc_host_cast)};
    return ARC_OK;
}

// The index of a projectile's cast among those that are gathered, or their count.
static uint32_t find_cast(const arc_host *host, arc_id projectile) {
    uint32_t low = 0;
    for (uint32_t count = host->cast_count; count > 0; count /= 2) {
        low += host->casts[low + count / 2].projectile < projectile ? count - count / 2 : 0;
    }
    return low < host->cast_count && host->casts[low].projectile == projectile ? low
                                                                               : host->cast_count;
}

int32_t arc_world_leaves_out(const arc_world *world, arc_id projectile, uint64_t key) {
    uint32_t index = world && key ? find_cast(&world->host, projectile) : 0;
    if (!world || !key || index == world->host.cast_count) {
        return 0;
    }
    const arc_host_cast *cast = &world->host.casts[index];
    if (key == cast->ignore || key == cast->passed || !cast->passed) {
        return key == cast->ignore || key == cast->passed;
    }
    const arc_task *task = world->tasks;
    for (; index >= task->gathered_casts; task++) {
        index -= task->gathered_casts;
    }
    const uint32_t parked = world->host.askers[task->first_slot + index] - ARC_PARKED_ASKER;
    return arc_has_entered(&world->host.queues[task->number].parked[parked].host, key);
}

// Checks a task's answers, and makes room for them.
static arc_status check_answers(arc_world *world, const arc_task *task, const arc_host_hit *hits,
                                uint32_t *hit_count) {
    *hit_count = 0;
    for (uint32_t i = 0; i < task->gathered_casts; i++) {
        if (hits[i].key) {
            ARC_TRY(arc_check_range(hits[i].fraction, 0, 1));
            const arc_vec3 normal = arc_flatten(hits[i].normal, world->scene.dimensions);
            ARC_TRY(hits[i].fraction > 0 ? arc_check_direction(normal) : arc_check_vector(normal));
            ARC_TRY(hits[i].layer < ARC_LAYER_COUNT ? ARC_OK : ARC_OUT_OF_RANGE);
            ++*hit_count;
        }
    }
    if (!*hit_count || world->host.askers[task->first_slot] >= ARC_PARKED_ASKER) {
        return ARC_OK;
    }
    arc_host_queue *queue = &world->host.queues[task->number];
    return ARC_RESERVE(&world->scene.allocator, queue->first_hits, queue->first_hit_capacity,
                       *hit_count);
}

static void file_answers(arc_world *world, const arc_task *task, const arc_host_hit *hits) {
    for (uint32_t i = 0; i < task->gathered_casts; i++) {
        if (hits[i].key) {
            arc_host_queue *queue = &world->host.queues[task->number];
            const uint32_t asker = world->host.askers[task->first_slot + i];
            arc_host_hit hit = hits[i];
            hit.normal = arc_flatten(hit.normal, world->scene.dimensions);
            if (asker >= ARC_PARKED_ASKER) {
                queue->parked[asker - ARC_PARKED_ASKER].answer = hit;
            } else {
                queue->first_hits[queue->first_hit_count++] = (arc_first_hit){hit, asker};
            }
        }
    }
}

arc_status arc_world_answer(arc_world *world, const arc_host_hit *hits, uint32_t count) {
    ARC_TRY(arc_world_check_stepping(hits || !count ? world : NULL));
    gather_casts(world);
    if (count != world->host.cast_count) {
        return ARC_OUT_OF_RANGE;
    }
    uint32_t all_hits = 0;
    for (uint32_t i = 0, first = 0; count && i < world->round_size;
         first += world->tasks[i++].gathered_casts) {
        uint32_t hit_count;
        ARC_TRY(check_answers(world, &world->tasks[i], hits + first, &hit_count));
        all_hits += hit_count;
    }
    for (uint32_t i = 0, first = 0; all_hits && i < world->round_size;
         first += world->tasks[i++].gathered_casts) {
        file_answers(world, &world->tasks[i], hits + first);
    }
    arc_finish_host_round(world);
    return ARC_OK;
}
