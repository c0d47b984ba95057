// Vectors and maths in lanes, for every instruction set. Include it before the kernel that uses it.
#ifndef ARC_BASE_LANES_VECTORS_H
#define ARC_BASE_LANES_VECTORS_H

#include "base/curve.h"

#define ARC_KERNEL_FILE "base/lanes/vectors_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "base/lanes/maths_kernel.h"
#include "base/lanes/for_each.h"

// One vector as the scalar kernels take and give it.
ARC_INLINE wvec_scalar arc_to_lane(dvec v) { return wv_splat_scalar(v, 3); }
ARC_INLINE dvec arc_from_lane(wvec_scalar v) { return (dvec){v.x, v.y, v.z}; }

#endif
