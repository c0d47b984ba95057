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

// The events from `first` up to `middle` are in the order of their projectiles, and so are the
// rest. This merges the two in place. Of one projectile's, the earlier stay first.
void arc_event_list_settle(arc_event_list *events, uint32_t first, uint32_t middle);

// Merges `more`, which are sorted by projectile, into a list that may grow to hold `most`. Of one
// projectile's, those that were there come first. What finds no room is dropped from the end.
void arc_event_list_merge(arc_event_list *events, const arc_allocator *allocator, uint32_t most,
                          const arc_event *more, uint32_t count);

#endif
