// Runs every lanes operation on fixed inputs, awkward values among them. The results do not depend
// on the number of lanes. It needs no libc, so that tests/targets can run it on every machine.
#ifndef TESTS_BASE_LANES_TRIAL_H
#define TESTS_BASE_LANES_TRIAL_H

#include "arcshot/base.h"

#define LANES_CASES 2048u

// One line for each column of results: its name, and its value from the floats x and y, the
// integers i and j, and the mask `chosen`.
#define LANES_OPERATIONS(FLOAT, INTEGER, MASK)                                                     \
    FLOAT(splat, vf_splat(-2.5f))                                                                  \
    FLOAT(add, vf_add(x, y))                                                                       \
    FLOAT(sub, vf_sub(x, y))                                                                       \
    FLOAT(mul, vf_mul(x, y))                                                                       \
    FLOAT(exact_mul_add, vf_mul_add(vi_to_float(i), vf_splat(0x1p-30f), y))                        \
    FLOAT(div, vf_div(x, y))                                                                       \
    FLOAT(sqrt, vf_sqrt(x))                                                                        \
    FLOAT(store_rows, vf_add(vf_sub(restored[0], restored[1]), vf_div(restored[2], restored[3])))  \
    FLOAT(abs, vf_abs(x))                                                                          \
    FLOAT(min, vf_min(x, y))                                                                       \
    FLOAT(max, vf_max(x, y))                                                                       \
    FLOAT(select, vf_select(chosen, x, y))                                                         \
    FLOAT(as_float, vi_as_float(i))                                                                \
    FLOAT(to_float, vi_to_float(i))                                                                \
    FLOAT(first_column, columns[0])                                                                \
    FLOAT(second_column, columns[1])                                                               \
    FLOAT(third_column, columns[2])                                                                \
    FLOAT(fourth_column, columns[3])                                                               \
    INTEGER(as_bits, vf_as_bits(vf_select(vf_at_most(x, x), x, vf_splat(0))))                      \
    INTEGER(integer_splat, vi_splat(0x89abcdefu))                                                  \
    INTEGER(integer_add, vi_add(i, j))                                                             \
    INTEGER(integer_mul, vi_mul(i, j))                                                             \
    INTEGER(and, vi_and(i, j))                                                                     \
    INTEGER(or, vi_or(i, j))                                                                       \
    INTEGER(xor, vi_xor(i, j))                                                                     \
    INTEGER(sub_bytes, vi_sub_bytes(i, j))                                                         \
    INTEGER(min_bytes, vi_min_bytes(i, j))                                                         \
    INTEGER(max_bytes, vi_max_bytes(i, j))                                                         \
    INTEGER(shift_left, vi_shift_left(i, places))                                                  \
    INTEGER(shift_right, vi_shift_right(i, places))                                                \
    INTEGER(low_half, halves[0])                                                                   \
    INTEGER(high_half, halves[1])                                                                  \
    INTEGER(gather, vi_gather(inputs->i, inputs->rows + at))                                       \
    MASK(less, vm_bits(vf_less(x, y)))                                                             \
    MASK(at_most, vm_bits(vf_at_most(x, y)))                                                       \
    MASK(less_signed, vm_bits(vi_less(i, j)))                                                      \
    MASK(equal, vm_bits(vi_equal(i, j)))                                                           \
    MASK(both, vm_bits(vm_and(chosen, vf_less(x, y))))                                             \
    MASK(either, vm_bits(vm_or(chosen, vf_less(x, y))))                                            \
    MASK(test_bits, vi_test_bits(i, j))

// The same for the doubles u and v, and the mask `below`, which is u < v.
#define DOUBLE_LANES_OPERATIONS(DOUBLE)                                                            \
    DOUBLE(double_splat, vd_splat(0.1))                                                            \
    DOUBLE(double_add, vd_add(u, v))                                                               \
    DOUBLE(double_sub, vd_sub(u, v))                                                               \
    DOUBLE(double_mul, vd_mul(u, v))                                                               \
    DOUBLE(double_div, vd_div(u, v))                                                               \
    DOUBLE(double_min, vd_min(u, v))                                                               \
    DOUBLE(double_max, vd_max(u, v))                                                               \
    DOUBLE(double_sqrt, vd_sqrt(u))                                                                \
    DOUBLE(double_abs, vd_abs(u))                                                                  \
    DOUBLE(double_round, vd_round_to_float(vd_div(u, v)))                                          \
    DOUBLE(double_narrowed, ARC_LANED(through_floats)(vd_mul(u, v)))                               \
    DOUBLE(double_select, vd_select(below, u, v))                                                  \
    DOUBLE(double_from_bits,                                                                       \
           vd_select(vdm_from_bits(vdm_bits(below) | ~0u << ARC_DOUBLE_LANES), u, v))              \
    DOUBLE(double_both, ARC_LANED(as_numbers)(vdm_and(vd_at_most(u, v), vd_at_most(v, u))))        \
    DOUBLE(double_either, ARC_LANED(as_numbers)(vdm_or(below, vd_less(v, u))))

#define LANES_COLUMN(name, value) LANES_##name,
enum {
    LANES_OPERATIONS(LANES_COLUMN, LANES_COLUMN, LANES_COLUMN)
    DOUBLE_LANES_OPERATIONS(LANES_COLUMN) LANES_store_chosen,
    LANES_COLUMNS
};

// A float is kept as its bits, with every NaN made the same, as machines differ in theirs. A
// double is kept likewise, with its two halves folded together.
typedef struct lanes_results {
    uint32_t columns[LANES_COLUMNS][LANES_CASES];
} lanes_results;

void lanes_trial(arc_isa isa, lanes_results *results);

#endif
