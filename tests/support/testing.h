// cmocka, with assertions for statuses and vectors, and seeded random numbers.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "arcshot/arcshot.h"
#include "support/cases.h"

// Defines a test that needs no cmocka state.
#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

// Each instruction set that this machine runs.
#define EACH_ISA(isa)                                                                              \
    for (arc_isa isa = ARC_ISA_SCALAR; (isa) < ARC_ISA_COUNT; (isa)++)                             \
        if (arc_isa_supported(isa))

#define assert_status(call, expected) check_status(call, expected, __FILE__, __LINE__)
#define assert_ok(call) assert_status(call, ARC_OK)

// These fail on NaN.
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_vec3_near(value, x, y, z, tolerance)                                                \
    check_vec3_near(value, x, y, z, tolerance, #value, __FILE__, __LINE__)

void check_status(arc_status status, arc_status expected, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);
void check_vec3_near(arc_vec3 value, double x, double y, double z, double tolerance,
                     const char *text, const char *file, int line);

// Each call moves `seed` on. Call them in separate statements: C does not order arguments.
uint64_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);
double random_magnitude(uint64_t *seed, double low, double high); // even in the logarithm
arc_vec3 random_in_box(uint64_t *seed, double half_side);
arc_vec3 random_direction(uint64_t *seed, uint32_t dimensions, double length);

#endif
