// Insertion picks a sibling leaf by the surface area heuristic (SAH). A branch that grows too deep
// is rebuilt from the top down with binned SAH, as in a scapegoat tree. So is a branch of limited
// size now and then, as insertions and moves wear the tree.
#include "collision/broad_phase/bvh.h"

#include "base/check.h"

#define SPLIT_BINS 16

// An insertion wears the tree as much as this many short moves.
#define INSERTION_WEAR 12u

// Rebuilding a branch of this many leaves takes about half a millisecond.
#define MOST_REBUILT_LEAVES 2048u

static uint32_t bits_to_count(uint32_t count) {
    uint32_t bits = 0;
    while (count >> bits) {
        bits++;
    }
    return bits;
}

arc_status arc_bvh_reserve(arc_bvh *tree, const arc_allocator *allocator, uint32_t leaves) {
    ARC_TRY(ARC_RESERVE(allocator, tree->nodes, tree->node_capacity, 2 * (uint64_t)leaves));
    return ARC_RESERVE(allocator, tree->order, tree->order_capacity, leaves);
}

void arc_bvh_release(arc_bvh *tree, const arc_allocator *allocator) {
    arc_release(allocator, tree->nodes);
    arc_release(allocator, tree->order);
    *tree = ARC_EMPTY_BVH;
}

static uint32_t take_node(arc_bvh *tree) {
    const uint32_t node = tree->first_free;
    if (node == ARC_NO_NODE) {
        return tree->nodes_used++;
    }
    tree->first_free = tree->nodes[node].parent;
    return node;
}

static void free_node(arc_bvh *tree, uint32_t node) {
    tree->nodes[node].parent = tree->first_free;
    tree->first_free = node;
}

static void refit_node(arc_bvh *tree, uint32_t index) {
    arc_node *node = &tree->nodes[index];
    const arc_node *left = &tree->nodes[node->children[0]];
    const arc_node *right = &tree->nodes[node->children[1]];
    node->bounds = arc_aabb_union(&left->bounds, &right->bounds);
    node->leaves = left->leaves + right->leaves;
}

static uint32_t join_nodes(arc_bvh *tree, uint32_t a, uint32_t b) {
    const uint32_t parent = take_node(tree);
    tree->nodes[parent].children[0] = a;
    tree->nodes[parent].children[1] = b;
    tree->nodes[a].parent = parent;
    tree->nodes[b].parent = parent;
    refit_node(tree, parent);
    return parent;
}

// Hangs `node` under `parent` in the place of `old`, and refits everything above.
static void replace_node(arc_bvh *tree, uint32_t parent, uint32_t old, uint32_t node) {
    tree->nodes[node].parent = parent;
    if (parent == ARC_NO_NODE) {
        tree->root = node;
        return;
    }
    uint32_t *children = tree->nodes[parent].children;
    children[children[1] == old] = node;
    for (; parent != ARC_NO_NODE; parent = tree->nodes[parent].parent) {
        refit_node(tree, parent);
    }
}

// Sorts leaves into bins by their centres, along the axis on which those spread most.
typedef struct leaf_binning {
    int axis, bins;
    double low, scale;
} leaf_binning;

ARC_INLINE float leaf_centre(const arc_node *leaf, int axis) {
    return leaf->bounds.min[axis] + leaf->bounds.max[axis];
}

static leaf_binning choose_binning(const arc_bvh *tree, const uint32_t *leaves, uint32_t count) {
    arc_aabb centres = ARC_EMPTY_AABB;
    for (uint32_t i = 0; i < count; i++) {
        const arc_node *leaf = &tree->nodes[leaves[i]];
        const float x = leaf_centre(leaf, 0);
        const float y = leaf_centre(leaf, 1);
        const float z = leaf_centre(leaf, 2);
        centres = arc_aabb_union(&centres, &(arc_aabb){{x, y, z}, {x, y, z}});
    }
    leaf_binning binning = {0, count < SPLIT_BINS ? (int)count : SPLIT_BINS, 0, 0};
    double widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double width = (double)centres.max[axis] - (double)centres.min[axis];
        binning.axis = width > widest ? axis : binning.axis;
        widest = arc_max(widest, width);
    }
    binning.low = centres.min[binning.axis];
    binning.scale = widest > 0 ? binning.bins * 0.999 / widest : 0;
    return binning;
}

