// Fills a MultiMesh's buffer with a kind's projectiles, each with its own colour, scale, spin and
// frame, and with its tracers, beams and tails.
#include "call.h"
#include "containers.h"
#include "methods.h"
#include "vectors.h"

// A beam that only warns is drawn this thin, and this faint.
#define WARNING_SHARE 0.25f

typedef struct tint {
    float r, g, b, a;
} tint;

#define WHITE ((tint){1, 1, 1, 1})

typedef struct bullet_style {
    arc_id id;
    tint color;
    float scale, spin, frame; // the last is negative for the look's own
} bullet_style;

// As ArcLook.apply_to packs them.
typedef struct look_numbers {
    float duration, spin, frame_count, frame_rate, tracer_time, faces_heading;
    float model_length, model_width;
} look_numbers;

typedef struct bullet_facts {
    arc_id id;
    uint64_t user;
    float age;
} bullet_facts;

// The tracer of a projectile that ended in the last step. A fast one may have had no other.
typedef struct last_streak {
    bullet_facts facts;
    arc_vec3 from, to;
} last_streak;

typedef GD_ARRAY_OF(tint) ramp;

typedef struct gd_painter {
    look_numbers look;
    ramp colors, varieties, scales;   // a scale is in `r`
    GD_ARRAY_OF(bullet_style) styles; // by id
    GD_ARRAY_OF(bullet_facts) facts;
    GD_ARRAY_OF(arc_stroke) strokes;
    GD_ARRAY_OF(last_streak) streaks;
} gd_painter;

// One instance: the model's axes, with the one along its heading first.
typedef struct instance {
    arc_vec3 along, side, up, position;
    tint color;
    float custom[4];
} instance;

typedef struct painting {
    gd_painter *painter;
    const arc_world *world;
    const arc_instances *layout;
    bool is_flat, has_colors, has_custom;
    uint32_t floats; // in an instance
} painting;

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

static void take_ramp(gd_call *call, int32_t index, ramp *into) {
    uint32_t count = GD_ANY_LENGTH;
    const tint *given = gd_take_packed(call, index, &count);
    into->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        GD_PUSH(*into, given[i]);
    }
}

void gd_painter_set_look(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    uint32_t count = sizeof(look_numbers) / sizeof(float);
    const void *numbers = gd_take_packed(call, 0, &count);
    if (call->status == ARC_OK) {
        gd_copy_bytes(&painter->look, numbers, sizeof painter->look);
        take_ramp(call, 1, &painter->colors);
        take_ramp(call, 2, &painter->varieties);
        take_ramp(call, 3, &painter->scales);
    }
}

