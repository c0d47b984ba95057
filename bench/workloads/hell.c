// The script of the bullet hell. Rings and clears come at random places on the screen.
#include <math.h>
#include <stdlib.h>

#include "hell/hell.h"

#define WIDTH 1920.0f
#define HEIGHT 1080.0f
#define LEAST_SPEED 60
#define MOST_SPEED 240

static arc_vec3 random_place(uint64_t *seed) {
    const float x = random_float(seed, 0, WIDTH);
    return (arc_vec3){x, random_float(seed, 0, HEIGHT), 0};
}

static void place_ring(bullet_ring *ring, uint64_t *seed) {
    const arc_vec3 centre = random_place(seed);
    const float first_angle = random_float(seed, 0, FULL_TURN);
    ring->speed = random_float(seed, LEAST_SPEED, MOST_SPEED);
    for (uint32_t i = 0; i < RING_BULLETS; i++) {
        const float angle = first_angle + FULL_TURN * (float)i / RING_BULLETS;
        ring->launches[i].position = centre;
        ring->launches[i].velocity =
            (arc_vec3){ring->speed * cosf(angle), ring->speed * sinf(angle), 0};
    }
}

// A figure of eight, once round in each loop of the script.
static arc_vec3 ship_at(uint32_t frame) {
    const float phase = FULL_TURN * (float)(frame % HELL_SCRIPT_FRAMES) / HELL_SCRIPT_FRAMES;
    return (arc_vec3){WIDTH / 2 + 200 * sinf(phase), HEIGHT * 0.75f + 60 * sinf(2 * phase), 0};
}

static void *create_input(void) {
    hell_frame *script = allocate_zeroed(HELL_SCRIPT_FRAMES, sizeof *script);
    uint64_t seed = 1;
    for (uint32_t frame = 0; frame < HELL_SCRIPT_FRAMES; frame++) {
        script[frame].ship_from = ship_at(frame);
        script[frame].ship_to = ship_at(frame + 1);
        for (uint32_t i = 0; i < RINGS_PER_FRAME; i++) {
            place_ring(&script[frame].rings[i], &seed);
        }
        for (uint32_t i = 0; i < CLEARS_PER_FRAME; i++) {
            script[frame].clears[i] = random_place(&seed);
        }
    }
    return script;
}

const workload hell_workload = {
    .name = "hell",
    .summary = "whole frames: 48,000 bullets, a ship with a graze ring, and 20 clears a frame",
    .create_input = create_input,
    .destroy_input = free,
    .contenders = {&hell_arcshot, &hell_plain_loop, &hell_fused_loop},
};