ARC_INLINE int bin_of_leaf(const leaf_binning *binning, const arc_node *leaf) {
    return (int)(((double)leaf_centre(leaf, binning->axis) - binning->low) * binning->scale);
}

// Puts the leaves of the cheapest split's near side first, and returns their number.
static uint32_t split_leaves(const arc_bvh *tree, uint32_t *leaves, uint32_t count) {
    const leaf_binning binning = choose_binning(tree, leaves, count);
    if (binning.scale == 0) {
        return count / 2;
    }
    arc_aabb bins[SPLIT_BINS];
    uint32_t counts[SPLIT_BINS] = {0};
    for (int bin = 0; bin < SPLIT_BINS; bin++) {
        bins[bin] = ARC_EMPTY_AABB;
    }
    for (uint32_t i = 0; i < count; i++) {
        const arc_node *leaf = &tree->nodes[leaves[i]];
        const int bin = bin_of_leaf(&binning, leaf);
        bins[bin] = arc_aabb_union(&bins[bin], &leaf->bounds);
        counts[bin]++;
    }

    // The first and the last bin are never empty.
    double far_cost[SPLIT_BINS] = {0};
    arc_aabb side = ARC_EMPTY_AABB;
    uint32_t members = 0;
    for (int bin = binning.bins - 1; bin > 0; bin--) {
        side = arc_aabb_union(&side, &bins[bin]);
        members += counts[bin];
        far_cost[bin - 1] = arc_aabb_area(&side) * members;
    }
    int last_near_bin = 0;
    double least_cost = DBL_MAX;
    side = ARC_EMPTY_AABB;
    members = 0;
    for (int bin = 0; bin < binning.bins - 1; bin++) {
        side = arc_aabb_union(&side, &bins[bin]);
        members += counts[bin];
        const double cost = arc_aabb_area(&side) * members + far_cost[bin];
        last_near_bin = cost < least_cost ? bin : last_near_bin;
        least_cost = arc_min(least_cost, cost);
    }

    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t leaf = leaves[i];
        leaves[i] = leaves[first];
        leaves[first] = leaf;
        first += bin_of_leaf(&binning, &tree->nodes[leaf]) <= last_near_bin;
    }
    return first;
}

// Builds a branch at most `depth` deep, which is enough for even splits.
static uint32_t build_branch(arc_bvh *tree, uint32_t *leaves, uint32_t count, uint32_t depth) {
    if (count == 1) {
        return leaves[0];
    }
    const bool must_be_even = count == 2 || depth <= bits_to_count(count);
    const uint32_t first = must_be_even ? count / 2 : split_leaves(tree, leaves, count);
    const uint32_t left = build_branch(tree, leaves, first, depth - 1);
    const uint32_t right = build_branch(tree, leaves + first, count - first, depth - 1);
    return join_nodes(tree, left, right);
}

// Lists a branch's leaves from `order[count]` on, frees its other nodes, and returns the new count.
static uint32_t take_branch_apart(arc_bvh *tree, uint32_t index, uint32_t count) {
    const arc_node node = tree->nodes[index];
    if (node.leaves == 1) {
        tree->order[count] = index;
        return count + 1;
    }
    free_node(tree, index);
    count = take_branch_apart(tree, node.children[0], count);
    return take_branch_apart(tree, node.children[1], count);
}

static uint32_t built_depth(uint32_t leaves) { return bits_to_count(leaves) * 3 / 2 + 4; }
static uint32_t allowed_depth(uint32_t leaves) { return bits_to_count(leaves) * 2 + 8; }

static void rebuild_branch(arc_bvh *tree, uint32_t index) {
    const uint32_t parent = tree->nodes[index].parent;
    const uint32_t count = take_branch_apart(tree, index, 0);
    replace_node(tree, parent, index, build_branch(tree, tree->order, count, built_depth(count)));
}

void arc_bvh_fill(arc_bvh *tree, uint32_t count, arc_bvh_source *bounds_of, const void *context) {
    for (uint32_t item = 0; item < count; item++) {
        tree->order[item] = take_node(tree);
        tree->nodes[tree->order[item]] =
            (arc_node){bounds_of(context, item), {item, ARC_NO_NODE}, ARC_NO_NODE, 1};
    }
    replace_node(tree, ARC_NO_NODE, ARC_NO_NODE,
                 build_branch(tree, tree->order, count, built_depth(count)));
}

