#include "world/event_list.h"

// From the back, so that it needs no other room.
void arc_event_list_merge(arc_event_list *events, const arc_allocator *allocator, uint32_t most,
                          const arc_event *more, uint32_t count) {
    const uint64_t total = (uint64_t)events->count + count;
    uint64_t kept = total < most ? total : most;
    if (ARC_RESERVE(allocator, events->items, events->capacity, kept) != ARC_OK) {
        kept = events->capacity;
    }
    uint32_t old = events->count;
    if (count && kept == total && (!old || events->items[old - 1].projectile <= more->projectile)) {
        arc_copy_bytes(events->items + old, more, count * sizeof *more);
        count = 0;
    }
    for (uint64_t end = total; count; end--) {
        const bool takes_old =
            old && events->items[old - 1].projectile > more[count - 1].projectile;
        const arc_event *event = takes_old ? &events->items[--old] : &more[--count];
        if (end <= kept) {
            events->items[end - 1] = *event;
        }
    }
    events->count = (uint32_t)kept;
    events->dropped += (uint32_t)(total - kept);
}

// How many of `count` events are of that projectile or an earlier one.
static uint32_t events_up_to(const arc_event *events, uint32_t count, arc_id projectile) {
    uint32_t low = 0;
    for (; count > 0; count /= 2) {
        low += events[low + count / 2].projectile <= projectile ? count - count / 2 : 0;
    }
    return low;
}

// The later ones are few, so some at a time are set aside, and runs of the others move up past
// them.
void arc_event_list_settle(arc_event_list *events, uint32_t first, uint32_t middle) {
    arc_event *items = events->items;
    while (middle > first && middle < events->count &&
           items[middle - 1].projectile > items[middle].projectile) {
        arc_event held[32];
        const uint32_t left = events->count - middle;
        const uint32_t count = left < ARC_COUNT_OF(held) ? left : ARC_COUNT_OF(held);
        arc_copy_bytes(held, items + middle, count * sizeof *held);
        for (uint32_t i = count, end = middle; i-- > 0;) {
            const uint32_t start =
                first + events_up_to(items + first, end - first, held[i].projectile);
            arc_move_bytes(items + start + i + 1, items + start, (end - start) * sizeof *items);
            items[start + i] = held[i];
            end = start;
        }
        middle += count;
    }
}
