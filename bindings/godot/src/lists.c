// The methods that every list has.
#include "call.h"
#include "methods.h"

static char *item_at(const gd_box *list, size_t index) {
    return (char *)list->data + index * list->of->size;
}

// The first argument, as an index into the list.
static uint32_t take_index(gd_call *call) {
    uint32_t index = 0;
    gd_take(call, 0, GD_U32, &index);
    if (index >= call->self->count) {
        gd_fail(call, 0, ARC_OUT_OF_RANGE, "past the end of the list");
    }
    return index;
}

static const void *take_item(gd_call *call, int32_t index) {
    const void *item = gd_take_data(call, index, NULL);
    if (!item) {
        gd_fail(call, index, ARC_NULL_POINTER, NULL);
    }
    return item;
}

void gd_copy(gd_call *call) {
    if (call->self->of->sort == GD_LIST) {
        gd_give_array(call, call->self->data, call->self->count);
    } else {
        gd_give_struct(call, call->self->data);
    }
}

void gd_list_of(gd_call *call) { gd_give_array(call, take_item(call, 0), 1); }

void gd_list_size(gd_call *call) { gd_give(call, GD_U32, &call->self->count); }

void gd_list_resize(gd_call *call) {
    uint32_t count = 0;
    gd_take(call, 0, GD_U32, &count);
    if (call->status == ARC_OK) {
        call->status = gd_resize_list(call->self, count);
    }
}

void gd_list_append(gd_call *call) {
    gd_box *list = call->self;
    const void *item = take_item(call, 0);
    if (call->status == ARC_OK) {
        call->status = gd_resize_list(list, list->count + 1);
    }
    if (call->status == ARC_OK) {
        gd_copy_bytes(item_at(list, list->count - 1), item, list->of->size);
    }
}

void gd_list_at(gd_call *call) {
    const uint32_t index = take_index(call);
    if (call->status == ARC_OK) {
        gd_give_struct(call, item_at(call->self, index));
    }
}

void gd_list_put(gd_call *call) {
    const uint32_t index = take_index(call);
    const void *item = take_item(call, 1);
    if (call->status == ARC_OK) {
        gd_copy_bytes(item_at(call->self, index), item, call->self->of->size);
    }
}

void gd_list_remove_at(gd_call *call) {
    gd_box *list = call->self;
    const uint32_t index = take_index(call);
    if (call->status == ARC_OK) {
        list->count--;
        gd_move_bytes(item_at(list, index), item_at(list, index + 1),
                      (size_t)(list->count - index) * list->of->size);
    }
}

// A `for` loop keeps its place as the only item of an Array, and passes that item to _iter_get.
static void *take_iterator(gd_call *call) {
    if (gd_packed_size(GD_TYPE(ARRAY), call->arguments[0]) != 1) {
        gd_fail(call, 0, ARC_OUT_OF_RANGE, "it must have one item");
        return NULL;
    }
    return gd.array_operator_index((void *)call->arguments[0], 0);
}

static void seek(gd_call *call, void *iterator, int64_t index) {
    gd.variant_destroy(iterator);
    gd_wrap(GD_TYPE(INT), &index, iterator);
    *(GDExtensionBool *)call->result = index < call->self->count;
}

void gd_list_iter_init(gd_call *call) {
    void *iterator = take_iterator(call);
    if (iterator) {
        seek(call, iterator, 0);
    }
}

void gd_list_iter_next(gd_call *call) {
    void *iterator = take_iterator(call);
    if (!iterator) {
        return;
    }
    const bool is_number = gd.variant_get_type(iterator) == GD_TYPE(INT);
    const int64_t *index =
        is_number ? gd.variant_get_ptr_internal_getter(GD_TYPE(INT))(iterator) : NULL;
    if (index && *index >= 0 && *index < GD_MAX_ITEMS) {
        seek(call, iterator, *index + 1);
    } else {
        gd_fail(call, 0, ARC_OUT_OF_RANGE, "it must hold an index");
    }
}
