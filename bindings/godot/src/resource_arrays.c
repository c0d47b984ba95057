#include "resource_arrays.h"

static void *array_in(gd_value *variant) {
    return gd.variant_get_ptr_internal_getter(GD_TYPE(ARRAY))(variant);
}

// Null unless the Variant holds a live object of that class.
static const gd_box *box_in(const void *variant, const gd_class *of) {
    if (gd.variant_get_type(variant) != GD_TYPE(OBJECT)) {
        return NULL;
    }
    GDExtensionObjectPtr object =
        gd.object_get_instance_from_id(gd.variant_get_object_instance_id(variant));
    const gd_box *box = object ? gd_box_of(object) : NULL;
    return box && box->of == of ? box : NULL;
}

void *gd_resources_of(gd_box *box, const gd_method *getter) {
    gd_held *held = &box->held[getter->field->held];
    if (!held->array_getter) {
        gd_value array = gd_typed_array(getter->field->item->name);
        gd_wrap(GD_TYPE(ARRAY), &array, &held->variant);
        gd_drop(GD_TYPE(ARRAY), &array);
        held->array_getter = getter;
    }
    return array_in(&held->variant);
}

void gd_get_resources(gd_call *call) {
    const void *array = gd_resources_of(call->self, call->method);
    gd_drop(GD_TYPE(ARRAY), call->result);
    gd.variant_get_ptr_constructor(GD_TYPE(ARRAY), 1)(call->result, &array); // shares it
}

// An item may be null here, as the inspector's new ones are.
void gd_set_resources(gd_call *call) {
    const void *given = call->arguments[0];
    const int64_t count = gd_packed_size(GD_TYPE(ARRAY), given);
    for (int64_t i = 0; i < count; i++) {
        const void *item = gd.array_operator_index_const(given, i);
        if (gd.variant_booleanize(item) && !box_in(item, call->method->field->item)) {
            gd_fail(call, 0, ARC_BAD_STATE, "an item of the wrong class");
            return;
        }
    }

    // `given` may be the Array that is held, so that is let go last.
    gd_held *held = &call->self->held[call->method->field->held];
    gd_held before = *held;
    *held = (gd_held){0};
    void *array = gd_resources_of(call->self, call->method + 1); // a getter follows its setter
    for (int64_t i = 0; i < count && call->status == ARC_OK; i++) {
        const gd_box *item =
            box_in(gd.array_operator_index_const(given, i), call->method->field->item);
        call->status =
            gd_array_append(array, item ? item->object : NULL) ? ARC_OK : ARC_OUT_OF_MEMORY;
    }
    gd_hold(&before, NULL);
}

static void gather(gd_call *call, int32_t index, gd_box *box, gd_held *held) {
    const gd_field *field = held->array_getter->field;
    const size_t size = field->item->size;
    const void *array = array_in(&held->variant);
    const int64_t count = gd_packed_size(GD_TYPE(ARRAY), array);
    const char *name = held->array_getter->result->name;
    if (count > field->length) {
        gd_fail_at(call, name, ARC_TOO_LARGE, "there are too many");
        return;
    }

    // There is room for the most, so the memory never moves under a call on another thread.
    if (count > 0 && !held->memory) {
        held->memory = gd_allocate(field->length, size);
        if (!held->memory) {
            gd_fail(call, index, ARC_OUT_OF_MEMORY, NULL);
            return;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        const gd_box *item = box_in(gd.array_operator_index_const(array, i), field->item);
        if (!item) {
            gd_fail_at(call, name, ARC_NULL_POINTER, "an item is null");
            return;
        }
        gd_copy_bytes((char *)held->memory + (size_t)i * size, item->data, size);
    }
    gd_copy_bytes((char *)box->data + field->offset, (const void *)&held->memory, sizeof(void *));
    *(uint32_t *)((char *)box->data + field->count_offset) = (uint32_t)count;
}

void gd_gather_resources(gd_call *call, int32_t index, gd_box *box) {
    for (uint32_t i = 0; box->of->sort == GD_OPTIONS && i < GD_MAX_HELD; i++) {
        gd_held *held = &box->held[i];
        if (held->array_getter) {
            gather(call, index, box, held);
        } else if (held->box) {
            gd_gather_resources(call, index, held->box);
        }
    }
}
