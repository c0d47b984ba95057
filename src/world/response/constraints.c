#include "world/response/constraints.h"

// Normals that span less than this are dependent.
#define LEAST_VOLUME 1e-7

bool arc_project_onto(const arc_constraints *planes, uint32_t chosen, dvec v,
                      arc_projection *projection) {
    dvec normals[3];
    double shortfalls[3] = {0, 0, 0};
    uint32_t count = 0;
    for (uint32_t rest = chosen; rest; rest &= rest - 1, count++) {
        if (count == 3) {
            return false;
        }
        normals[count] = planes->normals[arc_lowest_bit(rest)];
        shortfalls[count] = planes->bounds[arc_lowest_bit(rest)] - dv_dot(normals[count], v);
    }
    *projection = (arc_projection){.result = v, .active = chosen};
    if (count < 2) {
        projection->result = count ? dv_add_scaled(v, normals[0], shortfalls[0]) : v;
        projection->loads[count ? arc_lowest_bit(chosen) : 0] = shortfalls[0];
        return true;
    }

    // With the dual basis, the change meets each shortfall, and each load is its part along a dual.
    normals[2] = count == 3 ? normals[2] : dv_unit_or(dv_cross(normals[0], normals[1]), dv_zero());
    const dvec duals[3] = {dv_cross(normals[1], normals[2]), dv_cross(normals[2], normals[0]),
                           dv_cross(normals[0], normals[1])};
    const double volume = dv_dot(normals[2], duals[2]);
    if (!(arc_abs(volume) > LEAST_VOLUME)) {
        return false;
    }
    dvec change = dv_zero();
    for (uint32_t i = 0; i < count; i++) {
        change = dv_add_scaled(change, duals[i], shortfalls[i] / volume);
    }
    projection->result = dv_add(v, change);
    uint32_t i = 0;
    for (uint32_t rest = chosen; rest; rest &= rest - 1, i++) {
        projection->loads[arc_lowest_bit(rest)] = dv_dot(change, duals[i]) / volume;
    }
    return true;
}

static double worst_shortfall(const arc_constraints *planes, dvec v) {
    double worst = 0;
    for (uint32_t i = 0; i < planes->count; i++) {
        worst = arc_max(worst, planes->bounds[i] - dv_dot(planes->normals[i], v));
    }
    return worst;
}

bool arc_project_among_several(const arc_constraints *planes, dvec v, double leverage,
                               arc_projection *projection) {
    // The sets of up to three of four planes, smallest first.
    static const uint8_t sets[] = {1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14};
    _Static_assert(ARC_MAX_SUPPORTS == 4, "the sets are of four planes");
    const double shortfall = worst_shortfall(planes, v);
    const double slack = 1e-8 * shortfall + 1e-13 * dv_largest(v);
    for (size_t i = 0; shortfall > 0 && i < ARC_COUNT_OF(sets); i++) {
        if (sets[i] >> planes->count || !arc_project_onto(planes, sets[i], v, projection)) {
            continue;
        }
        bool pushes = true;
        for (uint32_t j = 0; j < planes->count; j++) {
            pushes = pushes && (projection->loads[j] > 0) == (sets[i] >> j & 1);
        }
        if (pushes && worst_shortfall(planes, projection->result) <= slack &&
            dv_largest(dv_sub(projection->result, v)) <= leverage * shortfall) {
            return true;
        }
    }
    *projection = (arc_projection){.result = v};
    return shortfall <= slack;
}
