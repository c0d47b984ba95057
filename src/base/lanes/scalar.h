// One lane: the definition of each operation, and the kernel for any machine. Included by lanes.h.
#ifndef ARC_BASE_LANES_SCALAR_H
#define ARC_BASE_LANES_SCALAR_H

#define ARC_LANES_SUFFIX scalar

typedef float vf;
typedef uint32_t vi;
typedef uint32_t vm;

ARC_INLINE vf vf_splat(float x) { return x; }

// Loads and stores need no alignment.
ARC_INLINE vf vf_load(const float *from) { return *from; }
ARC_INLINE void vf_store(float *to, vf a) { *to = a; }
ARC_INLINE vf vf_add(vf a, vf b) { return a + b; }
ARC_INLINE vf vf_sub(vf a, vf b) { return a - b; }
ARC_INLINE vf vf_mul(vf a, vf b) { return a * b; }

// The one operation that some sets round once, and others twice. It is for a product that is exact,
// and for culling, on which no result depends.
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return a * b + c; }

ARC_INLINE vf vf_div(vf a, vf b) { return a / b; }
ARC_INLINE vf vf_sqrt(vf a) { return (float)arc_sqrt(a); }
ARC_INLINE vf vf_abs(vf a) { return arc_float_from_bits(arc_float_bits(a) & 0x7fffffffu); }

// With a NaN or two zeros these give `b`, on every set.
ARC_INLINE vf vf_min(vf a, vf b) { return a < b ? a : b; }
ARC_INLINE vf vf_max(vf a, vf b) { return a > b ? a : b; }

ARC_INLINE vm vf_less(vf a, vf b) { return a < b; }
ARC_INLINE vm vf_at_most(vf a, vf b) { return a <= b; }
ARC_INLINE vf vf_select(vm mask, vf yes, vf no) { return mask ? yes : no; }
ARC_INLINE vm vm_and(vm a, vm b) { return a & b; }
ARC_INLINE vm vm_or(vm a, vm b) { return a | b; }

// Lane n is bit n. vm_from_bits ignores the bits past the last lane.
ARC_INLINE uint32_t vm_bits(vm mask) { return mask; }
ARC_INLINE vm vm_from_bits(uint32_t bits) { return bits & 1; }

// The same bits as the other type.
ARC_INLINE vi vf_as_bits(vf a) { return arc_float_bits(a); }
ARC_INLINE vf vi_as_float(vi a) { return arc_float_from_bits(a); }

// The nearest float to the integer, taken as signed.
ARC_INLINE vf vi_to_float(vi a) { return (float)(int32_t)a; }

ARC_INLINE vi vi_splat(uint32_t x) { return x; }
ARC_INLINE vi vi_load(const uint32_t *from) { return *from; }
ARC_INLINE void vi_store(uint32_t *to, vi a) { *to = a; }

// Splits a 64-bit number for each lane.
ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    *low = (uint32_t)*from;
    *high = (uint32_t)(*from >> 32);
}

ARC_INLINE vi vi_add(vi a, vi b) { return a + b; }
ARC_INLINE vi vi_mul(vi a, vi b) { return a * b; }
ARC_INLINE vi vi_and(vi a, vi b) { return a & b; }
ARC_INLINE vi vi_or(vi a, vi b) { return a | b; }
ARC_INLINE vi vi_xor(vi a, vi b) { return a ^ b; }
ARC_INLINE vi vi_shift_left(vi a, int places) { return a << places; }
ARC_INLINE vi vi_shift_right(vi a, int places) { return a >> places; }

// These take each lane as four unsigned bytes.
ARC_INLINE vi vi_sub_bytes(vi a, vi b) {
    const uint32_t high = 0x80808080u;
    return ((a | high) - (b & ~high)) ^ ((a ^ ~b) & high);
}

ARC_INLINE vi vi_min_bytes(vi a, vi b) {
    const uint32_t borrows = ((~a & b) | (~(a ^ b) & vi_sub_bytes(a, b))) & 0x80808080u;
    return b ^ ((a ^ b) & (borrows >> 7) * 0xffu);
}

ARC_INLINE vi vi_max_bytes(vi a, vi b) { return a ^ b ^ vi_min_bytes(a, b); }

ARC_INLINE vm vi_equal(vi a, vi b) { return a == b; }
ARC_INLINE vm vi_less(vi a, vi b) { return (int32_t)a < (int32_t)b; } // as signed numbers

// Fetches a row of four floats for each lane, at `table + stride * rows[lane]`, as four columns.
ARC_INLINE void vf_load_rows(const float *table, size_t stride, const uint32_t *rows,
                             vf columns[4]) {
    arc_copy_bytes(columns, table + stride * rows[0], 4 * sizeof(float));
}

// Writes four columns as a row for each lane, at `table + stride * lane`.
ARC_INLINE void vf_store_rows(float *table, size_t stride, const vf columns[4]) {
    (void)stride;
    arc_copy_bytes(table, columns, 4 * sizeof(float));
}

#include "base/lanes/by_lane.h"

// Packs the lanes named in `bits` at `to`, in order, and returns their number. It may write a whole
// vector there.
ARC_INLINE uint32_t vi_store_chosen(uint32_t *to, vi a, uint32_t bits) {
    arc_copy_bytes(to, &a, sizeof a); // `to` may hold floats
    return bits & 1;
}

typedef double vd;
typedef uint32_t vdm;

ARC_INLINE vd vd_splat(double x) { return x; }
ARC_INLINE vd vd_load(const double *from) { return *from; }
ARC_INLINE void vd_store(double *to, vd a) { *to = a; }
ARC_INLINE vd vd_load_floats(const float *from) { return *from; }
ARC_INLINE void vd_store_floats(float *to, vd a) { *to = (float)a; }

// vd_load, for numbers that have just been gathered, and need not go through memory.
ARC_INLINE vd vd_of_lanes(const double *lanes) { return lanes[0]; }

ARC_INLINE vd vd_add(vd a, vd b) { return a + b; }
ARC_INLINE vd vd_sub(vd a, vd b) { return a - b; }
ARC_INLINE vd vd_mul(vd a, vd b) { return a * b; }
ARC_INLINE vd vd_div(vd a, vd b) { return a / b; }
ARC_INLINE vd vd_min(vd a, vd b) { return a < b ? a : b; }
ARC_INLINE vd vd_max(vd a, vd b) { return a > b ? a : b; }
ARC_INLINE vd vd_sqrt(vd a) { return arc_sqrt(a); }
ARC_INLINE vd vd_abs(vd a) { return arc_abs(a); }
ARC_INLINE vd vd_round_to_float(vd a) { return (double)(float)a; }
ARC_INLINE vdm vd_less(vd a, vd b) { return a < b; }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return a <= b; }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) { return mask ? yes : no; }
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return a & b; }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return a | b; }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) { return bits & 1; }
ARC_INLINE uint32_t vdm_bits(vdm mask) { return mask; }

#undef ARC_LANES_SUFFIX

#endif
