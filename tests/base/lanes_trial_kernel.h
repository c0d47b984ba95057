// Compiled for each instruction set by lanes_trial.c.

static void ARC_LANED(keep_floats)(uint32_t *to, const float *lanes) {
    for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
        const uint32_t bits = arc_float_bits(lanes[lane]);
        to[lane] = (bits & ~SIGN_BIT) > INFINITE_BITS ? NAN_BITS : bits;
    }
}

// The last lane takes all the higher bits too, which must be clear.
static void ARC_LANED(keep_bits)(uint32_t *to, uint32_t bits) {
    for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
        to[lane] = lane + 1 < ARC_LANES ? bits >> lane & 1 : bits >> lane;
    }
}

static void ARC_LANED(keep_doubles)(uint32_t *to, const double *lanes) {
    for (uint32_t lane = 0; lane < ARC_DOUBLE_LANES; lane++) {
        const uint64_t bits = arc_double_bits(lanes[lane]);
        to[lane] = bits << 1 > (uint64_t)0x7ff << 53 ? NAN_BITS : (uint32_t)(bits ^ bits >> 32);
    }
}

ARC_INLINE vd ARC_LANED(through_floats)(vd a) {
    float narrowed[ARC_DOUBLE_LANES];
    vd_store_floats(narrowed, a);
    double widened[ARC_DOUBLE_LANES];
    vd_store(widened, vd_load_floats(narrowed));
    return vd_load(widened);
}

ARC_INLINE vd ARC_LANED(as_numbers)(vdm mask) {
    uint32_t bits = vdm_bits(mask);
    double numbers[ARC_DOUBLE_LANES];
    for (uint32_t lane = 0; lane < ARC_DOUBLE_LANES; lane++, bits >>= 1) {
        numbers[lane] = lane + 1 < ARC_DOUBLE_LANES ? bits & 1 : bits;
    }
    return vd_of_lanes(numbers);
}

static void ARC_LANED(try_double_lanes)(const lanes_inputs *inputs, lanes_results *results) {
    for (uint32_t at = 0; at < LANES_CASES; at += ARC_DOUBLE_LANES) {
        const vd u = vd_load_floats(inputs->x + at);
        const vd v = vd_load_floats(inputs->y + at);
        const vdm below = vd_less(u, v);
        double lanes[ARC_DOUBLE_LANES];
        DOUBLE_LANES_OPERATIONS(KEEP_DOUBLES)
    }
}

static void ARC_LANED(try_lanes)(const lanes_inputs *inputs, lanes_results *results) {
    uint32_t *const packed = results->columns[LANES_store_chosen];
    uint32_t packed_count = 0;
    for (uint32_t at = 0; at < LANES_CASES; at += ARC_LANES) {
        const vf x = vf_load(inputs->x + at);
        const vf y = vf_load(inputs->y + at);
        const vi i = vi_load(inputs->i + at);
        const vi j = vi_load(inputs->j + at);
        const int places = (int)(at / ARC_MAX_LANES % 32);
        const uint32_t choices = choices_from(at);
        const vm chosen = vm_from_bits(choices);
        vf columns[4];
        vf_load_rows(inputs->y, ROW_STRIDE, inputs->rows + at, columns);

        float stored_rows[5 * ARC_LANES] = {0};
        vf_store_rows(stored_rows, 5, columns);
        vf restored[4];
        vf_load_rows(stored_rows, 5, arc_lane_numbers, restored);

        uint64_t numbers[ARC_LANES];
        for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
            numbers[lane] = (uint64_t)inputs->j[at + lane] << 32 | inputs->i[at + lane];
        }
        vi halves[2];
        vi_load_halves(numbers, &halves[0], &halves[1]);

        float lanes[ARC_LANES];
        LANES_OPERATIONS(KEEP_FLOATS, KEEP_INTEGERS, KEEP_BITS)
        packed_count += vi_store_chosen(packed + packed_count, i, choices & ARC_ALL_LANES);
    }
    ARC_LANED(try_double_lanes)(inputs, results);
    while (packed_count < LANES_CASES) {
        packed[packed_count++] = 0;
    }
}
