// Chooses which cases a property test runs. Each test has a fixed, numbered set of cases, and a run
// takes a share of them: a range of consecutive numbers. A case depends on its number alone, so if
// the whole set passes, then so does every share.
//
//     ARC_TEST_SEED=N      picks the share; 0, the default, picks the first
//     ARC_TEST_PERCENT=P   widens the share to that part of the set
//     ARC_TEST_FULL=1      runs the whole set
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct case_share {
    uint32_t first, count;
    uint32_t full; // the size of the whole set
} case_share;

// This run's share of `full` cases, which is `quick` of them unless the environment asks for more.
case_share share_of(uint32_t quick, uint32_t full);

#define EACH_CASE(number, share)                                                                   \
    for (uint32_t number = (share).first, number##_end = (number) + (share).count;                 \
         (number) < number##_end; (number)++)

// The seed of one case's random numbers. `stream` tells the tests of a program apart.
uint64_t case_seed(uint32_t stream, uint32_t number);

// The length of a run whose steps depend on each other, so that a quick run is the start of a full
// one: `full` with ARC_TEST_FULL, else `quick`.
uint32_t case_count(uint32_t quick, uint32_t full);

// Checks that the cases together reached what they are meant to, such as enough hits. Any other
// share could fall short by chance, so this applies to the first share and to the whole set.
#define assert_coverage(condition) assert_true(!checks_totals() || (condition))
bool checks_totals(void);

// The most cases that may show a fault which is allowed in 1 of `one_in`. Any other share could
// hold all of the whole set's faults, so the rate applies to the first share and to the whole set.
uint32_t allowance(case_share share, uint32_t one_in);

#endif
