#include "support/testing.h"

void check_status(arc_status status, arc_status expected, const char *file, int line) {
    if (status != expected) {
        print_error("got \"%s\", not \"%s\"\n", arc_status_text(status), arc_status_text(expected));
        _fail(file, line);
    }
}

void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.12g, not %.12g within %g\n", text, value, expected, tolerance);
        _fail(file, line);
    }
}

void check_vec3_near(arc_vec3 value, double x, double y, double z, double tolerance,
                     const char *text, const char *file, int line) {
    if (!(hypot(hypot(value.x - x, value.y - y), value.z - z) <= tolerance)) {
        print_error("%s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g) within %g\n", text, value.x,
                    value.y, value.z, x, y, z, tolerance);
        _fail(file, line);
    }
}

uint64_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    const uint64_t mixed = (*seed ^ (*seed >> 32)) * 0xd6e8feb86659fd93u;
    return mixed ^ (mixed >> 32);
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * ((double)(random_bits(seed) >> 11) * 0x1p-53);
}

double random_magnitude(uint64_t *seed, double low, double high) {
    return exp(random_between(seed, log(low), log(high)));
}

arc_vec3 random_in_box(uint64_t *seed, double half_side) {
    arc_vec3 point;
    point.x = (float)random_between(seed, -half_side, half_side);
    point.y = (float)random_between(seed, -half_side, half_side);
    point.z = (float)random_between(seed, -half_side, half_side);
    return point;
}

arc_vec3 random_direction(uint64_t *seed, uint32_t dimensions, double length) {
    const double z = dimensions == 3 ? random_between(seed, -1, 1) : 0;
    const double angle = random_between(seed, 0, 2 * acos(-1));
    const double across = length * sqrt(1 - z * z);
    return (arc_vec3){(float)(across * cos(angle)), (float)(across * sin(angle)),
                      (float)(length * z)};
}
