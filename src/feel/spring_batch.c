// Springs of floats, in lanes. spring_batch_kernel.h has the method.
#include "arcshot/spring.h"
#include "base/fault.h"
#include "base/float_mode.h"
#include "base/isa.h"
#include "feel/oscillator.h"

// Kernels take whole blocks, and make several short passes over each.
#define SPRING_BLOCK 64u

// A vector that straddles two cache lines is slow to load and store. So from this many springs on,
// the blocks start where the positions meet a line.
#define SPRING_LINE_BYTES 64u
#define SPRING_LEAST_ALIGNED 1024u

// Smaller rest distances have squares that underflow.
#define SPRING_LEAST_REST 1e-15

// These keep a ramp's divisions finite. In a shorter step, a target's travel is a jump.
#define SPRING_LEAST_STIFFNESS 1e-30f
#define SPRING_SHORTEST_RAMP 1e-9

typedef struct spring_columns {
    float *positions, *velocities;
    const float *targets, *frequencies, *ratios;
    const float *last_targets; // null if the targets stand still
} spring_columns;

ARC_INLINE bool springs_follow(const spring_columns *all) {
    return ARC_FULL_BUILD && all->last_targets;
}

// What one pass hands to the next. The step is applied as changes, which keep their precision
// however short it is:
//
//     x += kick v - slack x        v -= stiffness kick x + (slack + damping kick) v
typedef struct spring_work {
    float stiffness[SPRING_BLOCK], damping[SPRING_BLOCK];
    float k[SPRING_BLOCK], c[SPRING_BLOCK], d0[SPRING_BLOCK], d1[SPRING_BLOCK];
    float kick[SPRING_BLOCK], slack[SPRING_BLOCK];
    float x[SPRING_BLOCK], v[SPRING_BLOCK];
} spring_work;

static void solve_springs_exactly(const spring_columns *block, uint64_t chosen, double dt,
                                  spring_work *work) {
    for (; chosen; chosen &= chosen - 1) {
        const uint32_t i = arc_lowest_bit(chosen);
        const arc_swing swing =
            arc_swing_after(arc_oscillator_at(block->frequencies[i], block->ratios[i]), dt);
        work->kick[i] = (float)swing.kick;
        work->slack[i] = (float)(1 - swing.hold);
    }
}

ARC_INLINE spring_columns spring_columns_from(const spring_columns *all, size_t first) {
    return (spring_columns){
        all->positions + first, all->velocities + first,
        all->targets + first,   all->frequencies + first,
        all->ratios + first,    springs_follow(all) ? all->last_targets + first : NULL};
}

#define ARC_KERNEL_FILE "feel/spring_batch_kernel.h"
#include "base/lanes/for_each.h"

typedef bool spring_screen(const spring_columns *all, uint32_t count);
typedef void spring_stepper(const spring_columns *all, uint32_t count, double dt,
                            float rest_square);

static const arc_spring_batch default_spring_batch = {.size = sizeof(arc_spring_batch),
                                                      .rest_distance = 1e-4f};

arc_status arc_spring_batch_init(arc_spring_batch *batch, uint32_t size) {
    return arc_options_init(batch, size, &default_spring_batch);
}

static arc_status check_springs(const spring_columns *all, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        ARC_TRY(arc_check_number(all->positions[i]));
        ARC_TRY(arc_check_number(all->velocities[i]));
        ARC_TRY(arc_check_number(all->targets[i]));
        ARC_TRY(arc_check_not_negative(all->frequencies[i], ARC_NEGATIVE_VALUE));
        ARC_TRY(arc_check_not_negative(all->ratios[i], ARC_NEGATIVE_VALUE));
    }
    return ARC_OK;
}

static arc_status check_last_targets(const float *last_targets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_check_number(last_targets[i]));
    }
    return ARC_OK;
}

static uint32_t springs_before_blocks(const float *positions, uint32_t count) {
    const uintptr_t bytes = (0 - (uintptr_t)positions) % SPRING_LINE_BYTES;
    return count < SPRING_LEAST_ALIGNED ? 0 : (uint32_t)(bytes / sizeof(float));
}

