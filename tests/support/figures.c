#include "support/figures.h"

#include <string.h>

figure empty_figure(arc_geometry_type type) {
    figure f = {.collider = sphere_at(V(0, 0, 0), 0)};
    f.collider.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_geometry_init(&f.geometry, sizeof f.geometry));
    f.geometry.type = type;
    return f;
}

figure figure_of_points(arc_geometry_type type, const arc_vec3 *points, uint32_t count) {
    figure f = empty_figure(type);
    f.geometry.point_count = count;
    memcpy(f.points, points, count * sizeof *points);
    return f;
}

static figure grid_figure(arc_geometry_type type, uint32_t columns, uint32_t rows, float side) {
    figure f = empty_figure(type);
    assert_in_range(columns * rows, 1, FIGURE_ROOM);
    f.geometry.columns = columns;
    f.geometry.rows = rows;
    f.geometry.cell_width = f.geometry.cell_depth = side;
    return f;
}

figure tile_map(uint32_t columns, float side, const char *picture) {
    figure f = grid_figure(ARC_GEOMETRY_TILES, columns, (uint32_t)strlen(picture) / columns, side);
    for (size_t i = 0; picture[i]; i++) {
        f.cells[i] = picture[i] == '#';
    }
    return f;
}

figure level_field(uint32_t columns, uint32_t rows, float side) {
    return grid_figure(ARC_GEOMETRY_HEIGHTFIELD, columns, rows, side);
}

static void corners_of_field_part(const figure *field, uint32_t part, uint32_t corners[3]) {
    const uint32_t columns = field->geometry.columns;
    const uint32_t origin = part / 2 / (columns - 1) * columns + part / 2 % (columns - 1);
    corners[0] = origin + 1;
    corners[1] = origin + columns;
    corners[2] = part % 2 ? origin + columns + 1 : origin;
}

static void corner_of_field(const figure *field, uint32_t index, double corner[3]) {
    const uint32_t row = index / field->geometry.columns;
    corner[0] = index % field->geometry.columns * (double)field->geometry.cell_width;
    corner[1] = field->heights[index];
    corner[2] = row * (double)field->geometry.cell_depth;
}

figure mesh_of_field(const figure *field) {
    figure mesh = empty_figure(ARC_GEOMETRY_MESH);
    mesh.collider = field->collider;
    mesh.geometry.point_count = field->geometry.columns * field->geometry.rows;
    mesh.geometry.triangle_count = part_count(field);
    assert_in_range(part_count(field), 1, FIGURE_ROOM);
    for (uint32_t i = 0; i < mesh.geometry.point_count; i++) {
        double corner[3];
        corner_of_field(field, i, corner);
        mesh.points[i] = V((float)corner[0], (float)corner[1], (float)corner[2]);
    }
    for (uint32_t part = 0; part < part_count(field); part++) {
        corners_of_field_part(field, part, &mesh.indices[3 * (size_t)part]);
    }
    return mesh;
}

