// The functions of base/maths.h and base/curve.h that kernels need, to the same bits. Each sums its
// series in lanes, and calls the scalar function for a lane whose argument is past the series.

#define wide_fade ARC_LANED(wide_fade)
typedef struct wide_fade {
    vd decay, gain, drop;
} wide_fade;

ARC_INLINE vd ARC_LANED(sum_series)(const double *terms, size_t count, vd x) {
    vd sum = vd_splat(terms[count - 1]);
    for (size_t i = count - 1; i > 0; i--) {
        sum = vd_add(vd_mul(sum, x), vd_splat(terms[i - 1]));
    }
    return sum;
}

ARC_INLINE wide_fade ARC_LANED(fade_after)(vd drag, vd time) {
    const vd one = vd_splat(1);
    const vd x = vd_mul(drag, time);
    const vd share = ARC_LANED(sum_series)(arc_drop_terms, ARC_COUNT_OF(arc_drop_terms), x);
    const vd gain_share = vd_sub(one, vd_mul(x, share));
    const wide_fade fade = {vd_sub(one, vd_mul(x, gain_share)), vd_mul(time, gain_share),
                            vd_mul(vd_mul(time, time), share)};
    if (!vdm_bits(vd_less(vd_splat(ARC_FADE_SERIES_LIMIT), vd_abs(x)))) {
        return fade;
    }
    double lanes[3][ARC_DOUBLE_LANES];
    vd_store(lanes[0], drag);
    vd_store(lanes[1], time);
    for (uint32_t lane = 0; lane < ARC_DOUBLE_LANES; lane++) {
        const arc_fade exact = arc_fade_with_drag(lanes[0][lane], lanes[1][lane]);
        lanes[0][lane] = exact.decay;
        lanes[1][lane] = exact.gain;
        lanes[2][lane] = exact.drop;
    }
    return (wide_fade){vd_load(lanes[0]), vd_load(lanes[1]), vd_load(lanes[2])};
}

ARC_INLINE void ARC_LANED(sin_cos)(vd angle, vd *sine, vd *cosine) {
    if (vdm_bits(vd_less(vd_splat(0.75), vd_abs(angle)))) {
        double lanes[2][ARC_DOUBLE_LANES];
        vd_store(lanes[0], angle);
        for (uint32_t lane = 0; lane < ARC_DOUBLE_LANES; lane++) {
            arc_sin_cos(lanes[0][lane], &lanes[0][lane], &lanes[1][lane]);
        }
        *sine = vd_add(vd_load(lanes[0]), vd_splat(0));
        *cosine = vd_load(lanes[1]);
        return;
    }
    const vd square = vd_mul(angle, angle);
    const vd odd = ARC_LANED(sum_series)(arc_sine_terms, ARC_COUNT_OF(arc_sine_terms), square);
    const vd even = ARC_LANED(sum_series)(arc_cosine_terms, ARC_COUNT_OF(arc_cosine_terms), square);
    *sine = vd_add(vd_add(angle, vd_mul(vd_mul(angle, square), odd)), vd_splat(0)); // never -0
    *cosine = vd_add(vd_splat(1), vd_mul(square, even));
}
