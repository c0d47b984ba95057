// Tests a segment against a node's children, one in each lane. mesh_bvh.c compiles this for each
// instruction set.

// Returns a bit for each child that the segment nears, and writes where it enters them.
ARC_INLINE uint32_t ARC_LANED(children_near)(const mesh_walk *walk, const arc_mesh_node *node,
                                             float *entries) {
    wide_segment segment;
    ARC_EACH_AXIS (axis, 3) {
        segment.middle[axis] = vf_splat(walk->middle[axis]);
        segment.half[axis] = vf_splat(walk->half[axis]);
    }
    segment.pad = vf_splat(walk->pad);
    const float *columns = (const float *)node;
    uint32_t near = 0;
    for (uint32_t i = 0; i < ARC_NODE_WIDTH; i += ARC_LANES) {
        wide_proxy child;
        ARC_EACH_AXIS (axis, 3) {
            child.centre_radius[axis] = vf_load(columns + (size_t)axis * ARC_NODE_WIDTH + i);
            child.half_low[axis] = vf_load(columns + (size_t)(3 + axis) * ARC_NODE_WIDTH + i);
            child.normal_high[axis] = vf_load(columns + (size_t)(6 + axis) * ARC_NODE_WIDTH + i);
        }
        child.half_low[3] = vf_load(columns + (size_t)9 * ARC_NODE_WIDTH + i);
        child.normal_high[3] = vf_load(columns + (size_t)10 * ARC_NODE_WIDTH + i);
        vf span[2] = {vf_splat(-1), vf_splat(1)};
        ARC_LANED(clip_to_box_and_slab)(&segment, &child, 3, span);
        vf_store(entries + i, span[0]);
        const uint32_t absent =
            vm_bits(vi_equal(vi_load(node->children + i), vi_splat(ARC_NO_NODE)));
        near |= (vm_bits(vf_at_most(span[0], span[1])) & ~absent) << i;
    }
    return near & ((1u << ARC_NODE_WIDTH) - 1);
}

// Nearest first. Recursion is safe, as the tree's depth is near the logarithm of its size.
static void ARC_LANED(walk_mesh_node)(mesh_walk *walk, uint32_t number) {
    const arc_mesh_node *node = &walk->nodes[number];
    float entries[ARC_MAX_LANES];
    for (uint32_t near = ARC_LANED(children_near)(walk, node, entries); near;) {
        uint32_t nearest = arc_lowest_bit(near);
        for (uint32_t rest = near & (near - 1); rest; rest &= rest - 1) {
            nearest =
                entries[arc_lowest_bit(rest)] < entries[nearest] ? arc_lowest_bit(rest) : nearest;
        }
        if (entries[nearest] > walk->limit) {
            return;
        }
        near ^= 1u << nearest;
        const uint32_t child = node->children[nearest];
        if (child >= ARC_PART_CHILD) {
            walk->limit =
                limit_from_middle(walk->asked->visit(walk->asked->context, child - ARC_PART_CHILD));
        } else {
            ARC_LANED(walk_mesh_node)(walk, child);
        }
    }
}
