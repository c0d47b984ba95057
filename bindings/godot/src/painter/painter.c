// ArcPainter's calls that read a world: what there is to draw, and what is newest.
#include "painter/painter.h"

#include "methods.h"
#include "vectors.h"

void gd_painter_create(gd_call *call) {
    gd_box *box = gd_give_box(call);
    if (box) {
        box->data = gd_allocate(1, sizeof(gd_painter));
    }
}

void gd_painter_destroy(gd_painter *painter) {
    if (painter) {
        gd_release(painter->colors.items);
        gd_release(painter->varieties.items);
        gd_release(painter->scales.items);
        gd_release(painter->styles.items);
        gd_release(painter->facts.items);
        gd_release(painter->strokes.items);
        gd_release(painter->streaks.items);
        gd_release(painter);
    }
}

static arc_status gather_facts(gd_painter *painter, const arc_world *world, uint32_t kind,
                               float fraction) {
    arc_instances layout;
    arc_instances_init(&layout, sizeof layout);
    layout.stride = sizeof(gd_bullet_facts);
    layout.position_offset = ARC_NO_FIELD;
    layout.id_offset = offsetof(gd_bullet_facts, id);
    layout.user_offset = offsetof(gd_bullet_facts, user);
    layout.age_offset = offsetof(gd_bullet_facts, age);
    layout.fraction = fraction;
    painter->facts.count = 0;
    if (!GD_RESERVE(painter->facts, arc_world_count(world, kind) + 1)) {
        return ARC_OUT_OF_MEMORY;
    }
    const arc_status status = arc_world_write_instances(
        world, kind, &layout, painter->facts.items, painter->facts.capacity, &painter->facts.count);
    return status;
}

static arc_status gather_strokes(gd_painter *painter, const arc_world *world, uint32_t kind,
                                 float fraction) {
    uint32_t count = 0;
    arc_status status = arc_world_write_strokes(world, kind, fraction, painter->strokes.items,
                                                painter->strokes.capacity, &count);
    if (status == ARC_BUFFER_TOO_SMALL && GD_RESERVE(painter->strokes, count)) {
        status =
            arc_world_write_strokes(world, kind, fraction, painter->strokes.items, count, &count);
    }
    painter->strokes.count = status == ARC_OK ? count : 0;
    return status == ARC_NOT_A_LINE ? ARC_OK : status;
}

// Only a kind that measures says how far its projectiles flew.
static void gather_streaks(gd_painter *painter, const arc_world *world, uint32_t kind) {
    arc_events events = {0};
    painter->streaks.count = 0;
    if (painter->look.tracer_time > 0) {
        arc_world_events(world, &events);
    }
    for (uint32_t i = 0; i < events.count; i++) {
        const arc_event *event = &events.items[i];
        const bool has_lodged =
            event->type == ARC_EVENT_LODGED && i > 0 && event[-1].projectile == event->projectile;
        const arc_vec3 velocity = has_lodged ? event[-1].velocity : event->velocity;
        const float speed = gd_length(velocity);
        arc_event_details details;
        if (event->kind == kind && event->ended && event->collider && speed > 0 &&
            arc_world_event_details(world, i, &details) == ARC_OK) {
            const float length = gd_least(speed * painter->look.tracer_time, details.distance);
            GD_PUSH(painter->streaks,
                    (gd_last_streak){{event->projectile, event->projectile_user, details.age},
                                     gd_sub(event->position, gd_scale(velocity, length / speed)),
                                     event->position});
        }
    }
}

void gd_painter_paint(gd_call *call) {
    enum {
        COLORS = 1,
        CUSTOM_DATA = 2,
        BEAMS = 4
    };
    gd_painting p = {.painter = gd_take_data(call, GD_SELF, NULL),
                     .world = gd_take_data(call, 0, NULL),
                     .layout = gd_take_data(call, 2, NULL)};
    uint32_t kind = 0;
    uint32_t flags = 0;
    uint32_t room = GD_ANY_LENGTH;
    gd_take(call, 1, GD_U32, &kind);
    gd_take(call, 3, GD_U32, &flags);
    float *buffer = gd_take_writable(call, 4, &room);
    if (!p.layout || !p.painter) {
        gd_fail(call, 2, ARC_NULL_POINTER, NULL);
        return;
    }
    p.is_flat = p.layout->transform_format == ARC_TRANSFORM_GODOT_2D;
    p.has_colors = flags & COLORS;
    p.has_custom = flags & CUSTOM_DATA;
    p.floats = 4 * (3U - p.is_flat + p.has_colors + p.has_custom);
    if (p.layout->stride != p.floats * sizeof(float) || p.layout->transform_offset != 0) {
        gd_fail(call, 2, ARC_BAD_LAYOUT, NULL);
    }
    call->status = call->status == ARC_OK
                       ? gather_facts(p.painter, p.world, kind, p.layout->fraction)
                       : call->status;
    call->status = call->status == ARC_OK
                       ? gather_strokes(p.painter, p.world, kind, p.layout->fraction)
                       : call->status;
    gather_streaks(p.painter, p.world, kind);
    const uint32_t count = p.painter->strokes.count + p.painter->streaks.count +
                           (flags & BEAMS ? 0 : p.painter->facts.count);
    if (call->status == ARC_OK && count > 0 && count <= room / p.floats) {
        call->status = gd_paint_instances(&p, kind, !(flags & BEAMS), buffer);
    }
    if (call->status == ARC_OK) {
        gd_forget_unused_styles(p.painter);
    }
    gd_give(call, GD_U32, &count);
}

void gd_painter_newest(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    const arc_world *world = gd_take_data(call, 0, NULL);
    uint32_t kind = 0;
    gd_take(call, 1, GD_U32, &kind);
    const arc_id after = *(const arc_id *)call->arguments[2];
    const uint64_t user = *(const uint64_t *)call->arguments[3];
    call->status = call->status == ARC_OK ? gather_facts(painter, world, kind, 1) : call->status;
    arc_id *ids =
        call->status == ARC_OK ? gd_scratch(call, painter->facts.count, sizeof *ids) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; ids && i < painter->facts.count; i++) {
        ids[count] = painter->facts.items[i].id;
        count += ids[count] > after && painter->facts.items[i].user == user;
    }
    gd_give_array(call, ids, count);
}

void gd_painter_last_id(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    const arc_world *world = gd_take_data(call, 0, NULL);
    uint32_t kind = 0;
    gd_take(call, 1, GD_U32, &kind);
    call->status = call->status == ARC_OK ? gather_facts(painter, world, kind, 1) : call->status;
    if (call->status == ARC_OK && painter->facts.count > 0) {
        gd_give(call, GD_I64, &painter->facts.items[painter->facts.count - 1].id);
    }
}
