// Which of the wide x86 kernels are compiled. A game can leave them out with ARC_NO_AVX2 or
// ARC_NO_AVX512. They are left out anyway where the compiler's headers hide them, as clang's do for
// PlayStation and as older clang-cl's do, unless the set is turned on for the whole build.
#ifndef ARC_BASE_LANES_X86_SETS_H
#define ARC_BASE_LANES_X86_SETS_H

#include "base/platform.h"

#if defined(ARC_X86)
#include <immintrin.h>
#include <smmintrin.h>

#if !defined(ARC_NO_AVX2) &&                                                                       \
    (!defined(__clang__) || (defined(__AVX2INTRIN_H) && defined(__FMAINTRIN_H)))
#define ARC_HAS_AVX2 1
#define ARC_IF_AVX2(code) code
#else
#define ARC_IF_AVX2(code) 0
#endif

#if defined(ARC_HAS_AVX2) && !defined(ARC_NO_AVX512) &&                                            \
    (!defined(__clang__) || (defined(__AVX512FINTRIN_H) && defined(__AVX512BWINTRIN_H)))
#define ARC_HAS_AVX512 1
#define ARC_IF_AVX512(code) code
#else
#define ARC_IF_AVX512(code) 0
#endif
#endif

#endif
