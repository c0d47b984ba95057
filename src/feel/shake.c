// A shake is a function of its own age, so it is as smooth after ten hours as at the start.
#include "arcshot/shake.h"

#include "base/fault.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/ticks.h"
#include "base/vector.h"

static const arc_shake default_shake = {.size = sizeof(arc_shake),
                                        .duration = 0.5,
                                        .position = {1, 1, 0},
                                        .frequency = 25,
                                        .trauma = 0.5f};

arc_status arc_shake_init(arc_shake *shake, uint32_t size) {
    return arc_options_init(shake, size, &default_shake);
}

static arc_fault fault_of_shake_motion(arc_shake_type type, arc_vec3 position, arc_vec3 rotation,
                                       float frequency) {
    ARC_REQUIRE_FIELD(type, (uint32_t)type <= ARC_SHAKE_PUNCH, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(position, arc_check_vector(position));
    ARC_TRY_FIELD(rotation, arc_check_vector(rotation));
    ARC_TRY_FIELD(frequency, arc_check_range(frequency, 0, ARC_MAX_SHAKE_FREQUENCY));
    return ARC_NO_FAULT;
}

static bool shake_slot_is_sound(const arc_shaker_slot *s) {
    return s->age >= 0 && s->age <= ARC_MAX_TICKS && s->left >= 0 && s->left <= s->duration &&
           s->duration <= ARC_MAX_TICKS &&
           fault_of_shake_motion(s->type, s->position, s->rotation, s->frequency).status == ARC_OK;
}

static arc_status check_shaker(const arc_shaker *shaker) {
    if (!shaker) {
        return ARC_NULL_POINTER;
    }
    bool sound =
        shaker->next_id != 0 && arc_check_range(shaker->strength, 0, ARC_MAX_MAGNITUDE) == ARC_OK;
    for (size_t i = 0; sound && i < ARC_MAX_SHAKES; i++) {
        sound = shaker->slots[i].id == 0 || shake_slot_is_sound(&shaker->slots[i]);
    }
    return sound ? ARC_OK : ARC_BAD_STATE;
}

// In [-1, 1]. The first is 0, so a shake starts without a jump.
static double shake_point(uint64_t stream, uint64_t number) {
    return number == 0 ? 0 : 2 * arc_hash_to_unit(arc_hash(stream, number)) - 1;
}

// Eases from each random point to the next.
static double shake_noise(uint64_t stream, double phase) {
    const uint64_t number = (uint64_t)phase;
    const double u = phase - (double)number;
    const double from = shake_point(stream, number);
    return from + (shake_point(stream, number + 1) - from) * u * u * (3 - 2 * u);
}

static dvec shake_offset(const arc_shaker_slot *slot, uint64_t stream, arc_vec3 farthest) {
    const double level = slot->duration > 0 ? (double)slot->left / (double)slot->duration : 1;
    const dvec size = dv_scale(dv_widen(farthest), level * level);
    const double phase = arc_ticks_to_seconds(slot->age) * slot->frequency;
    if (slot->type == ARC_SHAKE_PUNCH) {
        return dv_scale(size, arc_sin(2 * ARC_PI * (phase - arc_floor(phase))));
    }
    return (dvec){size.x * shake_noise(arc_hash(stream, 0), phase),
                  size.y * shake_noise(arc_hash(stream, 1), phase),
                  size.z * shake_noise(arc_hash(stream, 2), phase)};
}

// Frees the slots of shakes that have ended, and sums the others.
static void sum_shakes(arc_shaker *shaker) {
    dvec position = dv_zero();
    dvec rotation = dv_zero();
    shaker->active = 0;
    for (size_t i = 0; i < ARC_MAX_SHAKES; i++) {
        arc_shaker_slot *slot = &shaker->slots[i];
        if (slot->id == 0 || (slot->left == 0 && slot->type != ARC_SHAKE_HELD)) {
            *slot = (arc_shaker_slot){0};
            continue;
        }
        const uint64_t stream = arc_hash(shaker->seed, slot->id);
        const dvec moved = shake_offset(slot, arc_hash(stream, 0), slot->position);
        const dvec turned = shake_offset(slot, arc_hash(stream, 1), slot->rotation);
        position = dv_add_scaled(position, moved, shaker->strength);
        rotation = dv_add_scaled(rotation, turned, shaker->strength);
        shaker->active++;
    }
    shaker->position = dv_narrow(position);
    shaker->rotation = dv_narrow(rotation);
}

arc_status arc_shaker_init(arc_shaker *shaker, uint32_t seed) {
    if (!shaker) {
        return ARC_NULL_POINTER;
    }
    *shaker = (arc_shaker){.strength = 1, .seed = seed, .next_id = 1};
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status set_shaker_strength(arc_shaker *shaker, float strength) {
    ARC_TRY(check_shaker(shaker));
    ARC_TRY(arc_check_not_negative(strength, ARC_NEGATIVE_VALUE));
    shaker->strength = strength;
    sum_shakes(shaker);
    return ARC_OK;
}

arc_status arc_shaker_set_strength(arc_shaker *shaker, float strength) {
    ARC_RETURN_IN_DEFAULT_MODE(set_shaker_strength(shaker, strength));
}

// Trauma joins the trauma that is there. Anything else takes a free slot, if there is one.
static arc_shaker_slot *choose_shake_slot(arc_shaker *shaker, arc_shake_type type) {
    arc_shaker_slot *free_slot = NULL;
    for (size_t i = 0; i < ARC_MAX_SHAKES; i++) {
        arc_shaker_slot *slot = &shaker->slots[i];
        if (slot->id != 0 && slot->type == ARC_SHAKE_TRAUMA && type == ARC_SHAKE_TRAUMA) {
            return slot;
        }
        free_slot = !free_slot && slot->id == 0 ? slot : free_slot;
    }
    return free_slot;
}

static arc_fault fault_of_shake(const void *given) {
    const arc_shake *shake = given;
    ARC_TRY_FIELDS(
        fault_of_shake_motion(shake->type, shake->position, shake->rotation, shake->frequency));
    ARC_TRY_FIELD(duration, arc_check_not_negative(shake->duration, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(trauma, arc_check_range(shake->trauma, 0, 1));
    return ARC_NO_FAULT;
}

const char *arc_shake_bad_field(const arc_shake *options) {
    return arc_find_fault(options, &default_shake, 0, fault_of_shake).field;
}

ARC_OUT_OF_LINE arc_status start_shake(arc_shaker *shaker, const arc_shake *given, uint32_t *id) {
    ARC_TRY(check_shaker(shaker));
    arc_shake shake;
    ARC_TRY(arc_options_read(&shake, given, &default_shake));
    ARC_TRY(fault_of_shake(&shake).status);
    if (!id && shake.type == ARC_SHAKE_HELD) {
        return ARC_NULL_POINTER;
    }
    arc_shaker_slot *slot = choose_shake_slot(shaker, shake.type);
    if (!slot) {
        return ARC_FULL;
    }

    if (slot->id == 0) {
        *slot = (arc_shaker_slot){.id = shaker->next_id, .type = shake.type};
        shaker->next_id = shaker->next_id % UINT32_MAX + 1;
    }
    const double before = slot->left > 0 ? (double)slot->left / (double)slot->duration : 0;
    const double level = shake.type == ARC_SHAKE_TRAUMA ? arc_min(before + shake.trauma, 1) : 1;
    slot->duration = arc_ticks_from_seconds(shake.duration);
    slot->left = arc_ticks_from_seconds(shake.duration * level);
    slot->position = shake.position;
    slot->rotation = shake.rotation;
    slot->frequency = shake.frequency;
    if (id) {
        *id = slot->id;
    }
    sum_shakes(shaker);
    return ARC_OK;
}

arc_status arc_shaker_start(arc_shaker *shaker, const arc_shake *shake, uint32_t *id) {
    ARC_RETURN_IN_DEFAULT_MODE(start_shake(shaker, shake, id));
}

ARC_OUT_OF_LINE arc_status stop_shake(arc_shaker *shaker, uint32_t id) {
    ARC_TRY(check_shaker(shaker));
    for (size_t i = 0; id != 0 && i < ARC_MAX_SHAKES; i++) {
        arc_shaker_slot *slot = &shaker->slots[i];
        if (slot->id == id) {
            slot->type = slot->type == ARC_SHAKE_HELD ? ARC_SHAKE_TIMED : slot->type;
            sum_shakes(shaker);
            return ARC_OK;
        }
    }
    return ARC_STALE_ID;
}

arc_status arc_shaker_stop(arc_shaker *shaker, uint32_t id) {
    ARC_RETURN_IN_DEFAULT_MODE(stop_shake(shaker, id));
}

ARC_OUT_OF_LINE arc_status step_shaker(arc_shaker *shaker, double dt) {
    ARC_TRY(check_shaker(shaker));
    ARC_TRY(arc_check_not_negative(dt, ARC_NEGATIVE_STEP));
    const arc_ticks passed = arc_ticks_from_seconds(dt);
    for (size_t i = 0; i < ARC_MAX_SHAKES; i++) {
        arc_shaker_slot *slot = &shaker->slots[i];
        if (slot->id != 0) {
            slot->age = (slot->age + passed) % ARC_MAX_TICKS;
            if (slot->type != ARC_SHAKE_HELD) {
                slot->left = slot->left > passed ? slot->left - passed : 0;
            }
        }
    }
    sum_shakes(shaker);
    return ARC_OK;
}

arc_status arc_shaker_step(arc_shaker *shaker, double dt) {
    ARC_RETURN_IN_DEFAULT_MODE(step_shaker(shaker, dt));
}
