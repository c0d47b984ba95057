#include "blame.h"

// Null unless the box holds an option struct with a bad field, or a list with one.
static const char *bad_field_in(const gd_box *box) {
    const uint32_t count = box && box->of->sort == GD_LIST ? box->count : 1;
    for (size_t i = 0; box && box->of->bad_field && i < count; i++) {
        const char *field = box->of->bad_field((const char *)box->data + i * box->of->size);
        if (*field) {
            return field;
        }
    }
    return NULL;
}

// An item can be bad only in its owner, as a trigger at the apex is with no gravity. So this asks
// about `root` with ever more of each array that is in `box` or linked from it.
static void find_bad_item(gd_call *call, const gd_box *root, const gd_box *box) {
    for (uint32_t i = 0; box->of->sort == GD_OPTIONS && !call->array && i < GD_MAX_HELD; i++) {
        const gd_held *held = &box->held[i];
        if (held->array_getter) {
            uint32_t *count =
                (uint32_t *)((char *)box->data + held->array_getter->field->count_offset);
            const uint32_t length = *count;
            *count = 0;
            while (*count < length && bad_field_in(root) != call->subject) {
                ++*count;
            }
            if (*count > 0) {
                call->array = held->array_getter->result->name;
                call->item = *count - 1;
            }
            *count = length;
        } else if (held->box) {
            find_bad_item(call, root, held->box);
        }
    }
}

static void blame_field(gd_call *call, const gd_box *box) {
    call->subject = bad_field_in(box);
    if (call->subject) {
        find_bad_item(call, box, box);
    }
}

// A kind that is being added may fire itself, so of the kinds that the world lacks, the highest is
// the one that is surely wrong.
static void blame_trigger(gd_call *call, const arc_kind *kind) {
    uint32_t least = arc_world_kind_count(call->self->data);
    for (uint32_t i = 0; i < kind->trigger_count; i++) {
        const uint32_t child = kind->triggers[i].kind;
        if (child != ARC_NO_KIND && child >= least) {
            least = child + 1;
            call->subject = "kind";
            call->array = "triggers";
            call->item = i;
        }
    }
}

static bool is_about_a_value(arc_status status) {
    return status <= ARC_CONFLICT || status == ARC_KEYS_OUT_OF_ORDER || status == ARC_TOO_MANY_KEYS;
}

void gd_blame(gd_call *call) {
    const gd_method *method = call->method;
    const bool is_about_value = is_about_a_value(call->status);
    if (is_about_value) {
        blame_field(call, call->self);
    }
    for (uint32_t i = 0; !call->subject && i < method->parameter_count; i++) {
        const gd_box *box = method->parameters[i]->of ? gd_take_box(call, (int32_t)i) : NULL;
        if (call->status == ARC_UNKNOWN_KIND && box && box->of == &gd_class_ArcKind) {
            blame_trigger(call, box->data);
        } else if (is_about_value) {
            blame_field(call, box);
        }
    }
    if (!call->subject &&
        (call->status == ARC_OUT_OF_RANGE || call->status == ARC_NEGATIVE_VALUE)) {
        call->subject = method->numbers;
    }
}
