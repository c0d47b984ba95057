// Conservative advancement. A convex primitive lies wholly behind the plane that touches it at its
// nearest point, so the path is clear until it reaches that plane. Going there and looking again is
// Newton's method on the distance: exact at once on a face, and never past the contact.
#include "collision/narrow_phase/time_of_impact.h"

#include "base/assert.h"
#include "collision/narrow_phase/separation_lanes.h"

#define MAX_ADVANCES 64

// Drag can fade a bend until its product with a gap underflows, which would give a time of 0. One
// below this closes no gap within a sweep.
#define LEAST_BEND 1e-150

#define ARC_KERNEL_FILE "collision/narrow_phase/time_of_impact_kernel.h"
#include "base/lanes/for_each.h"

void arc_time_of_impact(arc_toi_job *job, arc_isa isa) {
    static void (*const kernels[ARC_ISA_COUNT])(arc_toi_job *) = ARC_KERNEL_TABLE(time_of_impact);
    ARC_ASSERT(job->count > 0 && job->count <= ARC_TOI_BATCH);
    job->touched = job->overlapped = job->stalled = job->on_edge = job->ambiguous = 0;
    if (isa == ARC_ISA_SCALAR || ARC_SMALL_MODULE) {
        time_of_impact_scalar(job);
    } else {
        kernels[isa](job);
    }
}

arc_separation arc_separation_from(const arc_primitive *primitive, dvec point,
                                   uint32_t dimensions) {
    _Static_assert(offsetof(arc_primitive, c) == 6 * sizeof(double),
                   "the corners are nine numbers");
    const wide_primitive_scalar one = {primitive->type, (const double *)primitive, 1,
                                       &primitive->polygon, 0};
    const wide_separation_scalar found = dimensions == 3
                                             ? separation_scalar(&one, wv_splat_scalar(point, 3))
                                             : separation_scalar(&one, wv_splat_scalar(point, 2));
    return (arc_separation){
        found.distance, {found.normal.x, found.normal.y, found.normal.z}, found.on_edge};
}
