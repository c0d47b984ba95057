// Vectors and maths in lanes, for every instruction set. Include it before the kernel that uses it.
#ifndef ARC_BASE_LANES_VECTORS_H
#define ARC_BASE_LANES_VECTORS_H

#include "base/curve.h"

#define ARC_KERNEL_FILE "base/lanes/vectors_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "base/lanes/maths_kernel.h"
#include "base/lanes/for_each.h"

#endif
