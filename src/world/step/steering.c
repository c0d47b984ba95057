#include "world/step/steering.h"

#include "world/chords.h"

// A target inside the turning circle cannot be reached by turning, and a missile that tries orbits
// it. So while the target is behind it and within this many turning radii, a missile flies
// straight. It then comes round from further than the circle is wide.
#define CROWDING_RADII 2.2

static void set_turn(arc_helm *helm, dvec axis, double angle) {
    const dquat turn = dq_about(dv_unit_or(axis, (dvec){0, 0, 1}), angle);
    const dvec units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int column = 0; column < 3; column++) {
        const arc_vec3 change = dv_narrow(dv_sub(dq_rotate(turn, units[column]), units[column]));
        helm->turn[0][column] = change.x;
        helm->turn[1][column] = change.y;
        helm->turn[2][column] = change.z;
    }
}

arc_helm arc_helm_for(const arc_rules *rules, const arc_scene *scene, const arc_extra *own,
                      double duration) {
    const arc_steering *steering = &rules->steering;
    const double half = duration / 2;
    arc_helm helm = {.speed_gain = (float)((double)steering->acceleration * half),
                     .least_speed = steering->min_speed,
                     .most_speed = steering->max_speed,
                     .turns = steering->turn_rate != 0};
    if (helm.turns) {
        set_turn(&helm, dv_widen(steering->turn_axis), (double)steering->turn_rate * half);
    }

    const arc_id target = own ? own->target : steering->target;
    const arc_body *body = arc_scene_find(scene, target);
    const arc_vec3 *point = own ? &own->target_point : &steering->target_point;
    const double rate = steering->homing_rate;
    helm.homes = rate > 0 && (body || target == ARC_TARGET_POINT);
    if (helm.homes) {
        double sine;
        double cosine;
        arc_sin_cos(arc_min(rate * half, ARC_PI), &sine, &cosine);
        arc_copy_bytes(helm.target, body ? &body->position : point, sizeof helm.target);
        helm.homing_sine = (float)sine;
        helm.homing_cosine = (float)cosine;
        helm.crowding_square =
            (float)arc_min(CROWDING_RADII * CROWDING_RADII / (rate * rate), 1e12);
    }
    return helm;
}

#define ARC_KERNEL_FILE "world/step/steering_kernel.h"
#include "base/lanes/for_each.h"

typedef void steer_function(const arc_helm *, const arc_bitset *, arc_block *, uint32_t);

void arc_steer_block(arc_isa isa, const arc_helm *helm, const arc_bitset *chosen, arc_block *block,
                     uint32_t dimensions) {
    static steer_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(steer_block);
    kernels[isa](helm, chosen, block, dimensions);
}

arc_vec3 arc_steer_one(const arc_helm *helm, arc_kinetics state, uint32_t dimensions) {
    const float position[3] = {state.position.x, state.position.y, state.position.z};
    float velocity[3] = {state.velocity.x, state.velocity.y, state.velocity.z};
    if (dimensions == 3) {
        steer_lanes_scalar(helm, position, velocity, 3);
    } else {
        steer_lanes_scalar(helm, position, velocity, 2);
    }
    return (arc_vec3){velocity[0], velocity[1], velocity[2]};
}
