// Somewhere to put events, and the one place where a step writes them.
#ifndef ARC_WORLD_EVENT_LIST_H
#define ARC_WORLD_EVENT_LIST_H

#include "arcshot/events.h"
#include "base/memory.h"

// Those that do not fit are counted.
typedef struct arc_event_list {
    arc_event *items;
    uint32_t count, capacity;
    uint32_t dropped;
} arc_event_list;

// Null if it was dropped.
ARC_INLINE arc_event *arc_event_list_add(arc_event_list *events) {
    if (events->count == events->capacity) {
        events->dropped++;
        return NULL;
    }
    return &events->items[events->count++];
}

// Merges `more`, which are sorted by projectile, into a list that may grow to hold `most`. Of one
// projectile's, those that were there come first. What finds no room is dropped from the end.
void arc_event_list_merge(arc_event_list *events, const arc_allocator *allocator, uint32_t most,
                          const arc_event *more, uint32_t count);

#endif
