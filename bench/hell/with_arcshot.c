// The bullet hell in Arcshot. The ship is two circles: one stops bullets, and they sense the other.
#include <stdlib.h>

#include "frame/transforms.h"
#include "hell/hell.h"

// Each part's number is its layer too.
enum {
    HULL,
    GRAZE_RING,
    SHIP_PARTS
};

typedef struct arcshot_game {
    const hell_frame *script;
    uint32_t frame;
    arc_world *world;
    uint32_t kind;
    arc_id ship[SHIP_PARTS];
    godot_transform transforms[MOST_BULLETS];
} arcshot_game;

static uint32_t clear_bullets(arc_world *world, const hell_frame *now) {
    arc_area blast;
    require_ok(arc_area_init(&blast, sizeof blast), "describe a clear");
    blast.radius = CLEAR_RADIUS;
    uint32_t total = 0;
    for (uint32_t i = 0; i < CLEARS_PER_FRAME; i++) {
        uint32_t count = 0;
        blast.centre = now->clears[i];
        require_ok(arc_world_clear(world, &blast, &count), "clear");
        total += count;
    }
    return total;
}

static void play(void *state, tally *done) {
    arcshot_game *game = state;
    const hell_frame *now = &game->script[game->frame++ % HELL_SCRIPT_FRAMES];
    for (uint32_t i = 0; i < RINGS_PER_FRAME; i++) {
        require_ok(arc_world_spawn(game->world, game->kind, now->rings[i].launches, RING_BULLETS,
                                   NULL, NULL),
                   "spawn");
    }
    const arc_move moves[SHIP_PARTS] = {
        {.collider = game->ship[HULL], .position = now->ship_to},
        {.collider = game->ship[GRAZE_RING], .position = now->ship_to}};
    require_ok(arc_scene_move(arc_world_scene(game->world), moves, SHIP_PARTS), "move the ship");
    require_ok(arc_world_step(game->world, ARENA_STEP), "step");

    arc_events events;
    require_ok(arc_world_events(game->world, &events), "read the events");
    for (uint32_t i = 0; i < events.count; i++) {
        const arc_event_type type = events.items[i].type;
        done->hits += type == ARC_EVENT_HIT || type == ARC_EVENT_SENSED;
    }
    done->hits += clear_bullets(game->world, now);
    done->items += draw_kind(game->world, game->kind, 2, game->transforms, MOST_BULLETS);
}

static void add_ship(arcshot_game *game) {
    arc_collider parts[SHIP_PARTS];
    for (uint32_t i = 0; i < SHIP_PARTS; i++) {
        require_ok(arc_collider_init(&parts[i], sizeof parts[i]), "describe the ship");
        parts[i].position = game->script->ship_from;
        parts[i].radius = i == HULL ? HULL_RADIUS : GRAZE_RADIUS;
        parts[i].layer = i;
    }
    require_ok(arc_scene_add(arc_world_scene(game->world), parts, SHIP_PARTS, game->ship),
               "add the ship");
}

static void add_kind(arcshot_game *game) {
    arc_motion motion;
    require_ok(arc_motion_init(&motion, sizeof motion), "describe the motion");
    motion.gravity = (arc_vec3){0, 0, 0};
    arc_kind kind;
    require_ok(arc_kind_init(&kind, sizeof kind), "describe the kind");
    kind.motion = &motion;
    kind.radius = BULLET_RADIUS;
    kind.lifetime = SHOT_LIFETIME;
    kind.responses[GRAZE_RING] = ARC_RESPONSE_SENSE;
    kind.repeat = ARC_ONCE_PER_LIFE;
    require_ok(arc_world_add_kind(game->world, &kind, &game->kind), "add the kind");
}

static void *prepare(const void *input, arc_isa isa) {
    arcshot_game *game = allocate_zeroed(1, sizeof *game);
    game->script = input;
    game->world = frame_world_create(2, isa);
    add_ship(game);
    add_kind(game);
    play_frames(play, game, WARM_UP_FRAMES);
    return game;
}

static tally run(void *state) { return play_frames(play, state, FRAMES_PER_RUN); }

static void release(void *state) {
    arcshot_game *game = state;
    arc_world_destroy(game->world);
    free(game);
}

const contender hell_arcshot = {"arcshot", prepare, run, release};
