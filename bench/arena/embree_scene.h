// An arena's colliders as an Embree scene, of high build quality. Spheres that move are
// swept in relative motion, from the share of the step that a ray's time gives.
#ifndef BENCH_ARENA_EMBREE_SCENE_H
#define BENCH_ARENA_EMBREE_SCENE_H

#include <embree4/rtcore.h>
#if defined(__SSE__)
#include <xmmintrin.h>
#endif

#include "arena/arena.h"

typedef enum embree_shapes {
    EMBREE_NATIVE, // its own spheres, and boxes as quads; it builds a tree for each
    EMBREE_USER    // user geometry, all in one tree
} embree_shapes;

RTCScene embree_scene_create(RTCDevice device, const arena *field, embree_shapes shapes);

// Of a piece of user geometry, during the step in hand.
static inline arc_vec3 embree_shape_velocity(const arena *field, uint32_t shape) {
    return field->sphere_velocities && shape >= field->box_count
               ? field->sphere_velocities[shape - field->box_count]
               : (arc_vec3){0};
}

// Embree's manual advises flush-to-zero. Returns the mode to restore.
static inline unsigned flush_subnormals(void) {
#if defined(__SSE__)
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | 0x8040);
    return mode;
#else
    return 0;
#endif
}

static inline void restore_float_mode(unsigned mode) {
#if defined(__SSE__)
    _mm_setcsr(mode);
#else
    (void)mode;
#endif
}

// A packet of any width is an array of words, which holds each field of RTCRayHit for all its lanes
// in turn. A single ray is a packet of width 1.
typedef union packet_word {
    float number;
    uint32_t bits;
} packet_word;

#define PACKET_AT(packet, width, field, lane)                                                      \
    (packet)[offsetof(struct RTCRayHit, field) / sizeof(packet_word) * (width) + (lane)]

#endif
