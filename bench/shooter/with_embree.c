// The shooter in Embree 4. The ground is a static scene of its own, so that moving the players
// never touches its tree. Grenades are asleep, and are only drawn.
#include <stdlib.h>

#include "arena/shot.h"
#include "frame/transforms.h"
#include "shooter/embree_players.h"

#define WIDEST 16

typedef struct round_shot {
    shot flight;
    uint16_t frames_left, ignored;
} round_shot;

typedef struct embree_game {
    const shooter_script *script;
    uint32_t frame, count;
    RTCDevice device;
    RTCScene ground;
    embree_players players;
    uint32_t damage[PLAYERS];
    shot grenades[GRENADES];
    round_shot rounds[MOST_ROUNDS];
    unity_transform transforms[GRENADES + MOST_ROUNDS];
} embree_game;

// The exact flight under linear drag, for a fixed time.
typedef struct drag_step {
    float decay;   // of the velocity
    float coast;   // the travel for each unit of velocity
    arc_vec3 gain; // in velocity, from gravity
    arc_vec3 fall;
} drag_step;

static inline drag_step drag_step_for(arc_vec3 gravity, double time) {
    const double decay = exp(-ROUND_DRAG * time);
    const double coast = (1 - decay) / ROUND_DRAG;
    return (drag_step){(float)decay, (float)coast, add_scaled((arc_vec3){0}, gravity, (float)coast),
                       add_scaled((arc_vec3){0}, gravity, (float)((time - coast) / ROUND_DRAG))};
}

static inline arc_vec3 chord_of(const shot *s, const drag_step *step) {
    return add_scaled(step->fall, s->velocity, step->coast);
}

// These are inlined so that the width is a constant.
#define INLINED static inline __attribute__((always_inline))
#define AT(field) PACKET_AT(packet, width, field, lane)

INLINED void cast(RTCScene scene, uint32_t width, const int *valid, packet_word *packet) {
    if (width == 16) {
        rtcIntersect16(valid, scene, (struct RTCRayHit16 *)packet, NULL);
    } else if (width == 8) {
        rtcIntersect8(valid, scene, (struct RTCRayHit8 *)packet, NULL);
    } else {
        rtcIntersect1(scene, (struct RTCRayHit *)packet, NULL);
    }
}

INLINED void load_ray(packet_word *packet, uint32_t width, uint32_t lane, const round_shot *r,
                      arc_vec3 chord) {
    AT(ray.org_x).number = r->flight.position.x;
    AT(ray.org_y).number = r->flight.position.y;
    AT(ray.org_z).number = r->flight.position.z;
    AT(ray.dir_x).number = chord.x;
    AT(ray.dir_y).number = chord.y;
    AT(ray.dir_z).number = chord.z;
    AT(ray.tnear).number = 0;
    AT(ray.tfar).number = 1;
    AT(ray.time).number = 0;
    AT(ray.mask).bits = ARC_ALL_LAYERS;
    AT(ray.id).bits = r->ignored;
    AT(ray.flags).bits = 0;
    AT(hit.geomID).bits = RTC_INVALID_GEOMETRY_ID;
}

// Casts, moves and draws the rounds, and closes up the gaps left by those that end.
INLINED void fly_rounds(embree_game *game, uint32_t width, tally *done) {
    const drag_step step = drag_step_for(game->script->hills.gravity, ARENA_STEP);
    uint32_t kept = 0;
    for (uint32_t first = 0; first < game->count; first += width) {
        const uint32_t lanes = game->count - first < width ? game->count - first : width;
        _Alignas(64) int valid[WIDEST] = {0};
        _Alignas(64) packet_word packet[sizeof(struct RTCRayHit16) / sizeof(packet_word)];
        for (uint32_t lane = 0; lane < lanes; lane++) {
            const round_shot *r = &game->rounds[first + lane];
            valid[lane] = -1;
            load_ray(packet, width, lane, r, chord_of(&r->flight, &step));
        }

        // A hit on the ground shortens the ray, so any hit on a player is nearer.
        cast(game->ground, width, valid, packet);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            AT(hit.primID).bits = CAPSULES;
        }
        cast(game->players.scene, width, valid, packet);

        for (uint32_t lane = 0; lane < lanes; lane++) {
            round_shot r = game->rounds[first + lane];
            if (AT(hit.geomID).bits != RTC_INVALID_GEOMETRY_ID) {
                done->hits++;
                if (AT(hit.primID).bits < CAPSULES) {
                    game->damage[AT(hit.primID).bits / PLAYER_CAPSULES]++;
                }
            } else if (--r.frames_left > 0) {
                const arc_vec3 chord = chord_of(&r.flight, &step);
                game->transforms[GRENADES + kept] =
                    unity_transform_at(add_scaled(r.flight.position, chord, DRAW_FRACTION), chord);
                r.flight.position = add_scaled(r.flight.position, chord, 1);
                r.flight.velocity = add_scaled(step.gain, r.flight.velocity, step.decay);
                game->rounds[kept++] = r;
            }
        }
    }
    game->count = kept;
}

