// Steering changes a velocity by half a step's worth before the flight, and by the other half
// after. That is exact for a steady acceleration, keeps the speed in a turn, and leaves the sweep a
// plain curve.
#ifndef ARC_WORLD_STEER_H
#define ARC_WORLD_STEER_H

#include "world/world.h"

// One such half.
typedef struct arc_helm {
    float speed_gain, least_speed, most_speed;
    bool turns, homes;
    float turn[3][3]; // a rotation matrix less the identity, so that a small turn keeps its digits
    float target[3];
    float homing_cosine, homing_sine;
    float crowding_square; // of the time to reach a target that is too near to turn towards
} arc_helm;

// `own` holds the projectile's own target, or is null for the kind's.
arc_helm arc_helm_for(const arc_rules *rules, const arc_scene *scene, const arc_extra *own,
                      double duration);

void arc_steer_block(arc_isa isa, const arc_helm *helm, const arc_bitset *chosen, arc_block *block,
                     uint32_t dimensions);

// The same for one projectile, to the bit.
arc_vec3 arc_steer_one(const arc_helm *helm, arc_kinetics state, uint32_t dimensions);

#endif
