// Lanes: a vector of ARC_LANES floats (vf), unsigned 32-bit integers (vi) or truth values (vm);
// or of ARC_DOUBLE_LANES doubles (vd) or truth values about them (vdm).
//
// A kernel is written once against the names below, in a file without an include guard, and is
// compiled for every instruction set of the machine's family:
//
//     #define ARC_KERNEL_FILE "world/step/integrate_kernel.h"
//     #include "base/lanes/for_each.h"
//
//     static advance_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(advance);
//
// Each name that the kernel defines goes through ARC_LANED, which adds the set's suffix. Every
// operation but vf_mul_add rounds as its scalar form does, so all sets give the same bits. scalar.h
// is the definition of each one.
#ifndef ARC_BASE_LANES_LANES_H
#define ARC_BASE_LANES_LANES_H

#include "arcshot/base.h"
#include "base/maths.h"

#define ARC_JOIN_NOW(name, suffix) name##_##suffix
#define ARC_JOIN(name, suffix) ARC_JOIN_NOW(name, suffix)
#define ARC_LANED(name) ARC_JOIN(name, ARC_LANES_SUFFIX)

#define ARC_LANES ((uint32_t)(sizeof(vf) / sizeof(uint32_t)))
#define ARC_DOUBLE_LANES ((uint32_t)(sizeof(vd) / sizeof(uint64_t)))
#define ARC_ALL_LANES ((1u << ARC_LANES) - 1)

#define vf ARC_LANED(vf)
#define vi ARC_LANED(vi)
#define vm ARC_LANED(vm)
#define vf_abs ARC_LANED(vf_abs)
#define vf_add ARC_LANED(vf_add)
#define vf_as_bits ARC_LANED(vf_as_bits)
#define vf_at_most ARC_LANED(vf_at_most)
#define vf_div ARC_LANED(vf_div)
#define vf_less ARC_LANED(vf_less)
#define vf_load ARC_LANED(vf_load)
#define vf_load_rows ARC_LANED(vf_load_rows)
#define vf_max ARC_LANED(vf_max)
#define vf_min ARC_LANED(vf_min)
#define vf_mul ARC_LANED(vf_mul)
#define vf_mul_add ARC_LANED(vf_mul_add)
#define vf_select ARC_LANED(vf_select)
#define vf_splat ARC_LANED(vf_splat)
#define vf_sqrt ARC_LANED(vf_sqrt)
#define vf_store ARC_LANED(vf_store)
#define vf_store_rows ARC_LANED(vf_store_rows)
#define vf_sub ARC_LANED(vf_sub)
#define vi_add ARC_LANED(vi_add)
#define vi_and ARC_LANED(vi_and)
#define vi_as_float ARC_LANED(vi_as_float)
#define vi_equal ARC_LANED(vi_equal)
#define vi_gather ARC_LANED(vi_gather)
#define vi_less ARC_LANED(vi_less)
#define vi_load ARC_LANED(vi_load)
#define vi_load_halves ARC_LANED(vi_load_halves)
#define vi_max_bytes ARC_LANED(vi_max_bytes)
#define vi_min_bytes ARC_LANED(vi_min_bytes)
#define vi_mul ARC_LANED(vi_mul)
#define vi_or ARC_LANED(vi_or)
#define vi_shift_left ARC_LANED(vi_shift_left)
#define vi_shift_right ARC_LANED(vi_shift_right)
#define vi_splat ARC_LANED(vi_splat)
#define vi_store ARC_LANED(vi_store)
#define vi_store_chosen ARC_LANED(vi_store_chosen)
#define vi_sub_bytes ARC_LANED(vi_sub_bytes)
#define vi_test_bits ARC_LANED(vi_test_bits)
#define vi_to_float ARC_LANED(vi_to_float)
#define vi_xor ARC_LANED(vi_xor)
#define vm_and ARC_LANED(vm_and)
#define vm_bits ARC_LANED(vm_bits)
#define vm_from_bits ARC_LANED(vm_from_bits)
#define vm_or ARC_LANED(vm_or)

