#include "feel/text_effects.h"

#include "arcshot/spring.h"
#include "base/fault.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/ticks.h"
#include "feel/oscillator.h"

static const arc_text_effect default_text_effect = {.size = sizeof(arc_text_effect),
                                                    .last = UINT32_MAX,
                                                    .rate = 20,
                                                    .distance = 1.5f,
                                                    .farthest = 8,
                                                    .frequency = (float)ARC_CLASSIC_FREQUENCY,
                                                    .ratio = 0.5f,
                                                    .wavelength = 8};

arc_status arc_text_effect_init(arc_text_effect *effect, uint32_t size) {
    return arc_options_init(effect, size, &default_text_effect);
}

static arc_fault fault_of_text_effect(const void *given) {
    const arc_text_effect *e = given;
    ARC_REQUIRE_FIELD(type, (uint32_t)e->type <= ARC_TEXT_REVEAL, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(start, arc_check_number(e->start));
    ARC_TRY_FIELD(rate, arc_check_range(e->rate, 0, ARC_MAX_TEXT_RATE));
    ARC_TRY_FIELD(distance, arc_check_not_negative(e->distance, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(farthest, arc_check_not_negative(e->farthest, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(frequency, arc_check_range(e->frequency, FLT_MIN, ARC_MAX_TEXT_RATE));
    ARC_TRY_FIELD(ratio, arc_check_not_negative(e->ratio, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(wavelength, arc_check_number(e->wavelength));
    ARC_REQUIRE_FIELD(farthest, e->type != ARC_TEXT_WOBBLE || e->farthest >= e->distance,
                      ARC_OUT_OF_RANGE);
    ARC_REQUIRE_FIELD(last, e->last >= e->first, ARC_OUT_OF_RANGE);
    return ARC_NO_FAULT;
}

const char *arc_text_effect_bad_field(const arc_text_effect *options) {
    return arc_find_fault(options, &default_text_effect, 0, fault_of_text_effect).field;
}

arc_status arc_text_moment_read(const arc_text_effect *effects, uint32_t count, double time,
                                arc_text_moment *moment) {
    if (count > ARC_MAX_TEXT_EFFECTS) {
        return ARC_TOO_LARGE;
    }
    ARC_TRY(arc_check_number(time));
    // The caller's structs may be older and shorter than ours, so their size is their stride.
    const char *next = (const char *)effects;
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_options_read(&moment->effects[i], next, &default_text_effect));
        ARC_TRY(fault_of_text_effect(&moment->effects[i]).status);
        next += effects->size;
    }
    moment->count = count;
    moment->time = time;
    return ARC_OK;
}

// Changes `rate` times a second. Counting in ticks puts a frame that falls on a beat in that beat.
static uint64_t text_beat_stream(const arc_text_effect *e, uint32_t cluster, arc_ticks age) {
    const uint64_t beat = (uint64_t)((double)age * e->rate / ARC_TICKS_PER_SECOND);
    return arc_hash(arc_hash(arc_hash(e->seed, (uint64_t)e->type), cluster), beat);
}

static dvec random_text_offset(uint64_t stream, double least, double most) {
    const double distance = least + (most - least) * arc_hash_to_unit(arc_hash(stream, 0));
    dvec direction = dv_zero();
    arc_sin_cos(2 * ARC_PI * arc_hash_to_unit(arc_hash(stream, 1)), &direction.y, &direction.x);
    return dv_scale(direction, distance);
}

static double text_wave_height(const arc_text_effect *e, uint32_t cluster, double age) {
    const double lag = e->wavelength != 0 ? (cluster - e->first) / (double)e->wavelength : 0;
    const double phase = age * e->frequency - lag;
    return e->distance * arc_sin(2 * ARC_PI * (phase - arc_floor(phase)));
}

// A cluster springs up from nothing, and fades in over the first quarter of a swing.
static void reveal_cluster(const arc_text_effect *e, uint32_t cluster, double age,
                           arc_cluster_pose *pose) {
    const double turn = cluster - e->first;
    const double shown = e->rate > 0 ? arc_max(age - turn / e->rate, 0) : 0;
    const arc_swing pop = arc_swing_after(arc_oscillator_at(e->frequency, e->ratio), shown);
    pose->scale *= (float)(1 - pop.hold);
    pose->opacity *= (float)arc_min(4 * shown * e->frequency, 1);
}

arc_cluster_motion arc_text_move_cluster(const arc_text_moment *moment, uint32_t cluster) {
    arc_cluster_motion motion = {.pose = {.scale = 1, .opacity = 1}};
    dvec offset = dv_zero();
    for (uint32_t i = 0; i < moment->count; i++) {
        const arc_text_effect *e = &moment->effects[i];
        const arc_ticks age =
            arc_ticks_from_seconds(moment->time) - arc_ticks_from_seconds(e->start);
        if (cluster < e->first || cluster > e->last || (age < 0 && e->type != ARC_TEXT_REVEAL)) {
            continue;
        }
        if (e->type == ARC_TEXT_JITTER) {
            const uint64_t stream = text_beat_stream(e, cluster, age);
            offset = dv_add(offset, random_text_offset(stream, e->distance, e->distance));
        } else if (e->type == ARC_TEXT_WOBBLE) {
            for (uint32_t corner = 0; corner < 4; corner++) {
                const uint64_t stream = arc_hash(text_beat_stream(e, cluster, age), corner);
                const dvec moved = random_text_offset(stream, e->distance, e->farthest);
                motion.corners[corner] = dv_add(motion.corners[corner], moved);
            }
        } else if (e->type == ARC_TEXT_WAVE) {
            offset.y += text_wave_height(e, cluster, arc_ticks_to_seconds(age));
        } else {
            reveal_cluster(e, cluster, arc_ticks_to_seconds(age), &motion.pose);
        }
    }
    motion.pose.x = (float)offset.x;
    motion.pose.y = (float)offset.y;
    return motion;
}

ARC_OUT_OF_LINE arc_status pose_cluster(const arc_text_effect *effects, uint32_t effect_count,
                                        double time, uint32_t cluster, arc_cluster_pose *pose) {
    if (!pose) {
        return ARC_NULL_POINTER;
    }
    arc_text_moment moment;
    ARC_TRY(arc_text_moment_read(effects, effect_count, time, &moment));
    *pose = arc_text_move_cluster(&moment, cluster).pose;
    return ARC_OK;
}

arc_status arc_text_pose(const arc_text_effect *effects, uint32_t effect_count, double time,
                         uint32_t cluster, arc_cluster_pose *pose) {
    ARC_RETURN_IN_DEFAULT_MODE(pose_cluster(effects, effect_count, time, cluster, pose));
}
