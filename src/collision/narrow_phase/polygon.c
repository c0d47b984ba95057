#include "collision/narrow_phase/separation.h"

arc_separation arc_separation_from_polygon(const arc_stored_geometry *polygon, double x, double y) {
    const arc_vec3 *points = polygon->points;
    const dvec *normals = polygon->normals;
    const uint32_t count = polygon->point_count;
    uint32_t edge = 0;
    double height = -DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const double over =
            (x - (double)points[i].x) * normals[i].x + (y - (double)points[i].y) * normals[i].y;
        edge += (uint32_t)(over > height) * (i - edge); // a branch would be mispredicted
        height = arc_max(over, height);
    }

    // The nearest point is on the edge that the point is highest over. Where points lie in a line,
    // that can be any of several edges, so this goes on along them.
    const dvec point = {x, y, 0};
    for (uint32_t tried = 0; height > 0 && tried < count; tried++) {
        const uint32_t next = edge + 1 < count ? edge + 1 : 0;
        const dvec from_start = dv_sub(point, dv_widen(points[edge]));
        const dvec from_end = dv_sub(point, dv_widen(points[next]));
        const bool before = dv_cross(normals[edge], from_start).z < 0;
        if (!before && dv_cross(normals[edge], from_end).z <= 0) {
            return (arc_separation){dv_dot(from_start, normals[edge]), normals[edge], false};
        }
        const uint32_t neighbour = before ? (edge ? edge : count) - 1 : next;
        const dvec offset = before ? from_start : from_end;
        const double along = dv_cross(normals[neighbour], offset).z;
        if (before ? along >= 0 : along <= 0) {
            const dvec normal = dv_unit_or(offset, normals[edge]);
            const double lean = arc_min(arc_abs(dv_cross(normal, normals[edge]).z),
                                        arc_abs(dv_cross(normal, normals[neighbour]).z));
            return (arc_separation){dv_length(offset), normal, lean > ARC_LEAST_LEAN};
        }
        edge = neighbour;
    }
    return (arc_separation){height, normals[edge], false};
}
