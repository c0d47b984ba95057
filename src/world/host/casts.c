// Hands a round's casts to the host, and files its answers.
#include "base/check.h"
#include "world/step/rounds.h"

// Each task wrote its own from its first place on.
static void gather_casts(arc_world *world) {
    arc_host *host = &world->host;
    for (uint32_t i = 0; i < world->round_size; i++) {
        arc_task *task = &world->tasks[i];
        if (task->cast_count) {
            arc_move_bytes(host->casts + host->cast_count, host->casts + task->first_place,
                           task->cast_count * sizeof *host->casts);
            arc_move_bytes(host->questions + host->cast_count, host->questions + task->first_place,
                           task->cast_count * sizeof *host->questions);
        }
        host->cast_count += task->cast_count;
        task->cast_count = 0;
        task->ran = true; // one that has not run must wait for the next round, as its room is gone
    }
}

// `hits` is null for all misses.
static arc_status file_answers(arc_world *world, const arc_host_hit *hits) {
    arc_host *host = &world->host;
    ARC_TRY(ARC_RESERVE(&world->scene.allocator, host->answers, host->answer_capacity,
                        (uint64_t)host->answer_count + host->cast_count));
    for (uint32_t i = 0; i < host->cast_count; i++) {
        const arc_question question = host->questions[i];
        arc_answer *answer = &host->answers[host->answer_count];
        *answer = (arc_answer){hits ? hits[i] : (arc_host_hit){0}, 0};
        answer->hit.normal = arc_flatten(answer->hit.normal, world->scene.dimensions);
        *(question.last_answer ? &host->answers[question.last_answer].next
                               : &host->first_answers[question.place]) = host->answer_count++;
    }
    host->cast_count = 0;
    return ARC_OK;
}

arc_status arc_finish_host_round(arc_world *world) {
    gather_casts(world);
    return world->host.cast_count ? file_answers(world, NULL) : ARC_OK;
}

arc_status arc_prepare_host(arc_world *world) {
    arc_host *host = &world->host;
    const arc_allocator *allocator = &world->scene.allocator;
    if (host->asked && host->answer_count == 0) {
        ARC_TRY(ARC_RESERVE(allocator, host->casts, host->cast_capacity, world->place_count));
        ARC_TRY(
            ARC_RESERVE(allocator, host->questions, host->question_capacity, world->place_count));
        ARC_TRY(
            ARC_RESERVE(allocator, host->first_answers, host->place_capacity, world->place_count));
        arc_fill_bytes(host->first_answers, 0, world->place_count * sizeof(uint32_t));
        host->answer_count = 1;
    }
    return ARC_OK;
}

arc_status arc_world_casts(arc_world *world, arc_host_casts *casts) {
    ARC_TRY(arc_world_check_stepping(casts ? world : NULL));
    gather_casts(world);
    *casts = (arc_host_casts){world->host.casts, world->host.cast_count, sizeof(arc_host_cast)};
    return ARC_OK;
}

arc_status arc_world_answer(arc_world *world, const arc_host_hit *hits, uint32_t count) {
    ARC_TRY(arc_world_check_stepping(hits || !count ? world : NULL));
    gather_casts(world);
    if (count != world->host.cast_count) {
        return ARC_OUT_OF_RANGE;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].key) {
            ARC_TRY(arc_check_range(hits[i].fraction, 0, 1));
            ARC_TRY(arc_check_direction(arc_flatten(hits[i].normal, world->scene.dimensions)));
            ARC_TRY(hits[i].layer < ARC_LAYER_COUNT ? ARC_OK : ARC_OUT_OF_RANGE);
        }
    }
    return file_answers(world, hits);
}
