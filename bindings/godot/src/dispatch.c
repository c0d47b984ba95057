// Runs a method for Godot, and turns a failure into an engine error.
#include "blame.h"
#include "call.h"
#include "methods.h"
#include "mirror/naming.h"
#include "mirror/queries.h"

static _Atomic arc_status last_static_status;

void gd_last_status(gd_call *call) {
    gd_give(call, GD_I32, &(arc_status){call->self ? call->self->status : last_static_status});
}

void gd_is_ok(gd_call *call) { *(GDExtensionBool *)call->result = call->self->status == ARC_OK; }

void gd_fail_at(gd_call *call, const char *subject, arc_status status, const char *cause) {
    if (call->status == ARC_OK) {
        call->status = status;
        call->subject = subject;
        call->cause = cause;
    }
}

void gd_fail(gd_call *call, int32_t index, arc_status status, const char *cause) {
    gd_fail_at(call, index == GD_SELF ? NULL : call->method->parameters[index]->name, status,
               cause);
}

bool gd_has_result(const gd_call *call) {
    switch (call->status) {
    case ARC_OK:
    case ARC_OUT_OF_REACH:
    case ARC_OUTSIDE_LIMITS:
    case ARC_VERTICAL:
    case ARC_TRACE_TOO_LONG:
    case ARC_BLOCKED:
    case ARC_NO_HIT:
    case ARC_NEVER_SETTLES:
        return true;
    default:
        return false;
    }
}

void gd_report(gd_call *call, const char *cause) {
    gd_message message = {0};
    gd_say(&message, call->method->owner->name);
    gd_say(&message, ".");
    gd_say(&message, call->method->name);
    gd_say(&message, ": ");
    if (call->array) {
        gd_say(&message, call->array);
        gd_say(&message, "[");
        gd_say_number(&message, call->item);
        gd_say(&message, "]: ");
    }
    if (call->subject) {
        gd_say(&message, call->subject);
        gd_say(&message, ": ");
    }
    gd_say(&message, cause);
    gd.print_error(message.text, call->method->name, "arcshot", 0, false);
    call->quiet = true;
}

// Godot constructs a result that needs it, but leaves a plain one as it finds it.
static void clear_result(GDExtensionVariantType type, void *result) {
    switch (type) {
    case GD_TYPE(BOOL):
        gd_zero_bytes(result, sizeof(GDExtensionBool));
        break;
    case GD_TYPE(INT):
    case GD_TYPE(FLOAT):
    case GD_TYPE(VECTOR2):
        gd_zero_bytes(result, sizeof(int64_t));
        break;
    case GD_TYPE(VECTOR3):
        *(arc_vec3 *)result = (arc_vec3){0, 0, 0};
        break;
    case GD_TYPE(QUATERNION):
        *(arc_quat *)result = (arc_quat){0, 0, 0, 1};
        break;
    default:
        break;
    }
}

static void run(gd_call *call) {
    const gd_method *method = call->method;
    clear_result(method->result->type, call->result);
    const void *const *arguments = call->arguments;
    gd_renaming renaming;
    gd_rename_nodes(call, &renaming);
    gd_prepare_query(renaming.mirror, call);
    method->run(call);
    gd_restore_names(&renaming);
    call->arguments = arguments;
    gd_release(call->scratch);
    if (method->result->is_status) {
        *(int64_t *)call->result = call->status;
    }
    if (method->sets_status) {
        *(call->self ? &call->self->status : &last_static_status) = call->status;
    }
    if (call->made) {
        call->made->status = call->status;
    }
    if (!gd_has_result(call) && !call->quiet && (call->cause || call->status != method->quiet)) {
        if (!call->subject && !call->cause && method->sets_status) {
            gd_blame(call);
        }
        gd_report(call, call->cause ? call->cause : arc_status_text(call->status));
    }
}

