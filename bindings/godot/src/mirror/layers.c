// Which layers a source's colliders are on. A node can be on many, and a collider on one, so a
// source may have a copy of its pieces on each.
#include "mirror/mirror.h"

static uint32_t lowest_of(uint32_t layers) { return layers & (0U - layers); }

uint32_t gd_masked_layers(const gd_mirror *mirror, const gd_entry *entry, uint32_t layers) {
    const bool is_taken = entry->is_in_space && entry->role != GD_SHAPE_NODE &&
                          (entry->role != GD_AREA || mirror->takes_areas);
    return is_taken ? layers & mirror->mask : 0;
}

// Returns whether it is new.
static bool add_mask(gd_masks *masks, uint32_t mask) {
    for (uint32_t i = 0; i < masks->count; i++) {
        if (masks->items[i] == mask) {
            return false;
        }
    }
    return GD_PUSH(*masks, mask);
}

// A shot must find a wall by each response that it has to the wall's layers.
static void add_interests_of_responses(gd_mirror *mirror, const arc_response *responses) {
    uint32_t layers_with[ARC_RESPONSE_PENETRATE + 1] = {0};
    for (uint32_t layer = 0; layer < ARC_LAYER_COUNT; layer++) {
        layers_with[responses[layer]] |= 1U << layer;
    }
    for (uint32_t response = 0; response <= ARC_RESPONSE_PENETRATE; response++) {
        if (response != ARC_RESPONSE_IGNORE) {
            add_mask(&mirror->interests, layers_with[response]);
        }
    }
}

static void add_interests_of_kind(gd_mirror *mirror, uint32_t number) {
    arc_kind kind;
    arc_motion motion;
    arc_steering steering;
    arc_kind_init(&kind, sizeof kind);
    arc_motion_init(&motion, sizeof motion);
    arc_steering_init(&steering, sizeof steering);
    arc_world_read_kind(mirror->world, number, &kind, &motion, &steering);
    add_interests_of_responses(mirror, kind.responses);
    add_mask(&mirror->interests, steering.seek_layers);
    for (uint32_t i = 0; i < kind.trigger_count; i++) {
        add_mask(&mirror->interests, kind.triggers[i].near_layers);
        add_mask(&mirror->interests, kind.triggers[i].burst_layers);
        add_mask(&mirror->interests, kind.triggers[i].blocking_layers);
    }
}

static uint64_t hash_of_interests(const gd_mirror *mirror) {
    uint64_t hash = 1;
    for (uint32_t i = 0; i < mirror->interests.count; i++) {
        hash = gd_mix(hash, mirror->interests.items[i]);
    }
    return hash;
}

bool gd_update_interests(gd_mirror *mirror) {
    const uint64_t before = hash_of_interests(mirror);
    mirror->interests.count = 0;
    for (uint32_t number = 0; number < arc_world_kind_count(mirror->world); number++) {
        add_interests_of_kind(mirror, number);
    }
    return hash_of_interests(mirror) != before;
}

bool gd_add_query_mask(gd_mirror *mirror, uint32_t mask) {
    return add_mask(&mirror->query_masks, mask);
}

// Adds one of `layers` to `chosen` for each mask that would otherwise find none.
static uint32_t serve_masks(uint32_t chosen, uint32_t layers, const gd_masks *masks) {
    for (uint32_t i = 0; i < masks->count; i++) {
        chosen |= chosen & masks->items[i] ? 0 : lowest_of(layers & masks->items[i]);
    }
    return chosen;
}

// Each copy of a wall is another to sweep, and to remember on the way through. So scenery, and
// anything with a material, has a further copy only where something would miss the lowest.
static uint32_t needed_layers(gd_mirror *mirror, uint32_t layers) {
    if (!mirror->needs_interests) {
        mirror->needs_interests = true;
        gd_update_interests(mirror);
    }
    uint32_t for_kinds = lowest_of(layers);
    for (uint32_t i = 0; i < mirror->interests.count; i++) {
        for_kinds |= lowest_of(layers & mirror->interests.items[i]);
    }
    return serve_masks(for_kinds, layers, &mirror->query_masks);
}

uint32_t gd_layers_for(gd_mirror *mirror, gd_entry *entry, const gd_source *source) {
    const uint32_t own = source->layers ? source->layers : entry->layers;
    const uint32_t masked = gd_masked_layers(mirror, entry, own);
    if (source->is_disabled || source->is_point || entry->is_suspended) {
        return 0;
    }
    if (source->pick >= 0) {
        return 1U << source->pick;
    }
    if (masked == 0) {
        return source->pick == GD_OWN_LAYER ? lowest_of(own) : 0;
    }
    const bool is_sparing =
        (gd_is_scenery(entry) || source->material) && masked != lowest_of(masked);
    entry->is_sparing |= is_sparing;
    return is_sparing ? needed_layers(mirror, masked) : masked;
}
