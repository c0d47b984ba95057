// A kind's look, and the colour, scale, spin and frame that single projectiles have been given.
#include "methods.h"
#include "painter/painter.h"

static void take_ramp(gd_call *call, int32_t index, gd_ramp *into) {
    uint32_t count = GD_ANY_LENGTH;
    const gd_tint *given = gd_take_packed(call, index, &count);
    into->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        GD_PUSH(*into, given[i]);
    }
}

void gd_painter_set_look(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    uint32_t count = sizeof(gd_look_numbers) / sizeof(float);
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

const gd_bullet_style gd_plain_style = {.color = {1, 1, 1, 1}, .scale = 1, .frame = -1};

void gd_painter_set_style(gd_call *call) {
    gd_painter *painter = gd_take_data(call, GD_SELF, NULL);
    uint32_t count = GD_ANY_LENGTH;
    const arc_id *ids = gd_take_packed(call, 0, &count);
    const int64_t which = *(const int64_t *)call->arguments[1];
    const gd_tint value = *(const gd_tint *)call->arguments[2];
    for (uint32_t i = 0; call->status == ARC_OK && i < count; i++) {
        const uint32_t place = place_of_style(painter, ids[i]);
        const uint32_t later = painter->styles.count - place;
        if (later == 0 || painter->styles.items[place].id != ids[i]) {
            if (!GD_PUSH(painter->styles, gd_plain_style)) {
                return;
            }
            gd_move_bytes(painter->styles.items + place + 1, painter->styles.items + place,
                          later * sizeof gd_plain_style);
            painter->styles.items[place] = gd_plain_style;
        }
        gd_bullet_style *style = &painter->styles.items[place];
        style->id = ids[i];
        style->color = which == 0 ? value : style->color;
        style->scale = which == 1 ? value.r : style->scale;
        style->spin = which == 2 ? value.r : style->spin;
        style->frame = which == 3 ? value.r : style->frame;
    }
}

const gd_bullet_style *gd_style_of(const gd_painter *painter, arc_id id) {
    const uint32_t place = place_of_style(painter, id);
    const bool is_styled = place < painter->styles.count && painter->styles.items[place].id == id;
    return is_styled ? &painter->styles.items[place] : &gd_plain_style;
}

void gd_forget_unused_styles(gd_painter *painter) {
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
