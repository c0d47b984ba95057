// Segments and proxies in lanes of floats, and the tests between them, for every instruction set.
// Include it before the kernel that uses it.
#ifndef ARC_COLLISION_CULLING_H
#define ARC_COLLISION_CULLING_H

#include "base/lanes/vectors.h"
#include "collision/broad_phase/grid.h"

#define ARC_KERNEL_FILE "collision/broad_phase/culling_kernel.h"
#include "base/lanes/for_each.h"

#endif
