// What the library asks of a compiler. Every source file includes this before any arithmetic, so
// that no multiply and add are fused, whatever flags the user builds with.
#ifndef ARC_BASE_PLATFORM_H
#define ARC_BASE_PLATFORM_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) ||                                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Arcshot cannot give its results under fast-math; build it without that flag"
#endif

#if defined(__clang__)
#if !defined(__wasm__) && !defined(__arm__) // clang has no such pragma for these
#pragma float_control(precise, on)
#endif
#pragma clang fp contract(off)
#elif defined(__GNUC__)
// gcc's vectoriser fuses a 2D rotation even with contraction off.
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-tree-slp-vectorize",              \
                     "no-tree-loop-vectorize")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// 16 is gcc's word for the same thing on a machine with half-precision arithmetic.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Arcshot needs float and double rounded as declared; on 32-bit x86, build for SSE2"
#endif

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
#define ARC_X86 1
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ARC_ARM64 1
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define ARC_WASM_SIMD 1
#include <wasm_simd128.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
// Instrumented builds define this, since with their checks, kernels inlined whole compile for
// minutes. So do builds for size.
#if defined(ARC_QUICK_BUILD)
#define ARC_INLINE static inline __attribute__((unused))
#define ARC_UNROLLED
#else
#define ARC_INLINE static inline __attribute__((always_inline, unused))
#define ARC_UNROLLED _Pragma("GCC unroll 8")
#endif
#define arc_copy_bytes __builtin_memcpy
#define arc_move_bytes __builtin_memmove
#define arc_fill_bytes __builtin_memset
#if defined(__wasm__) // it has no prefetch, and clang would keep the loops round the built-in
#define arc_prefetch(address) ((void)(address))
#define arc_prefetch_far(address) ((void)(address))
#else
#define arc_prefetch __builtin_prefetch
#define arc_prefetch_far(address) __builtin_prefetch(address, 0, 2) // to the second-level cache
#endif

// The place of the lowest set bit. `bits` is not 0.
ARC_INLINE uint32_t arc_lowest_bit(uint64_t bits) { return (uint32_t)__builtin_ctzll(bits); }
#else
#include <intrin.h>
#include <string.h>
#define ARC_INLINE static __forceinline
#define ARC_UNROLLED
#define arc_copy_bytes memcpy
#define arc_move_bytes memmove
#define arc_fill_bytes memset
#define arc_prefetch(address) ((void)(address))
#define arc_prefetch_far(address) ((void)(address))

ARC_INLINE uint32_t arc_lowest_bit(uint64_t bits) {
    unsigned long place;
    if (_BitScanForward(&place, (uint32_t)bits)) {
        return place;
    }
    _BitScanForward(&place, (uint32_t)(bits >> 32));
    return place + 32;
}
#endif

// The web package makes this 1, to leave out code that only saves time or repeats a result.
#if !defined(ARC_SMALL_MODULE)
#define ARC_SMALL_MODULE 0
#endif

// The web package's main entry makes this 0, to leave out what does not fit its download.
#if !defined(ARC_FULL_BUILD)
#define ARC_FULL_BUILD 1
#endif

// The most lanes of any instruction set. Arrays that kernels run over are padded to a multiple.
#define ARC_MAX_LANES 16u

// The address may be past the end of the array, where only an integer can point.
#define arc_beyond(array, bytes)                                                                   \
    ((const void *)((uintptr_t)(array) + (bytes))) // NOLINT(performance-no-int-to-ptr)

// A loop over the numbers of the set bits of a word, from the lowest.
#define ARC_EACH_ONE(number, word)                                                                 \
    for (size_t number##_once = 1, number; number##_once; number##_once = 0)                       \
        for (uint64_t number##_rest = (word);                                                      \
             number##_rest && ((number) = arc_lowest_bit(number##_rest), 1);                       \
             number##_rest &= number##_rest - 1)

#define ARC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
