// An artillery game with scripted input. A howitzer lobs cluster shells over a hill of tiles at a
// moving lorry. A prediction shows where each will burst, the bomblets dig craters, a hit stops
// time for a moment, and a snapshot takes a bad shot back. It plays the same at any frame rate.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arcshot/arcshot.h"

enum {
    GROUND_LAYER,
    LORRY_LAYER
};

#define COLUMNS 120
#define ROWS 16
#define BOMBLETS 5
#define STEP (1.0 / 60) // the clock's default
#define SHELL_SPEED 34
#define LORRY_SPEED (-2.0f)
#define RELOAD 8.0

static const arc_vec3 howitzer = {8, 5, 0};

// All of the game's own state, so that a copy rolls it back.
typedef struct battle {
    arc_world *world;
    arc_clock clock;
    arc_motion motion;
    arc_id ground, lorry, gun;
    uint32_t shells;
    arc_vec3 lorry_position;
    int steps, blasts, hits, tiles_dug;
    float first_blast_x;
} battle;

static void check(arc_status status) {
    if (status != ARC_OK) {
        fprintf(stderr, "%s\n", arc_status_text(status));
        exit(1);
    }
}

static void build_level(battle *game) {
    uint8_t cells[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const int row = i / COLUMNS;
        cells[i] = row < 4 || row < 15 - abs(i % COLUMNS - 45);
    }
    arc_scene *scene = arc_world_scene(game->world);
    arc_geometry tiles;
    check(arc_geometry_init(&tiles, sizeof tiles));
    tiles.type = ARC_GEOMETRY_TILES;
    tiles.columns = COLUMNS;
    tiles.rows = ROWS;
    tiles.cells = cells;
    arc_collider collider;
    check(arc_collider_init(&collider, sizeof collider));
    collider.shape = ARC_SHAPE_GEOMETRY;
    check(arc_scene_add_geometry(scene, &tiles, &collider.geometry));
    check(arc_scene_add(scene, &collider, 1, &game->ground));

    check(arc_collider_init(&collider, sizeof collider));
    collider.shape = ARC_SHAPE_BOX;
    collider.half_extents = (arc_vec3){2, 1, 0};
    collider.position = game->lorry_position = (arc_vec3){98, 5, 0};
    collider.layer = LORRY_LAYER;
    check(arc_scene_add(scene, &collider, 1, &game->lorry));
}

// A shell splits at its apex, and each bomblet bursts where it lands.
static void build_gun(battle *game) {
    check(arc_motion_init(&game->motion, sizeof game->motion));
    game->motion.drag = 0.05f;
    game->motion.wind.x = -6;
    arc_trigger trigger;
    arc_kind kind;
    check(arc_trigger_init(&trigger, sizeof trigger));
    check(arc_kind_init(&kind, sizeof kind));
    trigger.on = ARC_ON_HIT;
    trigger.burst_radius = 2;
    trigger.blocking_layers = 1u << GROUND_LAYER;
    kind.radius = 0.15f;
    kind.motion = &game->motion;
    kind.triggers = &trigger;
    kind.trigger_count = 1;
    uint32_t bomblets = 0;
    check(arc_world_add_kind(game->world, &kind, &bomblets));

    arc_volley volley;
    check(arc_volley_init(&volley, sizeof volley));
    volley.speed = 1;
    volley.levels[0] = (arc_volley_level){ARC_VOLLEY_RING, BOMBLETS, 0};
    check(arc_trigger_init(&trigger, sizeof trigger));
    trigger.on = ARC_ON_APEX;
    trigger.ends = 1;
    trigger.kind = bomblets;
    trigger.volley = &volley;
    trigger.inherit = 1;
    check(arc_world_add_kind(game->world, &kind, &game->shells));

    arc_emitter_options gun;
    check(arc_emitter_options_init(&gun, sizeof gun));
    check(arc_volley_init(&volley, sizeof volley));
    volley.speed = SHELL_SPEED;
    gun.kind = game->shells;
    gun.position = howitzer;
    gun.volley = &volley;
    gun.on_demand = 1;
    gun.interval = RELOAD;
    check(arc_world_start_emitter(game->world, &gun, &game->gun));
}

// The x at which a shell's first bomblet will land. A game would draw the `positions` too.
static float preview(const battle *game, arc_vec3 velocity) {
    arc_child children[BOMBLETS];
    arc_event events[32];
    arc_prediction ghost;
    check(arc_prediction_init(&ghost, sizeof ghost));
    ghost.kind = game->shells;
    ghost.launch = (arc_launch){.position = howitzer, .velocity = velocity};
    ghost.steps = 600;
    ghost.children = children;
    ghost.child_capacity = BOMBLETS;
    ghost.events = events;
    ghost.event_capacity = 32;
    arc_predicted predicted;
    check(arc_world_predict(game->world, &ghost, &predicted));
    arc_event first = {.time = ARC_FOREVER};
    for (uint32_t i = 0; i < predicted.event_count; i++) {
        if (events[i].type == ARC_EVENT_HIT && events[i].time < first.time) {
            first = events[i];
        }
    }
    return first.position.x;
}

