// Each function reduces its argument to a short interval and sums a Taylor series there, far enough
// that the first term left out is below the last bit.
#include "base/maths.h"

void arc_sin_cos(double angle, double *sine, double *cosine) {
    // pi/2 in pieces of 22 bits, whose products with a count below 2^31 are exact.
    const double bounded = arc_clamp(angle, -0x1p52, 0x1p52);
    const double quarters = arc_round(bounded * (2 / ARC_PI));
    double rest = bounded - quarters * 0x1.921fbp+0;
    rest -= quarters * 0x1.5110bp-22;
    rest -= quarters * 0x1.184698p-44;
    rest = arc_clamp(rest - quarters * 0x1.3198a2e037073p-69, -1, 1);

    const double square = rest * rest;
    const double s = rest + rest * square * ARC_SUM_SERIES(arc_sine_terms, square);
    const double c = 1 + square * ARC_SUM_SERIES(arc_cosine_terms, square);
    const double cycle[4] = {s, c, -s, -c};
    const uint64_t quadrant = (uint64_t)(int64_t)quarters;
    *sine = cycle[quadrant & 3];
    *cosine = cycle[(quadrant + 1) & 3];
}

double arc_sin(double angle) {
    double sine;
    double cosine;
    arc_sin_cos(angle, &sine, &cosine);
    return sine;
}

double arc_cos(double angle) {
    double sine;
    double cosine;
    arc_sin_cos(angle, &sine, &cosine);
    return cosine;
}

// For a slope in [0, 1]: atan(s) = atan(k/8) + atan((s - k/8) / (1 + s k/8)).
static double atan_of_slope(double slope) {
    static const double atan_of_eighths[] = {0.0,
                                             0.12435499454676144,
                                             0.24497866312686414,
                                             0.35877067027057225,
                                             0.4636476090008061,
                                             0.5585993153435624,
                                             0.6435011087932844,
                                             0.7188299996216245,
                                             0.7853981633974483};
    static const double terms[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                   -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    int eighths = 0;
    double rest = slope;
    if (slope >= 0.125) { // so a small turn need not wait for the division
        eighths = (int)arc_min(slope * 8, 8);
        rest = (slope - eighths / 8.0) / (1 + slope * (eighths / 8.0));
    }
    const double square = rest * rest;
    return atan_of_eighths[eighths] + (rest + rest * square * ARC_SUM_SERIES(terms, square));
}

double arc_atan2(double y, double x) {
    const double rise = arc_abs(y);
    const double run = arc_abs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    const double acute =
        rise <= run ? atan_of_slope(rise / run) : ARC_PI / 2 - atan_of_slope(run / rise);
    const double upper = x < 0 ? ARC_PI - acute : acute;
    return y < 0 ? -upper : upper;
}

// ln 2 in two pieces, the first short enough that its product with an exponent is exact.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

// exp(x) - 1 for |x| up to ln(2)/2.
static double expm1_near_zero(double x) {
    static const double terms[] = {1.0 / 2,        1.0 / 6,         1.0 / 24,
                                   1.0 / 120,      1.0 / 720,       1.0 / 5040,
                                   1.0 / 40320,    1.0 / 362880,    1.0 / 3628800,
                                   1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    return x + x * x * ARC_SUM_SERIES(terms, x);
}

double arc_exp(double x) {
    if (!(x >= -708)) {
        return 0;
    }
    const double bounded = arc_min(x, 709);
    const double doublings = arc_round(bounded * (1 / (LN2_HIGH + LN2_LOW)));
    const double rest = (bounded - doublings * LN2_HIGH) - doublings * LN2_LOW;
    const double power = arc_double_from_bits((uint64_t)((int64_t)doublings + 1023) << 52);
    return (1 + expm1_near_zero(rest)) * power;
}

double arc_expm1(double x) {
    if (arc_abs(x) >= 0.69) {
        return arc_exp(x) - 1;
    }
    const double half = expm1_near_zero(x / 2);
    return 2 * half + half * half;
}

// log(1 + x) = 2 atanh(x / (2 + x)), for 1 + x between sqrt(1/2) and sqrt(2).
static double log1p_near_zero(double x) {
    static const double terms[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                   2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    const double ratio = x / (2 + x);
    const double square = ratio * ratio;
    return x - ratio * (x - square * ARC_SUM_SERIES(terms, square)); // 2 ratio = x - ratio x
}

double arc_log(double x) {
    const uint64_t bits = arc_double_bits(arc_clamp(x, DBL_MIN, DBL_MAX));
    double doublings = (double)((int)(bits >> 52) - 1023);
    double mantissa = arc_double_from_bits((bits & (UINT64_MAX >> 12)) | arc_double_bits(1.0));
    if (mantissa > 1.4142135623730951) {
        mantissa /= 2;
        doublings += 1;
    }
    return doublings * LN2_HIGH + (log1p_near_zero(mantissa - 1) + doublings * LN2_LOW);
}

double arc_log1p(double x) {
    if (x > -0.29 && x < 0.41) {
        return log1p_near_zero(x);
    }
    const double sum = 1 + x;
    return sum > 0 ? arc_log(sum) + (x - (sum - 1)) / sum : arc_log(0);
}
