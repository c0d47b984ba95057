// Scalar maths in double, made of + - * / and square roots alone, which every machine rounds the
// same way. An ulp is the spacing of doubles at the result.
#ifndef ARC_BASE_MATHS_H
#define ARC_BASE_MATHS_H

#include "base/platform.h"

#define ARC_PI 3.14159265358979323846

ARC_INLINE uint32_t arc_float_bits(float x) {
    uint32_t bits;
    arc_copy_bytes(&bits, &x, sizeof bits);
    return bits;
}

ARC_INLINE float arc_float_from_bits(uint32_t bits) {
    float x;
    arc_copy_bytes(&x, &bits, sizeof x);
    return x;
}

ARC_INLINE uint64_t arc_double_bits(double x) {
    uint64_t bits;
    arc_copy_bytes(&bits, &x, sizeof bits);
    return bits;
}

ARC_INLINE double arc_double_from_bits(uint64_t bits) {
    double x;
    arc_copy_bytes(&x, &bits, sizeof x);
    return x;
}

ARC_INLINE double arc_min(double a, double b) { return a < b ? a : b; }
ARC_INLINE double arc_max(double a, double b) { return a > b ? a : b; }

// NaN gives `low`.
ARC_INLINE double arc_clamp(double x, double low, double high) {
    return arc_min(arc_max(x, low), high);
}

ARC_INLINE double arc_abs(double x) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_fabs(x);
#else
    return arc_double_from_bits(arc_double_bits(x) & (UINT64_MAX >> 1));
#endif
}

ARC_INLINE float arc_absf(float x) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_fabsf(x);
#else
    return (float)arc_abs(x);
#endif
}

// An intrinsic, because the builtin may call libm to set errno.
ARC_INLINE double arc_sqrt(double x) {
#if defined(ARC_X86)
    const __m128d wide = _mm_set1_pd(x);
    return _mm_cvtsd_f64(_mm_sqrt_sd(wide, wide));
#elif defined(ARC_ARM64)
    return vget_lane_f64(vsqrt_f64(vdup_n_f64(x)), 0);
#else
    return __builtin_sqrt(x);
#endif
}

// The nearest whole number, ties to even. Adding 2^52 leaves no bits for a fraction.
ARC_INLINE double arc_round(double x) {
    const double shift = x < 0 ? -0x1p52 : 0x1p52;
    return arc_abs(x) < 0x1p52 ? (x + shift) - shift : x;
}

ARC_INLINE double arc_floor(double x) {
    const double nearest = arc_round(x);
    return nearest > x ? nearest - 1 : nearest;
}

// c[0] + c[1] x + c[2] x^2 + ...
ARC_INLINE double arc_sum_series(const double *c, size_t count, double x) {
    double sum = c[count - 1];
    for (size_t i = count - 1; i > 0; i--) {
        sum = sum * x + c[i - 1];
    }
    return sum;
}

#define ARC_SUM_SERIES(terms, x) arc_sum_series(terms, ARC_COUNT_OF(terms), x)

// The series of (sin(x) - x) / x^3 and of (cos(x) - 1) / x^2 in x^2, for |x| up to pi / 4.
static const double arc_sine_terms[] = {
    -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
static const double arc_cosine_terms[] = {
    -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
    -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};

// Within 3e-16 of the true value for |angle| up to 3e9. Beyond that, finite but meaningless.
void arc_sin_cos(double angle, double *sine, double *cosine);
double arc_sin(double angle);
double arc_cos(double angle);

// In [-pi, pi], within 4 ulps. A zero's sign is ignored, and (0, 0) gives 0.
double arc_atan2(double y, double x);

// Within 2 ulps. 0 below -708, and arc_exp(709) above 709, so never subnormal or infinite.
double arc_exp(double x);

// exp(x) - 1 with no cancellation near 0, within 4 ulps.
double arc_expm1(double x);

// Within 3 ulps. Anything below the least normal double is taken as that.
double arc_log(double x);

// log(1 + x) with no cancellation near 0, within 4 ulps.
double arc_log1p(double x);

#endif
