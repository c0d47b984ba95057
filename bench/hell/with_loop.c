// The bullet hell as a plain loop over structs, in which the last bullet takes the place of one
// that ends. `plain-loop` makes a pass for each clear, as a game does that clears when a blast goes
// off. `fused-loop` saves up the frame's clears, and moves, clears and draws in one pass.
#include <stdlib.h>

#include "frame/transforms.h"
#include "hell/hell.h"

#define CLEAR_REACH (CLEAR_RADIUS + BULLET_RADIUS)
#define HULL_REACH (HULL_RADIUS + BULLET_RADIUS)
#define GRAZE_REACH (GRAZE_RADIUS + BULLET_RADIUS)

// The graze ring, and more than a bullet and the ship can close in a frame.
#define SWEEP_REACH (GRAZE_REACH + 12)

typedef struct bullet {
    float x, y, heading_x, heading_y, speed;
    uint16_t frames_left;
    bool grazed;
} bullet;

typedef struct plain_game {
    const hell_frame *script;
    uint32_t frame, count;
    bullet bullets[MOST_BULLETS];
    godot_transform transforms[MOST_BULLETS];
} plain_game;

// Fires the next frame's rings, and returns that frame.
static const hell_frame *begin_frame(plain_game *game) {
    const hell_frame *now = &game->script[game->frame++ % HELL_SCRIPT_FRAMES];
    for (const bullet_ring *ring = now->rings; ring < now->rings + RINGS_PER_FRAME; ring++) {
        const float per_speed = 1 / ring->speed;
        for (uint32_t i = 0; i < RING_BULLETS; i++) {
            const arc_launch *launch = &ring->launches[i];
            game->bullets[game->count++] = (bullet){.x = launch->position.x,
                                                    .y = launch->position.y,
                                                    .heading_x = launch->velocity.x * per_speed,
                                                    .heading_y = launch->velocity.y * per_speed,
                                                    .speed = ring->speed,
                                                    .frames_left = SHOT_LIFE_FRAMES};
        }
    }
    return now;
}

static inline float square_distance(const bullet *b, float x, float y) {
    return (b->x - x) * (b->x - x) + (b->y - y) * (b->y - y);
}

// Sweeps a bullet against the ship, in relative motion. True if it strikes the hull.
static bool sweep_ship(bullet *b, const hell_frame *now, tally *done) {
    const float x = b->x - now->ship_from.x;
    const float y = b->y - now->ship_from.y;
    const float dx = b->heading_x * b->speed * FRAME_STEP - (now->ship_to.x - now->ship_from.x);
    const float dy = b->heading_y * b->speed * FRAME_STEP - (now->ship_to.y - now->ship_from.y);
    const float nearest = fminf(fmaxf(-(x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
    const float square =
        (x + dx * nearest) * (x + dx * nearest) + (y + dy * nearest) * (y + dy * nearest);
    if (!b->grazed && square < GRAZE_REACH * GRAZE_REACH) {
        b->grazed = true;
        done->hits++;
    }
    const bool strikes = square < HULL_REACH * HULL_REACH;
    done->hits += strikes;
    return strikes;
}

// False if the bullet ends.
static inline bool advance(bullet *b, const hell_frame *now, tally *done) {
    if (square_distance(b, now->ship_from.x, now->ship_from.y) < SWEEP_REACH * SWEEP_REACH &&
        sweep_ship(b, now, done)) {
        return false;
    }
    const float travel = b->speed * FRAME_STEP;
    b->x += b->heading_x * travel;
    b->y += b->heading_y * travel;
    return --b->frames_left > 0;
}

static inline godot_transform transform_of(const bullet *b) {
    const float back = b->speed * DRAW_DELAY;
    return godot_transform_at(b->x - b->heading_x * back, b->y - b->heading_y * back, b->heading_x,
                              b->heading_y);
}

static uint32_t clear_around(plain_game *game, arc_vec3 centre) {
    const uint32_t before = game->count;
    uint32_t count = before;
    for (uint32_t i = count; i-- > 0;) {
        if (square_distance(&game->bullets[i], centre.x, centre.y) < CLEAR_REACH * CLEAR_REACH) {
            game->bullets[i] = game->bullets[--count];
        }
    }
    game->count = count;
    return before - count;
}

static void play_in_passes(void *state, tally *done) {
    plain_game *game = state;
    const hell_frame *now = begin_frame(game);
    uint32_t count = game->count;
    for (uint32_t i = 0; i < count;) {
        if (advance(&game->bullets[i], now, done)) {
            i++;
        } else {
            game->bullets[i] = game->bullets[--count];
        }
    }
    game->count = count;
    for (uint32_t i = 0; i < CLEARS_PER_FRAME; i++) {
        done->hits += clear_around(game, now->clears[i]);
    }
    for (uint32_t i = 0; i < game->count; i++) {
        game->transforms[i] = transform_of(&game->bullets[i]);
    }
    done->items += game->count;
}

// With no early exit and the centres by field, the compiler vectorises this.
static inline bool is_cleared(const bullet *b, const float *clear_x, const float *clear_y) {
    int inside = 0;
    for (uint32_t i = 0; i < CLEARS_PER_FRAME; i++) {
        inside += square_distance(b, clear_x[i], clear_y[i]) < CLEAR_REACH * CLEAR_REACH;
    }
    return inside > 0;
}

static void play_fused(void *state, tally *done) {
    plain_game *game = state;
    const hell_frame *now = begin_frame(game);
    float clear_x[CLEARS_PER_FRAME];
    float clear_y[CLEARS_PER_FRAME];
    for (uint32_t i = 0; i < CLEARS_PER_FRAME; i++) {
        clear_x[i] = now->clears[i].x;
        clear_y[i] = now->clears[i].y;
    }
    uint32_t count = game->count;
    for (uint32_t i = 0; i < count;) {
        bullet *b = &game->bullets[i];
        if (advance(b, now, done)) {
            if (!is_cleared(b, clear_x, clear_y)) {
                game->transforms[i++] = transform_of(b);
                continue;
            }
            done->hits++;
        }
        *b = game->bullets[--count];
    }
    game->count = count;
    done->items += count;
}

static void *prepare(const void *input, arc_isa isa) {
    (void)isa;
    plain_game *game = allocate_zeroed(1, sizeof *game);
    game->script = input;
    play_frames(play_fused, game, WARM_UP_FRAMES);
    return game;
}

static tally run_in_passes(void *state) {
    return play_frames(play_in_passes, state, FRAMES_PER_RUN);
}
static tally run_fused(void *state) { return play_frames(play_fused, state, FRAMES_PER_RUN); }

const contender hell_plain_loop = {"plain-loop", prepare, run_in_passes, free};
const contender hell_fused_loop = {"fused-loop", prepare, run_fused, free};