// Where a projectile's style is, or would go.
static uint32_t place_of_style(const gd_painter *painter, arc_id id) {
    uint32_t low = 0;
    for (uint32_t high = painter->styles.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (painter->styles.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const bullet_style plain_style = {.color = {1, 1, 1, 1}, .scale = 1, .frame = -1};

void gd_painter_set_style(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    uint32_t count = GD_ANY_LENGTH;
    const arc_id *ids = gd_take_packed(call, 0, &count);
    const int64_t which = *(const int64_t *)call->arguments[1];
    const tint value = *(const tint *)call->arguments[2];
    for (uint32_t i = 0; call->status == ARC_OK && i < count; i++) {
        const uint32_t place = place_of_style(painter, ids[i]);
        const uint32_t later = painter->styles.count - place;
        if (later == 0 || painter->styles.items[place].id != ids[i]) {
            if (!GD_PUSH(painter->styles, plain_style)) {
                return;
            }
            gd_move_bytes(painter->styles.items + place + 1, painter->styles.items + place,
                          later * sizeof plain_style);
            painter->styles.items[place] = plain_style;
        }
        bullet_style *style = &painter->styles.items[place];
        style->id = ids[i];
        style->color = which == 0 ? value : style->color;
        style->scale = which == 1 ? value.r : style->scale;
        style->spin = which == 2 ? value.r : style->spin;
        style->frame = which == 3 ? value.r : style->frame;
    }
}

static tint multiply(tint a, tint b) { return (tint){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

static tint sample(const ramp *of, float share) {
    if (of->count < 2) {
        return of->count ? of->items[0] : WHITE;
    }
    const float place = (share > 0 ? gd_least(share, 1) : 0) * (float)(of->count - 1);
    const uint32_t first = (uint32_t)gd_least(place, (float)(of->count - 2));
    const tint a = of->items[first];
    const tint b = of->items[first + 1];
    const float t = place - (float)first;
    return (tint){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                  a.a + (b.a - a.a) * t};
}

// The custom data is laid out as a particle's, so Godot's own materials can animate the frames.
static float dress(const gd_painter *painter, const bullet_facts *facts, const bullet_style *style,
                   instance *it) {
    const look_numbers *look = &painter->look;
    const float life = facts->age / look->duration;
    const float lot = painter->varieties.count ? (float)(gd_mix(1, facts->id) >> 40) * 0x1p-24f : 0;
    it->color = multiply(multiply(sample(&painter->colors, life), sample(&painter->varieties, lot)),
                         style->color);
    const uint32_t frames = (uint32_t)gd_least(gd_most(look->frame_count, 1), 1e6f);
    const float frame = style->frame >= 0 ? style->frame : facts->age * look->frame_rate;
    it->custom[0] = (look->spin + style->spin) * facts->age;
    it->custom[1] = facts->age;
    it->custom[2] =
        ((float)((uint32_t)gd_least(gd_most(frame, 0), 1e9f) % frames) + 0.5f) / (float)frames;
    it->custom[3] = (float)(int64_t)facts->user;
    return sample(&painter->scales, life).r * style->scale;
}

// A 2D model points along +x, and a 3D one along -z.
static void read_instance(const painting *p, const float *f, instance *it) {
    if (p->is_flat) {
        *it = (instance){
            .along = {f[0], f[4], 0}, .side = {f[1], f[5], 0}, .position = {f[3], f[7], 0}};
    } else {
        *it = (instance){.along = {-f[2], -f[6], -f[10]},
                         .side = {f[0], f[4], f[8]},
                         .up = {f[1], f[5], f[9]},
                         .position = {f[3], f[7], f[11]}};
    }
}

static void write_instance(const painting *p, const instance *it, float *f) {
    const arc_vec3 x = p->is_flat ? it->along : it->side;
    const arc_vec3 y = p->is_flat ? it->side : it->up;
    const arc_vec3 z = gd_scale(it->along, p->is_flat ? 0 : -1);
    const float rows[] = {x.x, y.x, z.x, it->position.x, x.y, y.y, z.y, it->position.y,
                          x.z, y.z, z.z, it->position.z};
    gd_copy_bytes(f, rows, 8 * sizeof *f);
    f += 8;
    if (!p->is_flat) {
        gd_copy_bytes(f, rows + 8, 4 * sizeof *f);
        f += 4;
    }
    if (p->has_colors) {
        gd_copy_bytes(f, &it->color, sizeof it->color);
        f += 4;
    }
    if (p->has_custom) {
        gd_copy_bytes(f, it->custom, sizeof it->custom);
    }
}

// Turns `a` towards `b`, and `b` with it.
static void turn_axes(arc_vec3 *a, arc_vec3 *b, float angle) {
    const arc_vec3 way = gd_phasor(angle);
    const arc_vec3 turned = gd_add(gd_scale(*a, way.x), gd_scale(*b, way.y));
    *b = gd_sub(gd_scale(*b, way.x), gd_scale(*a, way.y));
    *a = turned;
}

// A tracer reaches back from the projectile, but not past the muzzle.
static void stretch_tracer(const painting *p, const bullet_facts *facts, arc_vec3 heading,
                           instance *it) {
    const look_numbers *look = &p->painter->look;
    arc_projectile projectile = {0};
    arc_world_read(p->world, &facts->id, 1, &projectile);
    const float length =
        projectile.activity == ARC_FLYING
            ? gd_length(projectile.velocity) * gd_least(look->tracer_time, gd_most(facts->age, 0))
            : 0;
    const float own = gd_length(it->along) * look->model_length;
    if (own > 0) {
        it->along = gd_scale(it->along, 1 + length / own);
        it->position = gd_sub(it->position, gd_scale(heading, length / 2));
    }
}

static void paint_bullet(const painting *p, const bullet_facts *facts, const bullet_style *style,
                         float *floats) {
    const look_numbers *look = &p->painter->look;
    instance it;
    read_instance(p, floats, &it);
    const float size = gd_length(it.along);
    const arc_vec3 heading = gd_scale(it.along, size > 0 ? 1 / size : 0);
    if (look->faces_heading == 0) {
        it.along = gd_scale(p->is_flat ? (arc_vec3){1, 0, 0} : (arc_vec3){0, 0, -1}, size);
        it.side = gd_scale(p->is_flat ? (arc_vec3){0, 1, 0} : (arc_vec3){1, 0, 0}, size);
        it.up = (arc_vec3){0, size, 0};
    }
    const float scale = dress(p->painter, facts, style, &it);
    it.along = gd_scale(it.along, scale);
    it.side = gd_scale(it.side, scale);
    it.up = gd_scale(it.up, scale);
    if (look->tracer_time > 0) {
        stretch_tracer(p, facts, heading, &it);
    }
    if (it.custom[0] != 0) { // in the plane, or in 3D about the heading
        turn_axes(p->is_flat ? &it.along : &it.side, p->is_flat ? &it.side : &it.up, it.custom[0]);
    }
    write_instance(p, &it, floats);
}

static void paint_stroke(const painting *p, const arc_stroke *stroke, const bullet_facts *facts,
                         bool is_tail, float *floats) {
    const gd_painter *painter = p->painter;
    const uint32_t place = place_of_style(painter, facts->id);
    const bool is_styled =
        place < painter->styles.count && painter->styles.items[place].id == facts->id;
    const arc_vec3 line = gd_sub(stroke->to, stroke->from);
    const arc_vec3 way = gd_length(line) > 0 ? gd_unit(line) : (arc_vec3){1, 0, 0};
    const arc_vec3 pole = gd_abs(way.y) < 0.99f ? (arc_vec3){0, 1, 0} : (arc_vec3){1, 0, 0};
    const arc_vec3 side = p->is_flat ? (arc_vec3){-way.y, way.x, 0} : gd_unit(gd_cross(way, pole));
    const float shares[] = {WARNING_SHARE,
                            is_tail ? WARNING_SHARE + (1 - WARNING_SHARE) * stroke->progress : 1,
                            1 - stroke->progress};
    instance it = {.along = gd_scale(line, 1 / painter->look.model_length),
                   .position = gd_add(stroke->from, gd_scale(line, 0.5f))};
    float width =
        dress(painter, facts, is_styled ? &painter->styles.items[place] : &plain_style, &it) *
        shares[stroke->phase];
    width *= stroke->radius > 0 ? 2 * stroke->radius / painter->look.model_width : 1;
    it.color.a *= shares[stroke->phase];
    it.side = gd_scale(side, width);
    it.up = gd_scale(gd_cross(side, way), width);
    write_instance(p, &it, floats);
}

static arc_status gather_facts(gd_painter *painter, const arc_world *world, uint32_t kind,
                               float fraction) {
    arc_instances layout;
    arc_instances_init(&layout, sizeof layout);
    layout.stride = sizeof(bullet_facts);
    layout.position_offset = ARC_NO_FIELD;
    layout.id_offset = offsetof(bullet_facts, id);
    layout.user_offset = offsetof(bullet_facts, user);
    layout.age_offset = offsetof(bullet_facts, age);
    layout.fraction = fraction;
    painter->facts.count = 0;
    if (!GD_RESERVE(painter->facts, arc_world_count(world, kind) + 1)) {
        return ARC_OUT_OF_MEMORY;
    }
    const arc_status status = arc_world_write_instances(
        world, kind, &layout, painter->facts.items, painter->facts.capacity, &painter->facts.count);
    return status;
}

static void forget_styles_of_the_ended(gd_painter *painter) {
    uint32_t kept = 0;
    for (uint32_t i = 0, k = 0; i < painter->styles.count; i++) {
        while (k < painter->facts.count &&
               painter->facts.items[k].id < painter->styles.items[i].id) {
            k++;
        }
        bool is_drawn =
            k < painter->facts.count && painter->facts.items[k].id == painter->styles.items[i].id;
        for (uint32_t n = 0; !is_drawn && n < painter->streaks.count; n++) {
            is_drawn = painter->streaks.items[n].facts.id == painter->styles.items[i].id;
        }
        painter->styles.items[kept] = painter->styles.items[i];
        kept += is_drawn;
    }
    painter->styles.count = kept;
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
                    (last_streak){{event->projectile, event->projectile_user, details.age},
                                  gd_sub(event->position, gd_scale(velocity, length / speed)),
                                  event->position});
        }
    }
}

static arc_status paint_all(const painting *p, uint32_t kind, bool has_heads, float *buffer) {
    const gd_painter *painter = p->painter;
    for (uint32_t i = 0, k = 0; i < painter->strokes.count; i++, buffer += p->floats) {
        while (k + 1 < painter->facts.count &&
               painter->facts.items[k].id < painter->strokes.items[i].projectile) {
            k++;
        }
        paint_stroke(p, &painter->strokes.items[i], &painter->facts.items[k], has_heads, buffer);
    }
    for (uint32_t i = 0; i < painter->streaks.count; i++, buffer += p->floats) {
        const last_streak *streak = &painter->streaks.items[i];
        paint_stroke(
            p, &(arc_stroke){.from = streak->from, .to = streak->to, .phase = ARC_BEAM_ACTIVE},
            &streak->facts, false, buffer);
    }
    uint32_t count = 0;
    const arc_status status = has_heads
                                  ? arc_world_write_instances(p->world, kind, p->layout, buffer,
                                                              painter->facts.count, &count)
                                  : ARC_OK;
    for (uint32_t i = 0, k = 0; status == ARC_OK && i < count; i++, buffer += p->floats) {
        const bullet_facts *facts = &painter->facts.items[i];
        while (k < painter->styles.count && painter->styles.items[k].id < facts->id) {
            k++;
        }
        const bool is_styled =
            k < painter->styles.count && painter->styles.items[k].id == facts->id;
        paint_bullet(p, facts, is_styled ? &painter->styles.items[k] : &plain_style, buffer);
    }
    return status;
}

void gd_painter_paint(gd_call *call) {
    enum {
        COLORS = 1,
        CUSTOM_DATA = 2,
        BEAMS = 4
    };
    painting p = {.painter = gd_take_data(call, GD_SELF, NULL),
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
        call->status = paint_all(&p, kind, !(flags & BEAMS), buffer);
    }
    if (call->status == ARC_OK) {
        forget_styles_of_the_ended(p.painter);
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
