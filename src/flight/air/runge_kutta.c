#include "flight/air/runge_kutta.h"

#include "base/lanes/vectors.h"

// The error is judged by two differences of the stages, times the step, as shares of the speed. The
// first difference is 40 times the parabola's distance from the true curve, over its length. The
// second is about 12 times the error that a corner of a drag table leaves in the velocity.
#define MOST_FIRST_DIFFERENCE 3e-3
#define MOST_SECOND_DIFFERENCE 6e-5

// A table's corners can hide from the second difference, by cancelling each other or the curve's
// own bend. So with a table both are held tighter, by these factors, and the coefficient's own
// second difference counts too.
#define FIRST_CAUTION_FOR_TABLE 3
#define SECOND_CAUTION_FOR_TABLE 4

// In thin air one step could take a lob over its apex, through rows that no stage sees. So with a
// table, a step also changes the velocity by at most this share of the speed.
#define MOST_KICK_IN_TABLE 0.15

// A slow shot is judged by the speed that gravity gives it in this many seconds, or by its terminal
// speed if that is less.
#define SHORTEST_FALL 0.5

ARC_INLINE double least_speed_square(const arc_medium *medium) {
    const double gravity_square = dv_dot(medium->gravity, medium->gravity);
    const double square = gravity_square * (SHORTEST_FALL * SHORTEST_FALL) + 1e-200;
    const double drag = medium->air_drag * square; // at that speed
    return drag * drag > gravity_square && gravity_square > 0
               ? arc_sqrt(gravity_square) / medium->air_drag
               : square;
}

// `row` is where the search starts, and gets where it ended.
ARC_INLINE double coefficient_at(arc_drag_rows table, double mach, uint32_t *row) {
    const arc_drag_point *points = table.points;
    uint32_t low = *row;
    if (low + 1 >= table.count ||
        !((double)points[low].mach <= mach && mach < (double)points[low + 1].mach)) {
        *row = low = arc_drag_row_at(table, mach);
    }
    const arc_drag_point *point = &points[low];
    if (low + 1 == table.count || mach < (double)point->mach) {
        return point->coefficient;
    }
    const double share =
        (mach - (double)point->mach) / ((double)point[1].mach - (double)point->mach);
    return (double)point->coefficient +
           share * ((double)point[1].coefficient - (double)point->coefficient);
}

#define ARC_KERNEL_FILE "flight/air/runge_kutta_kernel.h"
#include "base/lanes/for_each.h"

void arc_take_air_steps(const arc_air_job *job, arc_isa isa) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_air_job *) =
        ARC_KERNEL_TABLE(take_air_steps);
    kernels[isa](job);
}

// Not by way of the table, whose scalar entry is a SIMD kernel in a small module.
void arc_take_one_air_step(const arc_medium *medium, double columns[ARC_AIR_COLUMNS]) {
    take_air_steps_scalar(&(arc_air_job){medium, columns, 1, 1});
}

void arc_advance_through_air(const arc_air_job *job, const double *gravity_scales, arc_isa isa) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_air_job *, const double *) =
        ARC_KERNEL_TABLE(advance_air_shots);
    kernels[isa](job, gravity_scales);
}