INLINED void play(embree_game *game, uint32_t width, tally *done) {
    const shooter_frame *now = &game->script->frames[game->frame++ % SHOOTER_SCRIPT_FRAMES];
    for (uint32_t player = 0; player < PLAYERS; player++) {
        const arc_launch *launch = &now->rounds[player];
        game->rounds[game->count++] = (round_shot){{launch->position, launch->velocity},
                                                   SHOT_LIFE_FRAMES,
                                                   (uint16_t)(player * PLAYER_CAPSULES)};
    }
    const unsigned host_mode = flush_subnormals();
    embree_players_move(&game->players, game->script->sizes, now->poses);
    fly_rounds(game, width, done);
    restore_float_mode(host_mode);
    for (uint32_t i = 0; i < GRENADES; i++) {
        game->transforms[i] =
            unity_transform_at(game->grenades[i].position, game->grenades[i].velocity);
    }
    done->items += GRENADES + game->count;
}

static void play_16(void *game, tally *done) { play(game, 16, done); }
static void play_8(void *game, tally *done) { play(game, 8, done); }
static void play_1(void *game, tally *done) { play(game, 1, done); }

static tally run_16(void *state) { return play_frames(play_16, state, FRAMES_PER_RUN); }
static tally run_8(void *state) { return play_frames(play_8, state, FRAMES_PER_RUN); }
static tally run_1(void *state) { return play_frames(play_1, state, FRAMES_PER_RUN); }

static void *prepare(const shooter_script *script, embree_shapes shapes) {
    embree_game *game = allocate_zeroed(1, sizeof *game);
    game->script = script;
    game->device = rtcNewDevice("threads=1");
    require(game->device != NULL, "start Embree");
    game->ground = embree_scene_create(game->device, &script->hills, EMBREE_NATIVE);
    embree_players_init(&game->players, game->device, shapes);
    for (uint32_t i = 0; i < GRENADES; i++) {
        arc_vec3 place = script->grenades[i].position;
        place.y = shooter_ground_height(place.x, place.z) + GRENADE_RADIUS;
        game->grenades[i].position = place;
    }
    play_frames(play_1, game, WARM_UP_FRAMES);
    require(rtcGetDeviceError(game->device) == RTC_ERROR_NONE, "update Embree's scene");
    return game;
}

static void *prepare_native(const void *input, arc_isa isa) {
    (void)isa;
    return prepare(input, EMBREE_NATIVE);
}

static void *prepare_user(const void *input, arc_isa isa) {
    (void)isa;
    return prepare(input, EMBREE_USER);
}

static void release(void *state) {
    embree_game *game = state;
    rtcReleaseScene(game->players.scene);
    rtcReleaseScene(game->ground);
    rtcReleaseDevice(game->device);
    free(game);
}

const contender shooter_embree[SHOOTER_EMBREE_SETUPS] = {
    {"embree-16", prepare_native, run_16, release},
    {"embree-8", prepare_native, run_8, release},
    {"embree-1", prepare_native, run_1, release},
    {"embree-user-16", prepare_user, run_16, release},
    {"embree-user-8", prepare_user, run_8, release},
    {"embree-user-1", prepare_user, run_1, release},
};
