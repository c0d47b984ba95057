// The stage of grid_refresh.c that follows bodies with round proxies, compiled for each instruction
// set. `axes` is always a constant.

// Finds the spheres that hold the bodies' moves, and returns the lanes that are within their `fat`
// bounds, whose slack covers the rounding here.
ARC_INLINE uint32_t ARC_LANED(bound_moves)(const arc_body *bodies, const uint32_t *slots,
                                           const arc_fat_bounds *fat, vf *sphere, uint32_t axes) {
    const size_t body_floats = sizeof *bodies / sizeof(float);
    const size_t fat_floats = sizeof *fat / sizeof(float);
    vf to[4];
    vf from[4];
    vf centre[4]; // and the radius
    vf half[4];   // and the extent
    vf_load_rows((const float *)bodies + offsetof(arc_body, position) / sizeof(float), body_floats,
                 slots, to);
    vf_load_rows((const float *)bodies + offsetof(arc_body, start) / sizeof(float), body_floats,
                 slots, from);
    vf_load_rows((const float *)fat, fat_floats, arc_lane_numbers, centre);
    vf_load_rows((const float *)fat + 4, fat_floats, arc_lane_numbers, half);

    vf stretch[3];
    vf offset[3];
    sphere[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        sphere[axis] = vf_mul(vf_add(from[axis], to[axis]), vf_splat(0.5f));
        stretch[axis] = vf_abs(vf_sub(to[axis], sphere[axis]));
        offset[axis] = vf_abs(vf_sub(sphere[axis], centre[axis]));
    }
    const vf length = ARC_LANED(norm1)(stretch, axes);
    const vf magnitude = vf_add(vf_add(half[3], length), ARC_LANED(norm1)(sphere, axes));
    const vf radius =
        vf_mul_add(magnitude, vf_splat((float)ARC_CULL_MARGIN), vf_add(half[3], vf_splat(1e-15f)));
    sphere[3] = vf_add(radius, length);

    const vf room = vf_sub(centre[3], sphere[3]);
    vm within =
        vm_and(vf_less(centre[3], vf_splat(FLT_MAX)),
               vf_at_most(ARC_LANED(rough_dot)(offset, offset, axes), vf_mul(room, vf_abs(room))));
    ARC_EACH_AXIS (axis, axes) {
        within = vm_and(
            within, vf_at_most(vf_add(vf_add(offset[axis], stretch[axis]), radius), half[axis]));
    }
    return vm_bits(within);
}

ARC_INLINE uint32_t ARC_LANED(follow_spheres_on)(arc_grid *grid, const arc_scene *scene,
                                                 uint32_t first, uint32_t axes) {
    arc_body *bodies = scene->bodies;
    arc_proxy_sphere *spheres = grid->spheres + grid->first_body;
    const uint32_t *slots = scene->unsettled.slots + first;
    uint32_t shifted = 0;
    for (size_t i = 32; i-- > 0;) {
        const arc_body *body = &bodies[slots[i]];
        shifted = 2 * shifted +
                  (arc_has_round_proxy(body) && body->moving && !(body->dirty & ARC_DIRTY_PROXY));
    }
    if (!shifted) {
        return 0;
    }
    arc_proxy_sphere found[32];
    uint32_t within = 0;
    for (uint32_t lane = 0; lane < 32; lane += ARC_LANES) {
        vf sphere[4];
        within |= ARC_LANED(bound_moves)(bodies, slots + lane, grid->fat_bounds + first + lane,
                                         sphere, axes)
                  << lane;
        vf_store_rows((float *)(found + lane), 4, sphere);
    }
    ARC_EACH_ONE (i, shifted & within) {
        spheres[slots[i]] = found[i];
        bodies[slots[i]].dirty &= (uint8_t)~ARC_DIRTY_SHIFTED;
    }
    return shifted & within;
}

// Of 32 stamped colliders from `first` on, brings up to date the round proxies that have only
// shifted within their fat bounds, and returns those.
static uint32_t ARC_LANED(follow_spheres)(arc_grid *grid, const arc_scene *scene, uint32_t first) {
    return scene->dimensions == 3 ? ARC_LANED(follow_spheres_on)(grid, scene, first, 3)
                                  : ARC_LANED(follow_spheres_on)(grid, scene, first, 2);
}
