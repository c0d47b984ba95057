// Reads a kind back as resources that share nothing with the world.
#include "methods.h"
#include "resource_arrays.h"

// The getter of the one property that holds an object of class `of`, or an Array of them.
static const gd_method *getter_of(const gd_box *owner, const gd_class *of) {
    const gd_method *method = owner->of->methods;
    while (!method->field || method->parameter_count > 0 ||
           (method->result->of != of && method->field->item != of)) {
        method++;
    }
    return method;
}

static gd_box *new_copy(const gd_class *of, const void *value) {
    gd_box *box = gd_new_box(of);
    if (box) {
        gd_copy_bytes(box->data, value, of->size);
    }
    return box;
}

// Gives an option struct its own object for the one property of class `of`. Null without memory.
static gd_box *attach(gd_box *owner, const gd_class *of, const void *value) {
    const gd_field *field = getter_of(owner, of)->field;
    gd_box *part = new_copy(of, value);
    if (part) {
        gd_hold(&owner->held[field->held], part);
        gd_copy_bytes((char *)owner->data + field->offset, (const void *)&part->data,
                      sizeof(void *));
    }
    return part;
}

static bool attach_air(gd_box *motion, const arc_air *air) {
    arc_air bare = *air;
    bare.points = NULL;
    bare.point_count = 0;
    gd_box *box = attach(motion, &gd_class_ArcAir, &bare);
    if (!box || air->point_count == 0) {
        return box != NULL;
    }
    gd_held *table = &box->held[0]; // the air's one pointer
    table->memory = gd_allocate(air->point_count, sizeof *air->points);
    if (!table->memory) {
        return false;
    }
    arc_air *copy = box->data;
    copy->points =
        gd_copy_bytes(table->memory, air->points, air->point_count * sizeof *air->points);
    copy->point_count = table->count = air->point_count;
    return true;
}

static bool attach_motion(gd_box *kind, const arc_motion *motion) {
    arc_motion bare = *motion;
    bare.air = NULL;
    bare.fields = NULL;
    bare.field_count = 0;
    gd_box *box = attach(kind, &gd_class_ArcMotion, &bare);
    bool whole = box && (!motion->air || attach_air(box, motion->air));
    for (uint32_t i = 0; whole && i < motion->field_count; i++) {
        const gd_box *field = new_copy(&gd_class_ArcField, &motion->fields[i]);
        void *fields = gd_resources_of(box, getter_of(box, &gd_class_ArcField));
        whole = field && gd_array_append(fields, field->object);
    }
    return whole;
}

void gd_world_read_kind(gd_call *call) {
    const arc_world *world = gd_take_data(call, GD_SELF, NULL);
    uint32_t number = 0;
    gd_take(call, 0, GD_U32, &number);
    arc_kind kind;
    arc_motion motion;
    arc_steering steering;
    arc_kind_init(&kind, sizeof kind);
    arc_motion_init(&motion, sizeof motion);
    arc_steering_init(&steering, sizeof steering);
    if (call->status == ARC_OK) {
        call->status = arc_world_read_kind(world, number, &kind, &motion, &steering);
    }
    kind.motion = NULL;
    kind.steering = NULL;
    gd_give_struct(call, &kind);
    gd_box *box = call->made;
    if (box && !(attach_motion(box, &motion) && attach(box, &gd_class_ArcSteering, &steering))) {
        call->status = ARC_OUT_OF_MEMORY;
    }
}
