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
