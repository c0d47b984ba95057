#include "collision/broad_phase/mesh_bvh.h"

#include "collision/broad_phase/culling.h"

typedef struct mesh_walk {
    const arc_mesh_node *nodes;
    float middle[3], half[3], pad;
    float limit; // of the segment, which runs from -1 to 1
    const arc_walk *asked;
} mesh_walk;

ARC_INLINE float limit_from_middle(double fraction) { return (float)(2 * fraction - 1) + 0x1p-20f; }

#define ARC_KERNEL_FILE "collision/broad_phase/mesh_bvh_kernel.h"
#include "base/lanes/for_each.h"

void arc_mesh_bvh_walk(const arc_stored_geometry *geometry, uint32_t node, arc_isa isa,
                       const arc_walk *walk) {
    static void (*const kernels[ARC_ISA_COUNT])(mesh_walk *, uint32_t) =
        ARC_KERNEL_TABLE(walk_mesh_node);
    const dvec exact_half = dv_scale(dv_sub(walk->to, walk->from), 0.5);
    const dvec exact_middle = dv_add(walk->from, exact_half);
    const double magnitude = dv_largest(exact_middle) + dv_largest(exact_half) + walk->pad +
                             arc_max(dv_largest(geometry->low), dv_largest(geometry->high));
    const arc_vec3 middle = dv_narrow(exact_middle);
    const arc_vec3 half = dv_narrow(exact_half);
    mesh_walk state = {geometry->nodes,
                       {middle.x, middle.y, middle.z},
                       {half.x, half.y, half.z},
                       (float)(walk->pad + magnitude * ARC_CULL_MARGIN / 2 + 1e-15),
                       limit_from_middle(walk->limit),
                       walk};
    kernels[isa](&state, node);
}
