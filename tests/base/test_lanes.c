// Each instruction set of this machine against scalar. `make test-targets` covers the others.
#include <fenv.h>

#include "base/isa.h"
#include "base/lanes_trial.h"
#include "support/testing.h"

#define NAME(name, value) #name,
static const char *const names[LANES_COLUMNS] = {LANES_OPERATIONS(NAME, NAME, NAME)
                                                     DOUBLE_LANES_OPERATIONS(NAME) "store_chosen"};

static lanes_results scalar;
static lanes_results wide;

TEST(every_operation_gives_the_scalar_bits_on_every_set) {
    lanes_trial(ARC_ISA_SCALAR, &scalar);
    for (arc_isa isa = ARC_ISA_SCALAR + 1; isa < ARC_ISA_COUNT; isa++) {
        if (!arc_isa_supported(isa)) {
            continue;
        }
        lanes_trial(isa, &wide);
        for (uint32_t column = 0; column < LANES_COLUMNS; column++) {
            for (uint32_t n = 0; n < LANES_CASES; n++) {
                if (wide.columns[column][n] != scalar.columns[column][n]) {
                    fail_msg("%s on %s, case %u: %08x, not %08x", names[column], arc_isa_name(isa),
                             n, wide.columns[column][n], scalar.columns[column][n]);
                }
            }
        }
    }
}

// The first two cases are (0, 0) and (0, -0).
TEST(min_and_max_of_two_zeros_give_the_second) {
    lanes_trial(ARC_ISA_SCALAR, &scalar);
    assert_int_equal(scalar.columns[LANES_min][1], 0x80000000u);
    assert_int_equal(scalar.columns[LANES_max][1], 0x80000000u);
}

TEST(the_best_set_is_supported_and_others_are_refused_by_name) {
    arc_isa chosen = -1;
    assert_ok(arc_isa_choose(ARC_ISA_BEST, &chosen));
    assert_int_equal(chosen, arc_isa_best());
    assert_true(chosen != ARC_ISA_BEST && arc_isa_supported(chosen));
    assert_status(arc_isa_choose(ARC_ISA_WASM, &chosen), ARC_UNSUPPORTED_ISA);
    assert_status(arc_isa_choose(ARC_ISA_COUNT, &chosen), ARC_UNKNOWN_OPTION);
    assert_status(arc_isa_choose(-1, &chosen), ARC_UNKNOWN_OPTION);
    assert_string_equal(arc_isa_name(-1), "unknown");
#if defined(__x86_64__)
    assert_int_equal(arc_isa_supported(ARC_ISA_SSE), !!__builtin_cpu_supports("sse4.1"));
    assert_int_equal(arc_isa_supported(ARC_ISA_AVX2), !!__builtin_cpu_supports("avx2"));
    assert_int_equal(arc_isa_supported(ARC_ISA_AVX512), !!__builtin_cpu_supports("avx512bw"));
#endif
}

TEST(this_build_passes_its_self_check_in_any_rounding_mode) {
    assert_ok(arc_self_check());
    fesetround(FE_UPWARD);
    const arc_status status = arc_self_check();
    const int mode_after = fegetround();
    fesetround(FE_TONEAREST);
    assert_ok(status);
    assert_int_equal(mode_after, FE_UPWARD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_gives_the_scalar_bits_on_every_set),
        cmocka_unit_test(min_and_max_of_two_zeros_give_the_second),
        cmocka_unit_test(the_best_set_is_supported_and_others_are_refused_by_name),
        cmocka_unit_test(this_build_passes_its_self_check_in_any_rounding_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