void add_block(figure *f, arc_vec3 low, arc_vec3 high) {
    static const uint32_t corners[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    arc_geometry *g = &f->geometry;
    for (uint32_t i = 0; i < 36; i++) {
        f->indices[3 * g->triangle_count + i] = g->point_count + corners[i];
    }
    for (uint32_t i = 0; i < 8; i++) {
        f->points[g->point_count++] =
            V(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    g->triangle_count += 12;
}

figure block_between(arc_geometry_type type, arc_vec3 low, arc_vec3 high) {
    figure f = empty_figure(type);
    add_block(&f, low, high);
    return f;
}

static figure random_geometry(uint64_t *seed, arc_geometry_type type, double size) {
    figure f = empty_figure(type);
    arc_geometry *g = &f.geometry;
    g->point_count = (type == ARC_GEOMETRY_HULL ? 4 : 3) + (uint32_t)(random_bits(seed) % 5);
    g->triangle_count = 6;
    g->columns = 2 + (uint32_t)(random_bits(seed) % 4);
    g->rows = 2 + (uint32_t)(random_bits(seed) % 3);
    g->cell_width = (float)random_between(seed, size / 4, size / 2);
    g->cell_depth = (float)random_between(seed, size / 4, size / 2);
    const double winding = random_bits(seed) % 2 ? 1 : -1;
    for (uint32_t i = 0; i < 20; i++) {
        const double angle =
            winding * (i + random_between(seed, 0, 0.8)) * 2 * acos(-1) / g->point_count;
        f.points[i] = type == ARC_GEOMETRY_POLYGON
                          ? V2((float)(size * cos(angle)), (float)(size * sin(angle) / 2))
                          : random_in_box(seed, size);
        f.indices[i] = (uint32_t)(random_bits(seed) % g->point_count); // some have no area
        f.cells[i] = (uint8_t)(random_bits(seed) % 3);
        f.heights[i] = (float)random_between(seed, -size / 3, size / 3);
    }
    return f;
}

// Two spikes on a ring of corners at uneven distances, so it is seldom convex. Either winding.
static figure random_solid_mesh(uint64_t *seed, double size) {
    figure f = empty_figure(ARC_GEOMETRY_SOLID_MESH);
    const uint32_t ring = 3 + (uint32_t)(random_bits(seed) % 3);
    const uint32_t winding = (uint32_t)(random_bits(seed) % 2);
    for (uint32_t i = 0; i < ring; i++) {
        const double angle = (i + random_between(seed, 0, 0.4)) * 2 * acos(-1) / ring;
        const double reach = random_between(seed, size / 5, size);
        f.points[i] = V((float)(reach * cos(angle)), (float)random_between(seed, -size, size) / 2,
                        (float)(reach * sin(angle)));
        for (uint32_t spike = 0; spike < 2; spike++) {
            uint32_t *corners = &f.indices[3 * (size_t)f.geometry.triangle_count++];
            corners[spike ^ winding] = i;
            corners[1 ^ spike ^ winding] = (i + 1) % ring;
            corners[2] = ring + spike;
        }
    }
    f.points[ring] = V2(0, (float)random_between(seed, size / 5, size));
    f.points[ring + 1] = V2(0, -(float)random_between(seed, size / 5, size));
    f.geometry.point_count = ring + 2;
    return f;
}

figure random_figure(uint64_t *seed, uint32_t dimensions, double spread, double size) {
    const arc_collider collider = random_collider(seed, dimensions, spread, size);
    const uint64_t choice = random_bits(seed) % 8;
    if (choice >= 4) {
        return (figure){.collider = collider};
    }
    const arc_geometry_type type =
        (arc_geometry_type)(dimensions == 2 ? choice : ARC_GEOMETRY_HEIGHTFIELD + choice);
    figure f = type == ARC_GEOMETRY_SOLID_MESH ? random_solid_mesh(seed, size)
                                               : random_geometry(seed, type, size);
    f.collider.position = collider.position;
    f.collider.rotation = collider.rotation;
    return f;
}

arc_id add_figure(arc_scene *scene, figure *f) {
    if (f->collider.shape == ARC_SHAPE_GEOMETRY) {
        arc_geometry geometry = f->geometry;
        geometry.points = f->points;
        geometry.indices = f->indices;
        geometry.cells = f->cells;
        geometry.heights = f->heights;
        geometry.materials = f->materials;
        assert_ok(arc_scene_add_geometry(scene, &geometry, &f->collider.geometry));
    }
    return add_collider(scene, f->collider);
}

uint32_t part_count(const figure *f) {
    const arc_geometry *g = &f->geometry;
    const uint32_t counts[] = {1,
                               g->point_count - 1,
                               g->point_count,
                               g->columns * g->rows,
                               2 * (g->columns - 1) * (g->rows - 1),
                               g->triangle_count,
                               1,
                               g->triangle_count};
    return f->collider.shape == ARC_SHAPE_GEOMETRY ? counts[g->type] : 1;
}

static double distance_to_edge(const figure *f, uint32_t edge, const double point[3]) {
    const arc_vec3 a = f->points[edge];
    const arc_vec3 b = f->points[(edge + 1) % f->geometry.point_count];
    return distance_to_segment((double[]){a.x, a.y, 0}, (double[]){b.x, b.y, 0}, point);
}

// A point is inside if a ray from it crosses an odd number of edges.
static double distance_to_polygon(const figure *f, const double point[3]) {
    double nearest = INFINITY;
    bool inside = false;
    for (uint32_t i = 0; i < f->geometry.point_count; i++) {
        const arc_vec3 a = f->points[i];
        const arc_vec3 b = f->points[(i + 1) % f->geometry.point_count];
        nearest = fmin(nearest, distance_to_edge(f, i, point));
        inside ^= (a.y > point[1]) != (b.y > point[1]) &&
                  point[0] < a.x + ((double)b.x - a.x) * (point[1] - a.y) / ((double)b.y - a.y);
    }
    return inside ? -nearest : nearest;
}

// Solves for the nearest point of the triangle's plane, which counts if it is within the triangle.
static double distance_to_triangle(double corners[3][3], const double point[3]) {
    double nearest = INFINITY;
    double u[3];
    double v[3];
    double w[3];
    for (int i = 0; i < 3; i++) {
        nearest = fmin(nearest, distance_to_segment(corners[i], corners[(i + 1) % 3], point));
        u[i] = corners[1][i] - corners[0][i];
        v[i] = corners[2][i] - corners[0][i];
        w[i] = point[i] - corners[0][i];
    }
    const double determinant = dot3(u, u) * dot3(v, v) - dot3(u, v) * dot3(u, v);
    const double s = (dot3(w, u) * dot3(v, v) - dot3(w, v) * dot3(u, v)) / determinant;
    const double t = (dot3(w, v) * dot3(u, u) - dot3(w, u) * dot3(u, v)) / determinant;
    for (int i = 0; i < 3; i++) {
        w[i] -= s * u[i] + t * v[i];
    }
    return s >= 0 && t >= 0 && s + t <= 1 ? fmin(nearest, sqrt(dot3(w, w))) : nearest;
}

// How far the point is in front of the corners' plane, or -infinity unless all of the figure's
// points lie on one side of that.
static double height_over_face(const figure *f, double corners[3][3], const double point[3]) {
    double normal[3];
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        normal[i] = (corners[1][j] - corners[0][j]) * (corners[2][k] - corners[0][k]) -
                    (corners[1][k] - corners[0][k]) * (corners[2][j] - corners[0][j]);
    }
    const double length = sqrt(dot3(normal, normal));
    const double level = dot3(normal, corners[0]);
    bool sides[2] = {false, false};
    for (uint32_t i = 0; i < f->geometry.point_count; i++) {
        const arc_vec3 p = f->points[i];
        const double height = (dot3(normal, (double[]){p.x, p.y, p.z}) - level) / length;
        sides[height > 0] |= fabs(height) > 1e-10;
    }
    const double height = (dot3(normal, point) - level) / length;
    return sides[0] == sides[1] ? -INFINITY : (sides[0] ? 1 : -1) * height;
}

// Every face is made of triangles of the points. The nearest is one that the point is in front of.
static double distance_to_hull(const figure *f, const double point[3]) {
    double nearest = INFINITY;
    double highest = -INFINITY;
    for (uint32_t a = 2; a < f->geometry.point_count; a++) {
        for (uint32_t pair = 0; pair < a * a; pair++) {
            if (pair / a < pair % a) {
                const arc_vec3 p = f->points[a];
                const arc_vec3 q = f->points[pair / a];
                const arc_vec3 r = f->points[pair % a];
                double corners[3][3] = {{p.x, p.y, p.z}, {q.x, q.y, q.z}, {r.x, r.y, r.z}};
                const double height = height_over_face(f, corners, point);
                nearest =
                    height > 0 ? fmin(nearest, distance_to_triangle(corners, point)) : nearest;
                highest = fmax(highest, height);
            }
        }
    }
    return highest > 0 ? nearest : highest;
}

static double distance_in_frame(const figure *f, uint32_t part, const double point[3]) {
    const arc_geometry *g = &f->geometry;
    if (g->type == ARC_GEOMETRY_POLYGON) {
        return distance_to_polygon(f, point);
    }
    if (g->type == ARC_GEOMETRY_HULL) {
        return distance_to_hull(f, point);
    }
    if (g->type == ARC_GEOMETRY_TILES) {
        const uint32_t row = part / g->columns;
        const double offset[3] = {point[0] - (part % g->columns + 0.5) * g->cell_width,
                                  point[1] - (row + 0.5) * g->cell_depth, 0};
        const double half[3] = {g->cell_width / 2, g->cell_depth / 2, 0};
        return f->cells[part] ? distance_to_box(half, 2, offset) : INFINITY;
    }
    if (g->type < ARC_GEOMETRY_TILES) {
        return distance_to_edge(f, part, point);
    }
    double corners[3][3];
    for (uint32_t i = 0; i < 3; i++) {
        if (g->type == ARC_GEOMETRY_HEIGHTFIELD) {
            uint32_t indices[3];
            corners_of_field_part(f, part, indices);
            corner_of_field(f, indices[i], corners[i]);
        } else {
            const arc_vec3 corner = f->points[f->indices[3 * part + i]];
            memcpy(corners[i], (double[]){corner.x, corner.y, corner.z}, sizeof corners[i]);
        }
    }
    return distance_to_triangle(corners, point);
}

static double distance_to_parts(const figure *f, uint32_t dimensions, uint32_t first, uint32_t end,
                                const double point[3]) {
    if (f->collider.shape != ARC_SHAPE_GEOMETRY) {
        return distance_to_collider(&f->collider, dimensions, point);
    }
    double local[3];
    to_collider_frame(&f->collider, dimensions, point, local);
    double nearest = INFINITY;
    for (uint32_t part = first; part < end; part++) {
        nearest = fmin(nearest, distance_in_frame(f, part, local));
    }
    return nearest;
}

double distance_to_part(const figure *f, uint32_t dimensions, uint32_t part,
                        const double point[3]) {
    assert_in_range(part, 0, part_count(f) - 1);
    return distance_to_parts(f, dimensions, part, part + 1, point);
}

// Seen from inside a closed surface, its triangles' solid angles add up to the whole sphere's.
static bool is_in_solid_mesh(const figure *f, const double point[3]) {
    double local[3];
    to_collider_frame(&f->collider, 3, point, local);
    double half_angles = 0;
    for (size_t part = 0; part < f->geometry.triangle_count; part++) {
        double rays[3][3];
        for (size_t i = 0; i < 3; i++) {
            const arc_vec3 corner = f->points[f->indices[3 * part + i]];
            const double ray[3] = {corner.x - local[0], corner.y - local[1], corner.z - local[2]};
            for (int axis = 0; axis < 3; axis++) {
                rays[i][axis] = ray[axis] / sqrt(dot3(ray, ray));
            }
        }
        double volume = 0;
        double cosines = 1;
        for (int i = 0; i < 3; i++) {
            const int j = (i + 1) % 3;
            const int k = (i + 2) % 3;
            volume += rays[0][i] * (rays[1][j] * rays[2][k] - rays[1][k] * rays[2][j]);
            cosines += dot3(rays[i], rays[j]);
        }
        half_angles += atan2(volume, cosines);
    }
    return fabs(half_angles) > acos(-1);
}

double distance_to_figure(const figure *f, uint32_t dimensions, const double point[3]) {
    const double nearest = distance_to_parts(f, dimensions, 0, part_count(f), point);
    return f->geometry.type == ARC_GEOMETRY_SOLID_MESH && is_in_solid_mesh(f, point) ? -nearest
                                                                                     : nearest;
}
