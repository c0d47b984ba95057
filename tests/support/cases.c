#include "support/cases.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// 0 if it is not set. A mistyped value stops the program, which would otherwise run other cases.
static double setting(const char *name, double most) {
    const char *text = getenv(name);
    char *end = NULL;
    const double value = text ? strtod(text, &end) : 0;
    if (text && (*end || !(value >= 0 && value <= most))) {
        fprintf(stderr, "%s is \"%s\", not a number from 0 to %.0f\n", name, text, most);
        exit(EXIT_FAILURE);
    }
    return value;
}

static uint32_t chosen_seed(void) { return (uint32_t)setting("ARC_TEST_SEED", UINT32_MAX); }

static double chosen_percent(void) {
    return setting("ARC_TEST_FULL", 1) > 0 ? 100 : setting("ARC_TEST_PERCENT", 100);
}

case_share share_of(uint32_t quick, uint32_t full) {
    const uint32_t count = (uint32_t)fmax(quick, ceil(full * chosen_percent() / 100));
    const uint32_t shares = (full + count - 1) / count;
    const uint32_t first = chosen_seed() % shares * count;
    return (case_share){first + count > full ? full - count : first, count, full};
}

uint64_t case_seed(uint32_t stream, uint32_t number) { return (uint64_t)stream << 32 | number; }

uint32_t case_count(uint32_t quick, uint32_t full) {
    return chosen_percent() == 100 ? full : quick;
}

bool checks_totals(void) {
    return chosen_percent() == 100 || (chosen_percent() == 0 && chosen_seed() == 0);
}

uint32_t allowance(case_share share, uint32_t one_in) {
    return (checks_totals() ? share.count : share.full) / one_in;
}
