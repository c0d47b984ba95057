// The transform, colour and custom data of each instance in a MultiMesh's buffer.
#include "painter/painter.h"
#include "vectors.h"

// A beam that only warns is drawn this thin, and this faint.
#define WARNING_SHARE 0.25f

#define WHITE ((gd_tint){1, 1, 1, 1})

// One instance: the model's axes, with the one along its heading first.
typedef struct instance {
    arc_vec3 along, side, up, position;
    gd_tint color;
    float custom[4];
} instance;

static gd_tint multiply(gd_tint a, gd_tint b) {
    return (gd_tint){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static gd_tint sample(const gd_ramp *of, float share) {
    if (of->count < 2) {
        return of->count ? of->items[0] : WHITE;
    }
    const float place = (share > 0 ? gd_least(share, 1) : 0) * (float)(of->count - 1);
    const uint32_t first = (uint32_t)gd_least(place, (float)(of->count - 2));
    const gd_tint a = of->items[first];
    const gd_tint b = of->items[first + 1];
    const float t = place - (float)first;
    return (gd_tint){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                     a.a + (b.a - a.a) * t};
}

// The custom data is laid out as a particle's, so Godot's own materials can animate the frames.
static float dress(const gd_painter *painter, const gd_bullet_facts *facts,
                   const gd_bullet_style *style, instance *it) {
    const gd_look_numbers *look = &painter->look;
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
static void read_instance(const gd_painting *p, const float *f, instance *it) {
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

static void write_instance(const gd_painting *p, const instance *it, float *f) {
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
static void stretch_tracer(const gd_painting *p, const gd_bullet_facts *facts, arc_vec3 heading,
                           instance *it) {
    const gd_look_numbers *look = &p->painter->look;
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

static void paint_bullet(const gd_painting *p, const gd_bullet_facts *facts,
                         const gd_bullet_style *style, float *floats) {
    const gd_look_numbers *look = &p->painter->look;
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

static void paint_stroke(const gd_painting *p, const arc_stroke *stroke,
                         const gd_bullet_facts *facts, bool is_tail, float *floats) {
    const gd_painter *painter = p->painter;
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
        dress(painter, facts, gd_style_of(painter, facts->id), &it) * shares[stroke->phase];
    width *= stroke->radius > 0 ? 2 * stroke->radius / painter->look.model_width : 1;
    it.color.a *= shares[stroke->phase];
    it.side = gd_scale(side, width);
    it.up = gd_scale(gd_cross(side, way), width);
    write_instance(p, &it, floats);
}

arc_status gd_paint_instances(const gd_painting *p, uint32_t kind, bool has_heads, float *buffer) {
    const gd_painter *painter = p->painter;
    for (uint32_t i = 0, k = 0; i < painter->strokes.count; i++, buffer += p->floats) {
        while (k + 1 < painter->facts.count &&
               painter->facts.items[k].id < painter->strokes.items[i].projectile) {
            k++;
        }
        paint_stroke(p, &painter->strokes.items[i], &painter->facts.items[k], has_heads, buffer);
    }
    for (uint32_t i = 0; i < painter->streaks.count; i++, buffer += p->floats) {
        const gd_last_streak *streak = &painter->streaks.items[i];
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
        const gd_bullet_facts *facts = &painter->facts.items[i];
        while (k < painter->styles.count && painter->styles.items[k].id < facts->id) {
            k++;
        }
        const bool is_styled =
            k < painter->styles.count && painter->styles.items[k].id == facts->id;
        paint_bullet(p, facts, is_styled ? &painter->styles.items[k] : &gd_plain_style, buffer);
    }
    return status;
}
