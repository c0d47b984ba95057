// The host's surfaces that a projectile has touched in one step. They are taken to be flat, and
// stand in for the host's colliders in a manifold.
#ifndef ARC_WORLD_HOST_PLANES_H
#define ARC_WORLD_HOST_PLANES_H

#include "collision/manifold.h"
#include "world/response/rules.h"

#define ARC_HOST_PLANES 3u

// Where the centre was at a contact, and the way out.
typedef struct arc_host_plane {
    dvec position, normal;
} arc_host_plane;

typedef struct arc_host_planes {
    arc_host_plane items[ARC_HOST_PLANES];
    uint32_t count;
    uint32_t probes; // casts made to find them
} arc_host_planes;

// It replaces one that faces the same way, or else the oldest if there is no room.
void arc_remember_plane(arc_host_planes *planes, arc_host_plane plane);

// Adds those that are within the probe, give or take the `skin`.
void arc_add_host_supports(const arc_host_planes *planes, const arc_particle *particle,
                           const arc_sweep *probe, double skin, arc_manifold *manifold);

// How far, and which way, to cast for another surface that may hold the particle. Zero if no cast
// is needed.
dvec arc_next_host_probe(arc_host_planes *planes, const arc_contact_rules *rules,
                         const arc_particle *particle, const arc_manifold *manifold, double skin);

#endif
