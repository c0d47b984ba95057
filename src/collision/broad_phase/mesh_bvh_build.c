// Builds a binary BVH by SAH, and collapses it into wide nodes.
#include "base/check.h"
#include "collision/broad_phase/mesh_bvh.h"

static arc_aabb bounds_of_part(const void *context, uint32_t part) {
    arc_primitive primitive = {0};
    arc_geometry_primitive(context, NULL, part, &primitive);
    const dvec third = primitive.type == ARC_PRIMITIVE_TRIANGLE ? primitive.c : primitive.a;
    const arc_vec3 low = dv_narrow(dv_min(dv_min(primitive.a, primitive.b), third));
    const arc_vec3 high = dv_narrow(dv_max(dv_max(primitive.a, primitive.b), third));
    return (arc_aabb){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

// Chooses the binary nodes that become one wide node's children, and returns their number. It opens
// the largest first, but a branch that would fill a node of its own only if all of it fits.
static uint32_t choose_children(const arc_node *binary, uint32_t top, uint32_t *children) {
    uint32_t count = 1;
    children[0] = top;
    while (count < ARC_NODE_WIDTH) {
        uint32_t best = count;
        double largest = -1;
        for (uint32_t i = 0; i < count; i++) {
            const arc_node *node = &binary[children[i]];
            const bool opens = node->leaves > ARC_NODE_WIDTH ||
                               (node->leaves > 1 && count - 1 + node->leaves <= ARC_NODE_WIDTH);
            if (opens && arc_aabb_area(&node->bounds) > largest) {
                largest = arc_aabb_area(&node->bounds);
                best = i;
            }
        }
        if (best == count) {
            break;
        }
        children[count++] = binary[children[best]].children[1];
        children[best] = binary[children[best]].children[0];
    }
    return count;
}

// Recursion is safe in this file, as the binary tree keeps its depth near the logarithm of its
// size.
static uint32_t count_wide_nodes(const arc_node *binary, uint32_t top) {
    uint32_t children[ARC_NODE_WIDTH];
    uint32_t nodes = 1;
    for (uint32_t i = choose_children(binary, top, children); i-- > 0;) {
        nodes += binary[children[i]].leaves > 1 ? count_wide_nodes(binary, children[i]) : 0;
    }
    return nodes;
}

// The slab of some parts. Its normal is their mean, weighted by area.
typedef struct slab_fit {
    const arc_stored_geometry *geometry;
    const arc_node *binary;
    dvec centre, normal;
    double low, high;
} slab_fit;

static void fit_slab(slab_fit *fit, uint32_t index, bool has_normal) {
    for (; fit->binary[index].leaves > 1; index = fit->binary[index].children[1]) {
        fit_slab(fit, fit->binary[index].children[0], has_normal);
    }
    arc_primitive part = {0};
    arc_geometry_primitive(fit->geometry, NULL, fit->binary[index].children[0], &part);
    const bool flat = part.type == ARC_PRIMITIVE_SEGMENT;
    if (!has_normal) {
        const dvec across =
            dv_cross(dv_sub(part.b, part.a), flat ? (dvec){0, 0, 1} : dv_sub(part.c, part.a));
        fit->normal = dv_add_scaled(fit->normal, across, dv_dot(fit->normal, across) < 0 ? -1 : 1);
        return;
    }
    const dvec corners[3] = {part.a, part.b, flat ? part.a : part.c};
    for (int i = 0; i < 3; i++) {
        const double height = dv_dot(dv_sub(corners[i], fit->centre), fit->normal);
        fit->low = arc_min(fit->low, height);
        fit->high = arc_max(fit->high, height);
    }
}

static void bound_child(const arc_stored_geometry *geometry, const arc_node *binary, uint32_t index,
                        arc_mesh_node *node, uint32_t child) {
    const dvec low = arc_widen_row(binary[index].bounds.min);
    const dvec high = arc_widen_row(binary[index].bounds.max);
    const arc_vec3 centre = dv_narrow(dv_scale(dv_add(low, high), 0.5));
    const arc_vec3 half = dv_narrow(dv_scale(dv_sub(high, low), 0.5));
    slab_fit fit = {geometry, binary, dv_widen(centre), dv_zero(), DBL_MAX, -DBL_MAX};
    fit_slab(&fit, index, false);
    const arc_vec3 normal = dv_narrow(dv_unit_or(fit.normal, (dvec){0, 1, 0}));
    fit.normal = dv_widen(normal);
    fit_slab(&fit, index, true);

    const float rows[3][3] = {
        {centre.x, centre.y, centre.z}, {half.x, half.y, half.z}, {normal.x, normal.y, normal.z}};
    for (int axis = 0; axis < 3; axis++) {
        node->centre[axis][child] = rows[0][axis];
        node->half[axis][child] = rows[1][axis];
        node->normal[axis][child] = rows[2][axis];
    }
    node->low[child] = (float)fit.low;
    node->high[child] = (float)fit.high;
}

// Writes the subtree of `top` from node `number` on, and returns the number after its last.
static uint32_t write_wide_nodes(arc_stored_geometry *geometry, const arc_node *binary,
                                 uint32_t top, uint32_t number) {
    uint32_t children[ARC_NODE_WIDTH];
    const uint32_t count = choose_children(binary, top, children);
    arc_mesh_node *node = &geometry->nodes[number];
    arc_fill_bytes(node, 0, sizeof *node);
    arc_fill_bytes(node->children, 0xff, sizeof node->children);
    uint32_t next = number + 1;
    for (uint32_t i = 0; i < count; i++) {
        bound_child(geometry, binary, children[i], node, i);
        const bool is_part = binary[children[i]].leaves == 1;
        node->children[i] = is_part ? ARC_PART_CHILD + binary[children[i]].children[0] : next;
        next = is_part ? next : write_wide_nodes(geometry, binary, children[i], next);
    }
    geometry->subtree_sizes[number] = next - number;
    return next;
}

static arc_status collapse_binary_bvh(arc_stored_geometry *geometry, const arc_allocator *allocator,
                                      arc_bvh *binary) {
    ARC_TRY(arc_bvh_reserve(binary, allocator, geometry->part_count));
    arc_bvh_fill(binary, geometry->part_count, bounds_of_part, geometry);
    const uint64_t count = count_wide_nodes(binary->nodes, binary->root);

    // Sixteen lanes read on past the last node's children.
    const size_t overhang = ARC_MAX_LANES * sizeof(uint32_t);
    geometry->nodes = arc_allocate(allocator, count * sizeof(arc_mesh_node) + overhang);
    geometry->subtree_sizes = arc_allocate(allocator, count * sizeof(uint32_t));
    if (!geometry->nodes || !geometry->subtree_sizes) {
        return ARC_OUT_OF_MEMORY;
    }
    arc_fill_bytes(geometry->nodes + count, 0, overhang);
    write_wide_nodes(geometry, binary->nodes, binary->root, 0);
    return ARC_OK;
}

arc_status arc_mesh_bvh_build(arc_stored_geometry *geometry, const arc_allocator *allocator) {
    arc_bvh binary = ARC_EMPTY_BVH;
    const arc_status status = collapse_binary_bvh(geometry, allocator, &binary);
    arc_bvh_release(&binary, allocator);
    return status;
}
