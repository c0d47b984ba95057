// Each round flies every open item once, and corrects its direction and time by a Newton step whose
// derivatives come from that flight alone. Each round also takes twice the steps of the last. So a
// small miss shows both that Newton's method has settled and that the steps are short enough, and
// all the earlier rounds together cost no more than the last.
#include "flight/air/aim_lanes.h"

#include "base/lanes/vectors.h"
#include "flight/air/aim_trial.h"

#define MOST_LANE_STEPS 1024u

// These follow the columns of arc_air_column. A vector takes three.
enum aim_air_column {
    AIM_AIR_OFFSET = ARC_AIR_COLUMNS,
    AIM_AIR_DRIFT = AIM_AIR_OFFSET + 3, // the target's velocity
    AIM_AIR_SWERVE = AIM_AIR_DRIFT + 3, // and its acceleration
    AIM_AIR_LAUNCH = AIM_AIR_SWERVE + 3,
    AIM_AIR_SPEED = AIM_AIR_LAUNCH + 3,
    AIM_AIR_GRAVITY_SCALE = AIM_AIR_SPEED + 1,
    AIM_AIR_DURATION = AIM_AIR_GRAVITY_SCALE + 1,
    AIM_AIR_LAST_MISS = AIM_AIR_DURATION + 1, // its square, in the round before
    AIM_AIR_COLUMNS = AIM_AIR_LAST_MISS + 1
};

typedef struct air_aim_block {
    double columns[AIM_AIR_COLUMNS][ARC_AIR_BATCH];
    uint32_t items[ARC_AIR_BATCH]; // each lane's
    uint32_t count;                // of open lanes, which come first
    const arc_air_model *model;
    arc_isa isa;
} air_aim_block;

// A bit for each lane.
typedef struct air_aim_verdict {
    uint32_t settled, given_up;
} air_aim_verdict;

#define ARC_KERNEL_FILE "flight/air/aim_lanes_kernel.h"
#include "base/lanes/for_each.h"

static void set_item_vector(air_aim_block *block, size_t column, size_t lane, dvec v) {
    block->columns[column][lane] = v.x;
    block->columns[column + 1][lane] = v.y;
    block->columns[column + 2][lane] = v.z;
}

static double norm_of(arc_vec3 v) { return arc_absf(v.x) + arc_absf(v.y) + arc_absf(v.z); }

// A NaN fails too.
static bool item_is_ordinary(const arc_aim_item *item, double gravity) {
    const double size = norm_of(item->from) + norm_of(item->to) + norm_of(item->target_velocity) +
                        norm_of(item->target_acceleration) + (double)item->value +
                        (double)arc_absf(item->gravity_scale) * (1 + gravity);
    return item->value > 0 && size < (double)ARC_MAX_MAGNITUDE / 2;
}

static void open_lane(air_aim_block *block, size_t lane, const arc_aim_item *item) {
    set_item_vector(block, AIM_AIR_OFFSET, lane, dv_sub(dv_widen(item->to), dv_widen(item->from)));
    set_item_vector(block, AIM_AIR_DRIFT, lane, dv_widen(item->target_velocity));
    set_item_vector(block, AIM_AIR_SWERVE, lane, dv_widen(item->target_acceleration));
    block->columns[AIM_AIR_SPEED][lane] = item->value;
    block->columns[AIM_AIR_GRAVITY_SCALE][lane] = item->gravity_scale;
}

// The last open lane takes its place.
static void close_lane(air_aim_block *block, size_t lane) {
    const size_t last = --block->count;
    block->items[lane] = block->items[last];
    for (size_t column = AIM_AIR_OFFSET; column < AIM_AIR_COLUMNS; column++) {
        block->columns[column][lane] = block->columns[column][last];
    }
}

uint32_t arc_aim_through_air_in_lanes(const arc_air_model *model, double max_time,
                                      const arc_aim_item *items, uint32_t count, arc_isa isa,
                                      arc_aim_result *results) {
    static void (*const guess[ARC_ISA_COUNT])(air_aim_block *) = ARC_KERNEL_TABLE(guess_air_aims);
    static air_aim_verdict (*const improve[ARC_ISA_COUNT])(air_aim_block *, uint32_t) =
        ARC_KERNEL_TABLE(improve_air_aims);
    static const arc_aim_item filler = {.value = 1, .to = {1, 0, 0}};
    air_aim_block block;
    block.count = 0;
    block.model = model;
    block.isa = isa;
    const double gravity = dv_largest(model->open.gravity);
    for (uint32_t i = 0; i < count; i++) {
        if (item_is_ordinary(&items[i], gravity)) {
            open_lane(&block, block.count, &items[i]);
            block.items[block.count++] = i;
        }
    }
    for (size_t lane = block.count; lane % (ARC_MAX_LANES / 2); lane++) {
        open_lane(&block, lane, &filler);
    }

    uint32_t unsettled = (uint32_t)((1ull << count) - 1);
    guess[isa](&block);
    for (uint32_t steps = 1; steps <= MOST_LANE_STEPS && block.count > 0; steps *= 2) {
        const air_aim_verdict verdict = improve[isa](&block, steps);
        for (size_t lane = block.count; lane-- > 0;) {
            const double time = block.columns[AIM_AIR_DURATION][lane];
            if (verdict.settled >> lane & 1 && time <= max_time) {
                const dvec launch = {block.columns[AIM_AIR_LAUNCH][lane],
                                     block.columns[AIM_AIR_LAUNCH + 1][lane],
                                     block.columns[AIM_AIR_LAUNCH + 2][lane]};
                results[block.items[lane]] =
                    (arc_aim_result){time, dv_narrow(dv_add(launch, dv_zero())), ARC_OK}; // no -0
                unsettled &= ~(1u << block.items[lane]);
            }
            if ((verdict.settled | verdict.given_up) >> lane & 1) {
                close_lane(&block, lane);
            }
        }
    }
    return unsettled;
}