// The few springs at either end go through a block of their own, padded with zeros.
static void step_few_springs(spring_stepper *step, const spring_columns *few, uint32_t count,
                             double dt, float rest_square) {
    if (count == 0) {
        return;
    }
    const bool follows = springs_follow(few);
    float padded[6][SPRING_BLOCK] = {0};
    const float *const given[6] = {few->positions,   few->velocities, few->targets,
                                   few->frequencies, few->ratios,     few->last_targets};
    for (size_t column = 0; column < (follows ? 6u : 5u); column++) {
        arc_copy_bytes(padded[column], given[column], count * sizeof(float));
    }
    step(&(spring_columns){padded[0], padded[1], padded[2], padded[3], padded[4],
                           follows ? padded[5] : NULL},
         SPRING_BLOCK, dt, rest_square);
    arc_copy_bytes(few->positions, padded[0], count * sizeof(float));
    arc_copy_bytes(few->velocities, padded[1], count * sizeof(float));
}

static arc_fault fault_of_spring_batch(const void *given) {
    const arc_spring_batch *batch = given;
    arc_isa isa;
    ARC_TRY_FIELD(isa, arc_isa_choose(batch->isa, &isa));
    ARC_TRY_FIELD(rest_distance, arc_check_not_negative(batch->rest_distance, ARC_NEGATIVE_VALUE));
    return ARC_NO_FAULT;
}

const char *arc_spring_batch_bad_field(const arc_spring_batch *options) {
    return arc_find_fault(options, &default_spring_batch, 0, fault_of_spring_batch).field;
}

ARC_OUT_OF_LINE arc_status step_spring_batch(const arc_spring_batch *given,
                                             const spring_columns *all, uint32_t count, double dt) {
    static spring_screen *const screens[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(screen_springs);
    static spring_stepper *const steppers[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(step_springs);

    arc_spring_batch batch;
    arc_isa isa;
    ARC_TRY(arc_options_read(&batch, given ? given : &default_spring_batch, &default_spring_batch));
    ARC_TRY(arc_isa_choose(batch.isa, &isa));
    ARC_TRY(fault_of_spring_batch(&batch).status);
    ARC_TRY(arc_check_not_negative(dt, ARC_NEGATIVE_STEP));
    if (count == 0) {
        return ARC_OK;
    }
    if (!all->positions || !all->velocities || !all->targets || !all->frequencies || !all->ratios) {
        return ARC_NULL_POINTER;
    }
    const uint32_t head = springs_before_blocks(all->positions, count);
    const uint32_t tail = (count - head) % SPRING_BLOCK;
    const uint32_t whole = count - head - tail;
    const spring_columns blocks = spring_columns_from(all, head);
    const spring_columns last = spring_columns_from(&blocks, whole);
    ARC_TRY(check_springs(all, 0, head));
    ARC_TRY(check_springs(all, screens[isa](&blocks, whole) ? head + whole : head, count));
    if (springs_follow(all)) {
        ARC_TRY(check_last_targets(all->last_targets, count));
    }
    if (dt == 0) {
        return ARC_OK;
    }

    const double rest = arc_max(batch.rest_distance, SPRING_LEAST_REST);
    const float rest_square = (float)(rest * rest);
    step_few_springs(steppers[isa], all, head, dt, rest_square);
    steppers[isa](&blocks, whole, dt, rest_square);
    step_few_springs(steppers[isa], &last, tail, dt, rest_square);
    return ARC_OK;
}

arc_status arc_spring_batch_step(const arc_spring_batch *batch, float *positions, float *velocities,
                                 const float *targets, const float *frequencies,
                                 const float *ratios, uint32_t count, double dt) {
    ARC_RETURN_IN_DEFAULT_MODE(step_spring_batch(
        batch, &(spring_columns){positions, velocities, targets, frequencies, ratios, NULL}, count,
        dt));
}

arc_status arc_spring_batch_follow(const arc_spring_batch *batch, float *positions,
                                   float *velocities, const float *last_targets,
                                   const float *targets, const float *frequencies,
                                   const float *ratios, uint32_t count, double dt) {
    ARC_TRY(last_targets || count == 0 ? ARC_OK : ARC_NULL_POINTER);
    ARC_RETURN_IN_DEFAULT_MODE(step_spring_batch(
        batch, &(spring_columns){positions, velocities, targets, frequencies, ratios, last_targets},
        count, dt));
}
