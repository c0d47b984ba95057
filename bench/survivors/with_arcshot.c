// The survivors game in Arcshot, with a kind for each weapon.
#include <stdlib.h>

#include "frame/transforms.h"
#include "survivors/survivors.h"

typedef struct arcshot_game {
    const survivors_script *script;
    uint32_t next_volley;
    arena horde;
    arc_world *world;
    uint32_t kinds[WEAPON_COUNT];
    arc_id enemies[ENEMIES];
    arc_move moves[ENEMIES];
    uint32_t damage[ENEMIES];
    godot_transform transforms[MOST_SHOTS];
} arcshot_game;

static void fire(arcshot_game *game, const volley *fan) {
    const uint32_t kind = game->kinds[fan->fired_by];
    arc_settings settings;
    require_ok(arc_settings_init(&settings, sizeof settings), "describe a volley");
    if (fan->fired_by == HOMING) {
        settings.own = ARC_OWN_TARGET;
        for (uint32_t i = 0; i < VOLLEY_SHOTS; i++) {
            settings.target = game->enemies[fan->targets[i]];
            require_ok(arc_world_spawn(game->world, kind, &fan->launches[i], 1, &settings, NULL),
                       "spawn");
        }
    } else {
        settings.own = ARC_OWN_RADIUS;
        settings.radius = fan->radius;
        require_ok(arc_world_spawn(game->world, kind, fan->launches, VOLLEY_SHOTS,
                                   fan->fired_by == PIERCING ? &settings : NULL, NULL),
                   "spawn");
    }
}

static void play(void *state, tally *done) {
    arcshot_game *game = state;
    for (uint32_t i = 0; i < VOLLEYS_PER_FRAME; i++) {
        fire(game, &game->script->volleys[game->next_volley++ % SCRIPT_VOLLEYS]);
    }
    arena_move_colliders(arc_world_scene(game->world), &game->horde, game->enemies, game->moves);
    require_ok(arc_world_step(game->world, ARENA_STEP), "step");

    arc_events events;
    require_ok(arc_world_events(game->world, &events), "read the events");
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].type == ARC_EVENT_HIT) {
            game->damage[events.items[i].collider_user]++;
            done->hits++;
        }
    }

    uint32_t drawn = 0;
    for (uint32_t i = 0; i < WEAPON_COUNT; i++) {
        drawn +=
            draw_kind(game->world, game->kinds[i], 2, game->transforms + drawn, MOST_SHOTS - drawn);
    }
    done->items += drawn;
}

static void add_weapon(arcshot_game *game, weapon which) {
    arc_kind kind;
    arc_motion motion;
    arc_steering steering;
    arena_describe_kind(&game->horde, &kind, &motion);
    kind.radius = SHOT_RADIUS;
    kind.lifetime = SHOT_LIFETIME;
    kind.responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_STOP;
    if (which == PIERCING) {
        kind.responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_PIERCE;
        kind.max_pierces = PIERCES;
        kind.repeat = ARC_ONCE_PER_LIFE;
    } else if (which == HOMING) {
        require_ok(arc_steering_init(&steering, sizeof steering), "describe the steering");
        steering.homing_rate = HOMING_RATE;
        kind.steering = &steering;
    }
    require_ok(arc_world_add_kind(game->world, &kind, &game->kinds[which]), "add a kind");
}

static void *prepare(const void *input, arc_isa isa) {
    arcshot_game *game = allocate_zeroed(1, sizeof *game);
    game->script = input;
    game->horde = arena_copy(game->script->horde);
    game->world = frame_world_create(2, isa);
    arena_add_colliders(arc_world_scene(game->world), &game->horde, game->enemies);
    for (uint32_t i = 0; i < WEAPON_COUNT; i++) {
        add_weapon(game, (weapon)i);
    }
    play_frames(play, game, WARM_UP_FRAMES);
    return game;
}

static tally run(void *state) { return play_frames(play, state, FRAMES_PER_RUN); }

static void release(void *state) {
    arcshot_game *game = state;
    arc_world_destroy(game->world);
    arena_release_copy(&game->horde);
    free(game);
}

const contender survivors_arcshot = {"arcshot", prepare, run, release};
