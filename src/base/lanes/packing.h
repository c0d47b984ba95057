// How the sets of four lanes pack some of them: with one shuffle of bytes.
#ifndef ARC_BASE_LANES_PACKING_H
#define ARC_BASE_LANES_PACKING_H

#include "base/platform.h"

// The shuffle that packs the lanes named in `bits`.
ARC_INLINE const uint32_t *arc_packing_of(uint32_t bits) {
    enum { // the numbers of each lane's bytes
        A = 0x03020100,
        B = 0x07060504,
        C = 0x0b0a0908,
        D = 0x0f0e0d0c
    };
    static const uint32_t shuffles[16][4] = {
        {A}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
        {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    return shuffles[bits];
}

// A hexadecimal digit for each value of `bits`.
ARC_INLINE uint32_t arc_count_four_bits(uint32_t bits) {
    return (uint32_t)(0x4332322132212110u >> 4 * bits & 7);
}

#endif