#define vd ARC_LANED(vd)
#define vdm ARC_LANED(vdm)
#define vd_abs ARC_LANED(vd_abs)
#define vd_add ARC_LANED(vd_add)
#define vd_at_most ARC_LANED(vd_at_most)
#define vd_div ARC_LANED(vd_div)
#define vd_less ARC_LANED(vd_less)
#define vd_load ARC_LANED(vd_load)
#define vd_load_floats ARC_LANED(vd_load_floats)
#define vd_max ARC_LANED(vd_max)
#define vd_min ARC_LANED(vd_min)
#define vd_mul ARC_LANED(vd_mul)
#define vd_of_lanes ARC_LANED(vd_of_lanes)
#define vd_round_to_float ARC_LANED(vd_round_to_float)
#define vd_select ARC_LANED(vd_select)
#define vd_splat ARC_LANED(vd_splat)
#define vd_sqrt ARC_LANED(vd_sqrt)
#define vd_store ARC_LANED(vd_store)
#define vd_store_floats ARC_LANED(vd_store_floats)
#define vd_sub ARC_LANED(vd_sub)
#define vdm_and ARC_LANED(vdm_and)
#define vdm_bits ARC_LANED(vdm_bits)
#define vdm_from_bits ARC_LANED(vdm_from_bits)
#define vdm_or ARC_LANED(vdm_or)

// A loop over a constant 2 or 3 axes. It is unrolled, so arrays of vectors stay in registers.
#define ARC_EACH_AXIS(axis, axes) ARC_UNROLLED for (uint32_t axis = 0; (axis) < (axes); (axis)++)

// A loop over the vectors that one word of a bitset stands for.
#if ARC_SMALL_MODULE
#define ARC_EACH_VECTOR_OF_WORD(lane) for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)
#else
#define ARC_EACH_VECTOR_OF_WORD(lane)                                                              \
    ARC_UNROLLED for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)
#endif

// A mask of the first `count` of `width` lanes, or of them all if there are no more.
ARC_INLINE uint32_t arc_first_lanes(uint32_t count, uint32_t width) {
    return (1u << (count < width ? count : width)) - 1;
}

ARC_INLINE uint32_t arc_word_at(const uint32_t *table, uint32_t index) {
    uint32_t word;
    arc_copy_bytes(&word, table + index, sizeof word);
    return word;
}

static const uint32_t arc_lane_numbers[ARC_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                         8, 9, 10, 11, 12, 13, 14, 15};

// Code between ARC_TARGET_BEGIN and ARC_TARGET_END may use an instruction set that the rest of the
// build does not assume.
#define ARC_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define ARC_TARGET_BEGIN(features)                                                                 \
    ARC_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define ARC_TARGET_END ARC_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define ARC_TARGET_BEGIN(features) ARC_PRAGMA(GCC push_options) ARC_PRAGMA(GCC target(features))
#define ARC_TARGET_END ARC_PRAGMA(GCC pop_options)
#else
#define ARC_TARGET_BEGIN(features)
#define ARC_TARGET_END
#endif

#include "base/lanes/packing.h"
#include "base/lanes/scalar.h"
#include "base/lanes/x86_sets.h"

#if defined(ARC_X86)
#include "base/lanes/sse.h"
#if defined(ARC_HAS_AVX2)
#include "base/lanes/avx2.h"
#endif
#if defined(ARC_HAS_AVX512)
#include "base/lanes/avx512.h"
#endif
#define ARC_KERNEL_TABLE(name)                                                                     \
    {[ARC_ISA_SCALAR] = name##_scalar,                                                             \
     [ARC_ISA_SSE] = name##_sse,                                                                   \
     [ARC_ISA_AVX2] = ARC_IF_AVX2(name##_avx2),                                                    \
     [ARC_ISA_AVX512] = ARC_IF_AVX512(name##_avx512)}
#elif defined(ARC_ARM64)
#include "base/lanes/neon.h"
#define ARC_KERNEL_TABLE(name) {[ARC_ISA_SCALAR] = name##_scalar, [ARC_ISA_NEON] = name##_neon}
#elif defined(ARC_WASM_SIMD)
#include "base/lanes/wasm.h"
#if ARC_SMALL_MODULE // one kernel stands for both, as their bits are equal
#define ARC_KERNEL_TABLE(name) {[ARC_ISA_SCALAR] = name##_wasm, [ARC_ISA_WASM] = name##_wasm}
#else
#define ARC_KERNEL_TABLE(name) {[ARC_ISA_SCALAR] = name##_scalar, [ARC_ISA_WASM] = name##_wasm}
#endif
#else
#define ARC_KERNEL_TABLE(name) {[ARC_ISA_SCALAR] = name##_scalar}
#endif

#endif
