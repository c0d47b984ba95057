// Fills a MultiMesh's buffer with a kind's projectiles, each with its own colour, scale, spin and
// frame, and with its tracers, beams and tails. painter.c reads them from the world, styles.c keeps
// how they should look, and instances.c writes the buffer.
#ifndef GD_PAINTER_H
#define GD_PAINTER_H

#include "call.h"
#include "containers.h"

typedef struct gd_tint {
    float r, g, b, a;
} gd_tint;

typedef struct gd_bullet_style {
    arc_id id;
    gd_tint color;
    float scale, spin, frame; // the last is negative for the look's own
} gd_bullet_style;

// As ArcLook.apply_to packs them.
typedef struct gd_look_numbers {
    float duration, spin, frame_count, frame_rate, tracer_time, faces_heading;
    float model_length, model_width;
} gd_look_numbers;

typedef struct gd_bullet_facts {
    arc_id id;
    uint64_t user;
    float age;
} gd_bullet_facts;

// The tracer of a projectile that ended in the last step. A fast one may have had no other.
typedef struct gd_last_streak {
    gd_bullet_facts facts;
    arc_vec3 from, to;
} gd_last_streak;

typedef GD_ARRAY_OF(gd_tint) gd_ramp;

typedef struct gd_painter {
    gd_look_numbers look;
    gd_ramp colors, varieties, scales;   // a scale is in `r`
    GD_ARRAY_OF(gd_bullet_style) styles; // by id
    GD_ARRAY_OF(gd_bullet_facts) facts;
    GD_ARRAY_OF(arc_stroke) strokes;
    GD_ARRAY_OF(gd_last_streak) streaks;
} gd_painter;

typedef struct gd_painting {
    gd_painter *painter;
    const arc_world *world;
    const arc_instances *layout;
    bool is_flat, has_colors, has_custom;
    uint32_t floats; // in an instance
} gd_painting;

// The style of a projectile that has been given none.
extern const gd_bullet_style gd_plain_style;

// Never null.
const gd_bullet_style *gd_style_of(const gd_painter *painter, arc_id id);

// Keeps only the styles of the projectiles in its facts and its streaks.
void gd_forget_unused_styles(gd_painter *painter);

// Writes its strokes, its streaks, and with `has_heads` its projectiles. `buffer` has room for all.
arc_status gd_paint_instances(const gd_painting *p, uint32_t kind, bool has_heads, float *buffer);

#endif
