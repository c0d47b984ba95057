#include "collision/broad_phase/grid_proxies.h"

#include "base/check.h"

// Past this many proxies, a geometry is one proxy and finds its own parts.
#define MAX_PART_PROXIES (1u << 20)

// A cluster may be this many times as wide as its smallest member.
#define MOST_CLUSTER_SPREAD 5.0f

arc_status arc_grid_append(arc_grid *grid, const arc_scene *scene, const arc_proxy *proxy) {
    const uint32_t number = grid->extent.proxies;
    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->proxies, grid->proxy_capacity, number + 1));
    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->spheres, grid->sphere_capacity, number + 1));
    arc_grid_replace(grid, number, proxy);
    grid->extent.proxies++;
    return ARC_OK;
}

// Neighbouring parts of one body.
typedef struct part_group {
    uint32_t parts[ARC_MAX_CLUSTER];
    uint32_t count;
} part_group;

static arc_status append_group(arc_grid *grid, const arc_scene *scene, const arc_body *body,
                               const part_group *group) {
    const uint32_t first = grid->extent.proxies;
    arc_primitive primitives[ARC_MAX_CLUSTER];
    uint32_t count = 0;
    float smallest = FLT_MAX;
    for (uint32_t i = 0; i < group->count; i++) {
        if (arc_geometry_primitive(body->geometry, body->tiles, group->parts[i],
                                   &primitives[count])) {
            const arc_proxy proxy = arc_proxy_of_part(body, group->parts[i], &primitives[count++]);
            smallest = proxy.radius < smallest ? proxy.radius : smallest;
            ARC_TRY(arc_grid_append(grid, scene, &proxy));
        }
    }
    if (count < 2) {
        return ARC_OK;
    }
    const arc_proxy cluster = arc_proxy_of_cluster(body, first, primitives, count);
    if (cluster.radius > MOST_CLUSTER_SPREAD * smallest) {
        return ARC_OK;
    }
    for (uint32_t i = 0; i < count; i++) {
        grid->proxies[first + i].rank = ARC_MEMBER_RANK;
    }
    return arc_grid_append(grid, scene, &cluster);
}

// Squares of two cells by two.
static arc_status append_heightfield(arc_grid *grid, const arc_scene *scene, const arc_body *body) {
    const arc_stored_geometry *field = body->geometry;
    for (uint32_t row = 0; row < field->rows; row += 2) {
        for (uint32_t column = 0; column < field->columns; column += 2) {
            part_group group = {.count = 0};
            for (uint32_t i = 0; i < 8; i++) {
                const uint32_t x = column + i / 2 % 2;
                const uint32_t z = row + i / 4;
                group.parts[group.count] = 2 * (x + z * field->columns) + i % 2;
                group.count += x < field->columns && z < field->rows;
            }
            ARC_TRY(append_group(grid, scene, body, &group));
        }
    }
    return ARC_OK;
}

// Recursion is safe in these two, as the tree keeps its depth near the logarithm of its size.
static void group_leaves(const arc_node *nodes, uint32_t index, part_group *group) {
    for (; nodes[index].leaves > 1; index = nodes[index].children[1]) {
        group_leaves(nodes, nodes[index].children[0], group);
    }
    group->parts[group->count++] = nodes[index].children[0];
}

static arc_status append_mesh_branch(arc_grid *grid, const arc_scene *scene, const arc_body *body,
                                     uint32_t index) {
    const arc_node *nodes = body->geometry->bvh.nodes;
    for (; nodes[index].leaves > ARC_MAX_CLUSTER; index = nodes[index].children[1]) {
        ARC_TRY(append_mesh_branch(grid, scene, body, nodes[index].children[0]));
    }
    part_group group = {.count = 0};
    group_leaves(nodes, index, &group);
    return append_group(grid, scene, body, &group);
}

// Floats must be able to tell its cells apart.
static bool is_level_heightfield(const arc_body *body) {
    const arc_stored_geometry *field = body->geometry;
    return field && field->heights && !body->rotated && !body->moving &&
           arc_min(field->cell_width, field->cell_depth) >
               arc_body_magnitude(body) * 0x1p-20 + 1e-15;
}

static arc_status append_body(arc_grid *grid, const arc_scene *scene, const arc_body *body) {
    const arc_stored_geometry *geometry = body->geometry;
    if (is_level_heightfield(body) || !arc_has_parts(body) || body->moving ||
        grid->extent.proxies + geometry->part_count > MAX_PART_PROXIES) {
        const arc_proxy proxy = arc_proxy_of_body(body, scene->dimensions);
        return arc_grid_append(grid, scene, &proxy);
    }
    if (geometry->type == ARC_GEOMETRY_HEIGHTFIELD) {
        return append_heightfield(grid, scene, body);
    }
    if (geometry->type == ARC_GEOMETRY_MESH) {
        return append_mesh_branch(grid, scene, body, geometry->bvh.root);
    }
    for (uint32_t part = 0; part < geometry->part_count; part++) {
        ARC_TRY(append_group(grid, scene, body, &(part_group){{part}, 1}));
    }
    return ARC_OK;
}

static arc_status append_bodies(arc_grid *grid, const arc_scene *scene, bool level) {
    for (const arc_body *body = scene->bodies; body < scene->bodies + scene->slot_count; body++) {
        if (body->id && is_level_heightfield(body) == level) {
            ARC_TRY(append_body(grid, scene, body));
        }
    }
    return ARC_OK;
}

arc_status arc_grid_append_scene(arc_grid *grid, const arc_scene *scene) {
    ARC_TRY(append_bodies(grid, scene, true));
    grid->field_count = grid->extent.proxies;
    return append_bodies(grid, scene, false);
}
