// The kernel behind steer.h, compiled for each instruction set. Its results are kept, so each lane
// is guarded against division by 0.

ARC_INLINE void ARC_LANED(turn_lanes)(const arc_helm *helm, vf *velocity, uint32_t axes) {
    vf change[3];
    ARC_EACH_AXIS (axis, axes) {
        const vf row[3] = {vf_splat(helm->turn[axis][0]), vf_splat(helm->turn[axis][1]),
                           vf_splat(helm->turn[axis][2])};
        change[axis] = ARC_LANED(dot)(row, velocity, axes);
    }
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_add(velocity[axis], change[axis]);
    }
}

// Scales `v` to length 1, or to nothing if it is too short to have a direction. Returns its length.
ARC_INLINE vf ARC_LANED(normalise)(vf *v, uint32_t axes) {
    const vf length = vf_sqrt(ARC_LANED(dot)(v, v, axes));
    const vf inverse =
        vf_select(vf_less(vf_splat(1e-15f), length),
                  vf_div(vf_splat(1), vf_max(length, vf_splat(1e-15f))), vf_splat(0));
    ARC_EACH_AXIS (axis, axes) {
        v[axis] = vf_mul(v[axis], inverse);
    }
    return length;
}

// Turns `heading` towards the target, by no more than the helm allows.
ARC_INLINE void ARC_LANED(home_lanes)(const arc_helm *helm, const vf *position, vf speed,
                                      vf *heading, uint32_t axes) {
    vf wanted[3];
    ARC_EACH_AXIS (axis, axes) {
        wanted[axis] = vf_sub(vf_splat(helm->target[axis]), position[axis]);
    }
    const vf distance = ARC_LANED(normalise)(wanted, axes);
    const vf cosine = ARC_LANED(dot)(wanted, heading, axes);

    // With the target dead astern, any side will do.
    vf side[3];
    vf any_side[3] = {vf_sub(vf_splat(0), heading[1]), heading[0], vf_splat(0)};
    any_side[0] = vf_select(vf_less(ARC_LANED(dot)(heading, heading, 2), vf_splat(1e-12f)),
                            vf_splat(1), any_side[0]);
    ARC_EACH_AXIS (axis, axes) {
        side[axis] = vf_sub(wanted[axis], vf_mul(heading[axis], cosine));
    }
    const vf sine = vf_sqrt(ARC_LANED(dot)(side, side, axes));
    const vm astern = vm_and(vf_less(sine, vf_splat(1e-4f)), vf_less(cosine, vf_splat(0)));
    ARC_EACH_AXIS (axis, axes) {
        side[axis] = vf_select(astern, any_side[axis], side[axis]);
    }
    ARC_LANED(normalise)(side, axes);

    // The sine of what the turn would leave is sharper than a cosine when the angles are small.
    const vf left = vf_sub(vf_mul(sine, vf_splat(helm->homing_cosine)),
                           vf_mul(cosine, vf_splat(helm->homing_sine)));
    const vm arrives = vm_and(vf_at_most(left, vf_splat(0)),
                              vf_at_most(vf_splat(helm->homing_cosine - 0.001f), cosine));
    const vm crowded = vf_less(vf_mul(distance, distance),
                               vf_mul(vf_mul(speed, speed), vf_splat(helm->crowding_square)));
    const vm holds = vm_or(vm_and(crowded, vf_less(cosine, vf_splat(0))),
                           vf_at_most(distance, vf_splat(1e-15f)));
    ARC_EACH_AXIS (axis, axes) {
        const vf turned = vf_add(vf_mul(heading[axis], vf_splat(helm->homing_cosine)),
                                 vf_mul(side[axis], vf_splat(helm->homing_sine)));
        heading[axis] = vf_select(holds, heading[axis], vf_select(arrives, wanted[axis], turned));
    }
    ARC_LANED(normalise)(heading, axes);
}

ARC_INLINE void ARC_LANED(steer_lanes)(const arc_helm *helm, const vf *position, vf *velocity,
                                       uint32_t axes) {
    if (helm->turns) {
        ARC_LANED(turn_lanes)(helm, velocity, axes);
    }
    if (!helm->homes && helm->speed_gain == 0) {
        return;
    }
    vf heading[3];
    ARC_EACH_AXIS (axis, axes) {
        heading[axis] = velocity[axis];
    }
    const vf speed = ARC_LANED(normalise)(heading, axes);
    if (helm->homes) {
        ARC_LANED(home_lanes)(helm, position, speed, heading, axes);
    }

    // The limits end the change; they do not pull back a speed that is already past them.
    const vf least = vf_min(vf_splat(helm->least_speed), speed);
    const vf most = vf_max(vf_splat(helm->most_speed), speed);
    const vf new_speed = vf_min(vf_max(vf_add(speed, vf_splat(helm->speed_gain)), least), most);
    const vm steerable = vm_and(vf_less(vf_splat(1e-15f), speed), vf_less(speed, vf_splat(1e18f)));
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_select(steerable, vf_mul(heading[axis], new_speed), velocity[axis]);
    }
}

ARC_INLINE void ARC_LANED(steer_on_axes)(const arc_helm *helm, const arc_bitset *chosen,
                                         arc_block *block, uint32_t axes) {
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        const uint32_t members = chosen->words[i / 32] >> i % 32 & ARC_ALL_LANES;
        if (!members) {
            continue;
        }
        vf position[3];
        vf velocity[3];
        ARC_EACH_AXIS (axis, axes) {
            position[axis] = vf_load(&block->columns[axis][i]);
            velocity[axis] = vf_load(&block->columns[axes + axis][i]);
        }
        ARC_LANED(steer_lanes)(helm, position, velocity, axes);
        ARC_EACH_AXIS (axis, axes) {
            float *column = &block->columns[axes + axis][i];
            vf_store(column, vf_select(vm_from_bits(members), velocity[axis], vf_load(column)));
        }
    }
}

static void ARC_LANED(steer_block)(const arc_helm *helm, const arc_bitset *chosen, arc_block *block,
                                   uint32_t dimensions) {
    if (dimensions == 3) {
        ARC_LANED(steer_on_axes)(helm, chosen, block, 3);
    } else {
        ARC_LANED(steer_on_axes)(helm, chosen, block, 2);
    }
}
