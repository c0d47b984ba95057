// Aiming many shots. The lanes answer what they can, and the rest are solved one at a time.
#include "base/check.h"
#include "base/float_mode.h"
#include "base/isa.h"
#include "base/lanes/lanes.h"
#include "flight/air/aim_lanes.h"
#include "flight/shots.h"

#define AIM_BLOCK 128u
#define AIM_MOST_STEPS 24u
#define AIM_SPEED_TOLERANCE 2e-6f

typedef struct aim_lanes_job {
    const arc_aim_item *items;
    arc_aim_result *results;
    uint32_t count; // up to AIM_BLOCK
    float gravity[3];
    float max_time;
    bool backwards; // for the high shot
} aim_lanes_job;

// A column for each number of the kernel's equations.
typedef struct aim_block {
    float offset[3][AIM_BLOCK], velocity[3][AIM_BLOCK], swerve[3][AIM_BLOCK];
    float speed[AIM_BLOCK];
    float pace[AIM_BLOCK], bend[AIM_BLOCK]; // the lengths of velocity and swerve
    float time[AIM_BLOCK], reach[3][AIM_BLOCK];
} aim_block;

// A bit for each lane. One that is in none of these is left to the solver in double.
typedef struct aim_lane_sets {
    uint32_t open, hit, missed;
} aim_lane_sets;

static const uint32_t aim_lane_numbers[ARC_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                         8, 9, 10, 11, 12, 13, 14, 15};

#define ARC_KERNEL_FILE "flight/aim_batch_kernel.h"
#include "base/lanes/for_each.h"

typedef struct aim_shared {
    arc_aim aim;
    arc_motion motion;
    arc_aim_mode mode;
} aim_shared;

static arc_status aim_one_item(const aim_shared *batch, const arc_aim_item *item, arc_shot *shot) {
    ARC_TRY(arc_check_number(item->gravity_scale));
    arc_motion motion = batch->motion;
    motion.gravity = dv_narrow(dv_scale(dv_widen(motion.gravity), item->gravity_scale));
    arc_aim aim = batch->aim;
    aim.from = item->from;
    aim.to = item->to;
    aim.target_velocity = item->target_velocity;
    aim.target_acceleration = item->target_acceleration;

    arc_intercept intercept;
    ARC_TRY(arc_intercept_read(&aim, &motion, &intercept));
    ARC_TRY(arc_check_aim_value(&intercept, batch->mode, item->value));
    arc_shots found = {.first_is_enough = aim.choice == ARC_AIM_LOW};
    ARC_TRY(arc_find_shots(&intercept, batch->mode, item->value, &found));
    *shot = found.last;
    return ARC_OK;
}

static arc_aim_result result_of_item(const aim_shared *batch, const arc_aim_item *item) {
    arc_shot shot = {.time = 0};
    const arc_status status = aim_one_item(batch, item, &shot);
    return (arc_aim_result){shot.time, shot.velocity, status};
}

static bool batch_suits_lanes(const aim_shared *batch) {
    const arc_aim *aim = &batch->aim;
    return batch->mode == ARC_AIM_SPEED && batch->motion.integrator == ARC_INTEGRATOR_EXACT &&
           aim->waypoint_count == 0 && dv_largest(dv_widen(aim->shooter_velocity)) == 0 &&
           !arc_elevation_is_limited(aim) && aim->max_speed == ARC_MAX_MAGNITUDE &&
           aim->max_flight_speed == ARC_MAX_MAGNITUDE;
}

static void aim_batch_in_lanes(const aim_shared *batch, const arc_aim_item *items, uint32_t count,
                               arc_isa isa, arc_aim_result *results) {
    static uint32_t (*const kernels[ARC_ISA_COUNT])(const aim_lanes_job *, uint32_t *) =
        ARC_KERNEL_TABLE(aim_in_lanes);
    const arc_vec3 gravity = batch->motion.gravity;
    aim_lanes_job job = {.gravity = {gravity.x, gravity.y, gravity.z},
                         .max_time = batch->aim.max_time,
                         .backwards = batch->aim.choice == ARC_AIM_HIGH};
    for (uint32_t done = 0; done < count; done += job.count) {
        job.items = items + done;
        job.results = results + done;
        job.count = count - done < AIM_BLOCK ? count - done : AIM_BLOCK;
        uint32_t left[AIM_BLOCK];
        const uint32_t left_count = kernels[isa](&job, left);
        for (uint32_t i = 0; i < left_count; i++) {
            job.results[left[i]] = result_of_item(batch, &job.items[left[i]]);
        }
    }
}

static void aim_batch_through_air(const aim_shared *batch, const arc_air_model *model,
                                  const arc_aim_item *items, uint32_t count, arc_isa isa,
                                  arc_aim_result *results) {
    for (uint32_t done = 0; done < count; done += ARC_AIR_BATCH) {
        const uint32_t some = count - done < ARC_AIR_BATCH ? count - done : ARC_AIR_BATCH;
        ARC_EACH_ONE (i, arc_aim_through_air_in_lanes(model, batch->aim.max_time, items + done,
                                                      some, isa, results + done)) {
            results[done + i] = result_of_item(batch, &items[done + i]);
        }
    }
}

ARC_OUT_OF_LINE arc_status aim_many_shots(const arc_aim *aim, const arc_motion *motion,
                                          arc_aim_mode mode, const arc_aim_item *items,
                                          uint32_t count, arc_isa isa, arc_aim_result *results) {
    if (count > 0 && (!items || !results)) {
        return ARC_NULL_POINTER;
    }
    arc_intercept shared;
    ARC_TRY(arc_intercept_read(aim, motion, &shared));
    ARC_TRY(arc_check_aim_value(&shared, mode, 0));
    ARC_TRY(arc_isa_choose(isa, &isa));
    const aim_shared batch = {shared.aim, shared.motion, mode};

    arc_air_model model;
    const bool has_air = arc_read_air_model(&batch.motion, 3, &model);
    if (batch_suits_lanes(&batch) && !has_air && batch.motion.drag == 0) {
        aim_batch_in_lanes(&batch, items, count, isa, results);
        return ARC_OK;
    }
    if (has_air && batch_suits_lanes(&batch) && !model.field_count &&
        batch.aim.choice == ARC_AIM_LOW) {
        aim_batch_through_air(&batch, &model, items, count, isa, results);
        return ARC_OK;
    }
    for (uint32_t i = 0; i < count; i++) {
        results[i] = result_of_item(&batch, &items[i]);
    }
    return ARC_OK;
}

arc_status arc_aim_batch(const arc_aim *aim, const arc_motion *motion, arc_aim_mode mode,
                         const arc_aim_item *items, uint32_t count, arc_isa isa,
                         arc_aim_result *results) {
    ARC_RETURN_IN_DEFAULT_MODE(aim_many_shots(aim, motion, mode, items, count, isa, results));
}