void gd_call_with_values(void *method, GDExtensionClassInstancePtr self,
                         const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
    gd_call call = {.method = method, .self = self, .arguments = arguments, .result = result};
    run(&call);
    if (call.made) {
        gd.ref_set_object(result, call.made->object);
    } else if (call.method->result->type == GD_TYPE(OBJECT) && !call.method->result->of) {
        *(GDExtensionObjectPtr *)result = call.node;
    }
}

void gd_default_of(const gd_slot *slot, gd_value *variant) {
    GDExtensionCallError error;
    if (slot->type == GD_TYPE(INT)) {
        gd_wrap(slot->type, &slot->fallback, variant);
    } else if (slot->type == GD_TYPE(FLOAT)) {
        gd_wrap(slot->type, &(double){(double)slot->fallback}, variant);
    } else if (slot->type != GD_TYPE(OBJECT)) {
        gd.variant_construct(slot->type, variant, NULL, 0, &error);
    }
}

// An argument that came as a Variant.
typedef struct unwrapped {
    gd_value variant; // a default, or a copy in the declared type
    GDExtensionObjectPtr object;
} unwrapped;

// A pointer to the value in the slot's type, or null if it cannot have that type.
static const void *unwrap(const gd_slot *slot, GDExtensionConstVariantPtr given, unwrapped *room) {
    if (!given) {
        gd_default_of(slot, &room->variant);
        given = &room->variant;
    }
    const GDExtensionVariantType type = gd.variant_get_type(given);
    if (slot->type == GD_TYPE(OBJECT)) {
        if (type != GD_TYPE(OBJECT)) {
            return type == GD_TYPE(NIL) ? (const void *)&room->object : NULL;
        }
        const GDObjectInstanceID id = gd.variant_get_object_instance_id(given);
        room->object = gd.object_get_instance_from_id(id);
        const bool freed = id != 0 && !room->object;
        return freed ? NULL : (const void *)&room->object;
    }
    if (type != slot->type) {
        if (!gd.variant_can_convert_strict(type, slot->type)) {
            return NULL;
        }
        GDExtensionCallError error;
        gd.variant_construct(slot->type, &room->variant, &given, 1, &error);
        if (error.error != GDEXTENSION_CALL_OK) {
            return NULL;
        }
        given = &room->variant;
    }
    return gd.variant_get_ptr_internal_getter(slot->type)((GDExtensionVariantPtr)given);
}

static void run_into_variant(gd_call *call, GDExtensionVariantPtr variant) {
    const GDExtensionVariantType type = call->method->result->type;
    const bool is_value = type != GD_TYPE(NIL) && type != GD_TYPE(OBJECT);
    gd_value result = {0};
    call->result = &result;
    if (is_value) {
        gd.variant_get_ptr_constructor(type, 0)(&result, NULL);
    }
    run(call);
    if (is_value) {
        gd_wrap(type, &result, variant);
        gd_drop(type, &result);
    } else if (call->made) {
        gd_wrap(type, (const void *)&call->made->object, variant);
    } else if (call->node) {
        gd_wrap(type, (const void *)&call->node, variant);
    }
    call->result = NULL;
}

void gd_call_with_variants(void *method, GDExtensionClassInstancePtr self,
                           const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                           GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const gd_method *called = method;
    const int32_t most = (int32_t)called->parameter_count;
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
    if (count > most) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    } else if (count < most && !called->parameters[count]->optional) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, most};
    }

    unwrapped rooms[GD_MAX_PARAMETERS] = {0};
    const void *values[GD_MAX_PARAMETERS] = {0};
    for (int32_t i = 0; i < most && error->error == GDEXTENSION_CALL_OK; i++) {
        const gd_slot *slot = called->parameters[i];
        values[i] = unwrap(slot, i < count ? arguments[i] : NULL, &rooms[i]);
        if (!values[i]) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                            (int32_t)slot->type};
        }
    }
    if (error->error == GDEXTENSION_CALL_OK) {
        gd_call call = {.method = called, .self = self, .arguments = values};
        run_into_variant(&call, result);
    }
    for (int32_t i = 0; i < most; i++) {
        gd.variant_destroy(&rooms[i].variant);
    }
}