// Lays the gun for the high shot, taps its trigger, and returns the launch velocity.
static arc_vec3 fire_at(const battle *game, arc_vec3 target, float target_speed) {
    arc_aim aim;
    arc_shot shot;
    check(arc_aim_init(&aim, sizeof aim));
    aim.from = howitzer;
    aim.to = target;
    aim.target_velocity.x = target_speed;
    aim.choice = ARC_AIM_HIGH;
    check(arc_aim_with_speed(&aim, &game->motion, SHELL_SPEED, &shot));
    check(arc_world_turn_emitter(game->world, game->gun, &shot.velocity));
    check(arc_world_fire_emitter(game->world, game->gun));
    return shot.velocity;
}

static void take_event(battle *game, const arc_event *event) {
    if (event->type == ARC_EVENT_HIT && game->blasts++ == 0) {
        game->first_blast_x = event->position.x;
    } else if (event->type == ARC_EVENT_BURST && event->collider == game->lorry) {
        game->hits++;
        check(arc_clock_hit_stop(&game->clock, ARC_ALL_CHANNELS, 0.1));
    } else if (event->type == ARC_EVENT_BURST) { // it names the nearest tile
        const arc_tile dug = {event->part % COLUMNS, event->part / COLUMNS, 0};
        check(arc_scene_set_tiles(arc_world_scene(game->world), game->ground, &dug, 1));
        game->tiles_dug++;
    }
}

static void step_battle(battle *game) {
    game->steps++;
    game->lorry_position.x += LORRY_SPEED * (float)STEP;
    const arc_move drive = {.collider = game->lorry, .position = game->lorry_position};
    check(arc_scene_move(arc_world_scene(game->world), &drive, 1));
    check(arc_world_step(game->world, STEP));
    arc_events events;
    check(arc_world_events(game->world, &events));
    for (uint32_t i = 0; i < events.count; i++) {
        take_event(game, &events.items[i]);
    }
}

// Runs frames until `seconds` of game time have passed. Returns the real seconds that it took.
static double play_for(battle *game, double seconds, double frame) {
    const int last = game->steps + (int)(seconds / STEP + 0.5);
    int frames = 0;
    for (; game->steps < last; frames++) {
        arc_game_time time;
        check(arc_clock_step(&game->clock, frame));
        check(arc_clock_read(&game->clock, 0, &time));
        for (uint32_t i = 0; i < time.steps && game->steps < last; i++) {
            step_battle(game);
        }
    }
    return frames * frame;
}

static bool differs(float a, float b) { return a - b > 0.01f || b - a > 0.01f; }

// A shot at the hill, which the player then takes back. False if it was not as previewed.
static bool try_a_shot(battle *game, double frame) {
    const battle before = *game;
    uint32_t size = 0;
    arc_world_save(game->world, NULL, 0, &size); // only gives the size
    void *bytes = malloc(size);
    check(arc_world_save(game->world, bytes, size, &size));

    const float shown = preview(game, fire_at(game, (arc_vec3){45, 15, 0}, 0));
    play_for(game, RELOAD, frame);
    printf("  The preview shows x = %.2f, and it lands at %.2f and digs %d tiles. Undo.\n", shown,
           game->first_blast_x, game->tiles_dug);
    const bool was_true = !differs(shown, game->first_blast_x) && game->tiles_dug == BOMBLETS;

    check(arc_world_restore(game->world, bytes, size));
    free(bytes);
    *game = before;
    return was_true;
}

// Gives the world's hash at the end, or 0 if the game went wrong.
static uint64_t play(double frame) {
    battle game = {0};
    arc_world_options options;
    check(arc_world_options_init(&options, sizeof options));
    options.dimensions = 2;
    check(arc_world_create(&options, &game.world));
    check(arc_clock_init(&game.clock, NULL));
    build_level(&game);
    build_gun(&game);
    printf("At %g frames a second:\n", 1 / frame);
    const bool was_previewed = try_a_shot(&game, frame);

    fire_at(&game, game.lorry_position, 0); // with no lead, it lands behind the lorry
    play_for(&game, RELOAD - 0.1, frame);
    const bool missed = game.hits == 0 && game.blasts == BOMBLETS;

    arc_emitter gun;
    check(arc_world_read_emitter(game.world, game.gun, &gun));
    fire_at(&game, game.lorry_position, LORRY_SPEED); // a little early, which the gun forgives
    const double stopped = play_for(&game, 7, frame) - 7;
    printf("  A tap %.1f s before the reload ends hits %d times, and stops time for %.1f s.\n",
           gun.cooldown, game.hits, stopped);

    uint64_t hash = 0;
    check(arc_world_hash(game.world, &hash));
    arc_world_destroy(game.world);
    return was_previewed && missed && game.hits > 0 && stopped > 0.09 ? hash : 0;
}

int main(void) {
    const uint64_t slow = play(1.0 / 30);
    const uint64_t fast = play(1.0 / 144);
    return slow != 0 && slow == fast ? 0 : 1;
}