// What it costs at least to put `bounds` beside or below `node`.
static double cost_of_descent(const arc_node *node, const arc_aabb *bounds) {
    const arc_aabb both = arc_aabb_union(&node->bounds, bounds);
    const double growth = arc_aabb_area(&both) - arc_aabb_area(&node->bounds);
    return growth + arc_aabb_area(&node->bounds) / node->leaves;
}

static uint32_t choose_sibling(const arc_bvh *tree, const arc_aabb *bounds) {
    uint32_t index = tree->root;
    while (tree->nodes[index].leaves > 1) {
        const uint32_t *children = tree->nodes[index].children;
        index = children[cost_of_descent(&tree->nodes[children[1]], bounds) <
                         cost_of_descent(&tree->nodes[children[0]], bounds)];
    }
    return index;
}

static void limit_depth_of_leaf(arc_bvh *tree, uint32_t leaf) {
    uint32_t depth = 0;
    for (uint32_t index = leaf; index != ARC_NO_NODE; index = tree->nodes[index].parent) {
        if (depth++ > allowed_depth(tree->nodes[index].leaves)) {
            rebuild_branch(tree, index);
            return;
        }
    }
}

static void wear_at_leaf(arc_bvh *tree, uint32_t leaf, uint32_t wear) {
    const uint32_t leaves = tree->nodes[tree->root].leaves;
    tree->wear += wear;
    if (tree->wear / INSERTION_WEAR <=
        (leaves < MOST_REBUILT_LEAVES ? leaves : MOST_REBUILT_LEAVES) / 2 + 8) {
        return;
    }
    uint32_t branch = leaf;
    for (uint32_t above = tree->nodes[leaf].parent;
         above != ARC_NO_NODE && tree->nodes[above].leaves <= MOST_REBUILT_LEAVES;
         above = tree->nodes[above].parent) {
        branch = above;
    }
    rebuild_branch(tree, branch);
    tree->wear = 0;
}

void arc_bvh_rebuild(arc_bvh *tree) {
    if (tree->root != ARC_NO_NODE) {
        rebuild_branch(tree, tree->root);
        tree->wear = 0;
    }
}

uint32_t arc_bvh_insert(arc_bvh *tree, const arc_aabb *bounds, uint32_t item) {
    const uint32_t leaf = take_node(tree);
    tree->nodes[leaf] = (arc_node){*bounds, {item, ARC_NO_NODE}, ARC_NO_NODE, 1};
    if (tree->root == ARC_NO_NODE) {
        tree->root = leaf;
        return leaf;
    }
    const uint32_t sibling = choose_sibling(tree, bounds);
    const uint32_t parent = tree->nodes[sibling].parent;
    replace_node(tree, parent, sibling, join_nodes(tree, sibling, leaf));
    wear_at_leaf(tree, leaf, INSERTION_WEAR);
    limit_depth_of_leaf(tree, leaf);
    return leaf;
}

void arc_bvh_remove(arc_bvh *tree, uint32_t leaf) {
    const uint32_t parent = tree->nodes[leaf].parent;
    free_node(tree, leaf);
    if (parent == ARC_NO_NODE) {
        tree->root = ARC_NO_NODE;
        return;
    }
    const arc_node old = tree->nodes[parent];
    free_node(tree, parent);
    replace_node(tree, old.parent, parent, old.children[old.children[0] == leaf]);
}

uint32_t arc_bvh_move(arc_bvh *tree, uint32_t leaf, const arc_aabb *bounds) {
    const arc_node old = tree->nodes[leaf];

    // A large tree's top is never rebuilt, so now and then a leaf must find its way down again.
    const bool strays = tree->nodes[tree->root].leaves > MOST_REBUILT_LEAVES && tree->wear % 8 == 0;
    if (strays || !arc_aabbs_overlap(&old.bounds, bounds)) {
        tree->wear++;
        arc_bvh_remove(tree, leaf);
        return arc_bvh_insert(tree, bounds, old.children[0]);
    }
    tree->nodes[leaf].bounds = *bounds;
    for (uint32_t index = old.parent;
         index != ARC_NO_NODE && !arc_aabb_contains(&tree->nodes[index].bounds, bounds);
         index = tree->nodes[index].parent) {
        refit_node(tree, index);
    }
    wear_at_leaf(tree, leaf, 1);
    return leaf;
}
