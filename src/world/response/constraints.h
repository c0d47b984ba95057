// Keeps a velocity or a displacement on the right side of a few planes at once. That is a small
// linear complementarity problem, which is solved exactly by trying each set of active planes.
#ifndef ARC_WORLD_CONSTRAINTS_H
#define ARC_WORLD_CONSTRAINTS_H

#include "collision/manifold.h"

// normals[i] . v >= bounds[i]
typedef struct arc_constraints {
    uint32_t count;
    dvec normals[ARC_MAX_SUPPORTS];
    double bounds[ARC_MAX_SUPPORTS];
} arc_constraints;

// The nearest vector that keeps to them is v plus the sum of loads[i] normals[i].
typedef struct arc_projection {
    dvec result;
    double loads[ARC_MAX_SUPPORTS];
    uint32_t active; // a bit for each plane that has a load
} arc_projection;

// A wedge that would move a vector this many times as far as any plane asks is no way out.
#define ARC_MOST_LEVERAGE 1024

// Puts `v` on each of the `chosen` planes, with loads of either sign. False if they are dependent.
bool arc_project_onto(const arc_constraints *planes, uint32_t chosen, dvec v,
                      arc_projection *projection);

bool arc_project_among_several(const arc_constraints *planes, dvec v, double leverage,
                               arc_projection *projection);

// False if the planes leave no room, or none within that `leverage`. The result is then `v`.
ARC_INLINE bool arc_project(const arc_constraints *planes, dvec v, double leverage,
                            arc_projection *projection) {
    if (planes->count != 1) {
        return arc_project_among_several(planes, v, leverage, projection);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the one plane is set
    const double load = arc_max(planes->bounds[0] - dv_dot(planes->normals[0], v), 0);
    projection->result = dv_add_scaled(v, planes->normals[0], load);
    projection->loads[0] = load;
    projection->active = load > 0;
    return true;
}

// The part of `v` in which the `active` planes leave it free: along one, or along two's crease.
ARC_INLINE dvec arc_free_part(const arc_constraints *planes, uint32_t active, dvec v) {
    if (!active) {
        return v;
    }
    const dvec first = planes->normals[arc_lowest_bit(active)];
    const uint32_t others = active & (active - 1);
    if (!others) {
        return dv_reject(v, first);
    }
    if (others & (others - 1)) {
        return dv_zero();
    }
    const dvec crease =
        dv_unit_or(dv_cross(first, planes->normals[arc_lowest_bit(others)]), dv_zero());
    return dv_scale(crease, dv_dot(v, crease));
}

#endif
