// The survivors game by hand: an array of structs for each weapon, a uniform grid and a swept
// circle test. An enemy is listed in every cell from which a shot could reach it, so a shot reads
// one cell.
#include <stdlib.h>
#include <string.h>

#include "frame/transforms.h"
#include "survivors/survivors.h"

#define CELL_SIDE 32
#define CELLS (FIELD_SIDE / CELL_SIDE)

// Less than a cell, so an enemy is in at most nine.
#define REACH (ENEMY_RADIUS + MOST_SHOT_RADIUS + (SHOT_SPEED + MOST_ENEMY_SPEED) * FRAME_STEP)
#define MOST_ENTRIES (9 * ENEMIES)

#define NO_ENEMY ENEMIES

// A missile flies straight while its target is behind it and this near, or it would orbit.
#define ORBIT_DISTANCE (2.2f * SHOT_SPEED / HOMING_RATE)

typedef struct shot {
    float x, y, heading_x, heading_y, radius;
    uint16_t frames_left, target;
    uint16_t pierce_count, pierced[PIERCES];
} shot;

// Entry 0 ends a cell's list.
typedef struct cell_entry {
    uint16_t enemy, next;
} cell_entry;

typedef struct grid_game {
    const survivors_script *script;
    uint32_t next_volley;
    arena horde;
    uint16_t cells[CELLS][CELLS];
    cell_entry entries[1 + MOST_ENTRIES];
    uint32_t damage[ENEMIES];
    uint32_t counts[WEAPON_COUNT];
    shot shots[WEAPON_COUNT][MOST_SHOTS];
    godot_transform transforms[MOST_SHOTS];
} grid_game;

static void fire(grid_game *game, const volley *fan) {
    for (uint32_t i = 0; i < VOLLEY_SHOTS; i++) {
        const arc_launch *launch = &fan->launches[i];
        game->shots[fan->fired_by][game->counts[fan->fired_by]++] =
            (shot){.x = launch->position.x,
                   .y = launch->position.y,
                   .heading_x = launch->velocity.x * (1 / SHOT_SPEED),
                   .heading_y = launch->velocity.y * (1 / SHOT_SPEED),
                   .radius = fan->radius,
                   .frames_left = SHOT_LIFE_FRAMES,
                   .target = fan->targets[i]};
    }
}

static inline int cell_of(float coordinate) {
    const int cell = (int)(coordinate * (1.0f / CELL_SIDE));
    const int from_zero = cell < 0 ? 0 : cell;
    return from_zero < CELLS ? from_zero : CELLS - 1;
}

static void fill_grid(grid_game *game) {
    memset(game->cells, 0, sizeof game->cells);
    uint16_t used = 0;
    for (uint32_t enemy = 0; enemy < ENEMIES; enemy++) {
        const arc_vec3 centre = game->horde.spheres[enemy].centre;
        const int left = cell_of(centre.x - REACH);
        const int right = cell_of(centre.x + REACH);
        const int top = cell_of(centre.y + REACH);
        for (int row = cell_of(centre.y - REACH); row <= top; row++) {
            for (int column = left; column <= right; column++) {
                game->entries[++used] = (cell_entry){(uint16_t)enemy, game->cells[row][column]};
                game->cells[row][column] = used;
            }
        }
    }
}

static inline void home(shot *s, arc_vec3 target) {
    const float turn_cosine = cosf(HOMING_RATE * FRAME_STEP);
    const float turn_sine = sinf(HOMING_RATE * FRAME_STEP);
    const float x = target.x - s->x;
    const float y = target.y - s->y;
    const float distance = sqrtf(x * x + y * y);
    const float ahead = x * s->heading_x + y * s->heading_y;
    if (ahead > distance * turn_cosine) {
        s->heading_x = x / distance;
        s->heading_y = y / distance;
    } else if (distance > ORBIT_DISTANCE || ahead > 0) {
        const float sine = copysignf(turn_sine, y * s->heading_x - x * s->heading_y);
        const float turned_x = s->heading_x * turn_cosine - s->heading_y * sine;
        s->heading_y = s->heading_y * turn_cosine + s->heading_x * sine;
        s->heading_x = turned_x;
    }
}

// Seconds into the frame, or infinity. The enemy is already where the frame ends.
static inline float time_of_impact(const shot *s, const arena *horde, uint32_t enemy) {
    const arc_vec3 centre = horde->spheres[enemy].centre;
    const arc_vec3 drift = horde->sphere_velocities[enemy];
    const float x = s->x - centre.x + drift.x * FRAME_STEP;
    const float y = s->y - centre.y + drift.y * FRAME_STEP;
    const float square = x * x + y * y;
    if (square > REACH * REACH) {
        return INFINITY;
    }
    const float gap = square - (s->radius + ENEMY_RADIUS) * (s->radius + ENEMY_RADIUS);
    if (gap <= 0) {
        return 0;
    }
    const float vx = s->heading_x * SHOT_SPEED - drift.x;
    const float vy = s->heading_y * SHOT_SPEED - drift.y;
    const float closing = -(x * vx + y * vy);
    const float discriminant = closing * closing - (vx * vx + vy * vy) * gap;
    return closing > 0 && discriminant >= 0 ? gap / (closing + sqrtf(discriminant)) : INFINITY;
}

static inline bool has_pierced(const shot *s, uint32_t enemy) {
    for (uint32_t i = 0; i < s->pierce_count; i++) {
        if (s->pierced[i] == enemy) {
            return true;
        }
    }
    return false;
}

static inline uint32_t first_enemy_hit(const grid_game *game, const shot *s, uint32_t entry) {
    uint32_t first = NO_ENEMY;
    float earliest = FRAME_STEP;
    for (; entry; entry = game->entries[entry].next) {
        const uint32_t enemy = game->entries[entry].enemy;
        const float time = time_of_impact(s, &game->horde, enemy);
        if (time < earliest && !has_pierced(s, enemy)) {
            earliest = time;
            first = enemy;
        }
    }
    return first;
}

// Deals the frame's damage. True if an enemy stops the shot.
static inline bool strike(grid_game *game, shot *s, uint32_t most_pierces, tally *done) {
    const uint32_t list = game->cells[cell_of(s->y)][cell_of(s->x)];
    for (;;) {
        const uint32_t enemy = first_enemy_hit(game, s, list);
        if (enemy == NO_ENEMY) {
            return false;
        }
        game->damage[enemy]++;
        done->hits++;
        if (s->pierce_count == most_pierces) {
            return true;
        }
        s->pierced[s->pierce_count++] = (uint16_t)enemy;
    }
}

// Moves and draws one weapon's shots. The last takes the place of one that ends.
static uint32_t update(grid_game *game, weapon which, godot_transform *transforms, tally *done) {
    shot *shots = game->shots[which];
    uint32_t count = game->counts[which];
    for (uint32_t i = 0; i < count;) {
        shot *s = &shots[i];
        if (which == HOMING) {
            home(s, game->horde.spheres[s->target].centre);
        }
        if (strike(game, s, which == PIERCING ? PIERCES : 0, done) || --s->frames_left == 0) {
            *s = shots[--count];
            continue;
        }
        s->x += s->heading_x * (SHOT_SPEED * FRAME_STEP);
        s->y += s->heading_y * (SHOT_SPEED * FRAME_STEP);
        transforms[i++] = godot_transform_at(s->x - s->heading_x * (SHOT_SPEED * DRAW_DELAY),
                                             s->y - s->heading_y * (SHOT_SPEED * DRAW_DELAY),
                                             s->heading_x, s->heading_y);
    }
    game->counts[which] = count;
    return count;
}

static void play(void *state, tally *done) {
    grid_game *game = state;
    for (uint32_t i = 0; i < VOLLEYS_PER_FRAME; i++) {
        fire(game, &game->script->volleys[game->next_volley++ % SCRIPT_VOLLEYS]);
    }
    arena_move_spheres(&game->horde);
    fill_grid(game);
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < WEAPON_COUNT; i++) {
        drawn += update(game, (weapon)i, game->transforms + drawn, done);
    }
    done->items += drawn;
}

static void *prepare(const void *input, arc_isa isa) {
    (void)isa;
    grid_game *game = allocate_zeroed(1, sizeof *game);
    game->script = input;
    game->horde = arena_copy(game->script->horde);
    play_frames(play, game, WARM_UP_FRAMES);
    return game;
}

static tally run(void *state) { return play_frames(play, state, FRAMES_PER_RUN); }

static void release(void *state) {
    grid_game *game = state;
    arena_release_copy(&game->horde);
    free(game);
}

const contender survivors_grid = {"plain-grid", prepare, run, release};
