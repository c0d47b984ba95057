// An arena in Embree 4, on one thread and with flush-to-zero on, as its manual advises. Which kind
// of shapes and which width of packet are fastest depends on the processor, so several are timed.
#include <stdlib.h>

#include "arena/embree_scene.h"
#include "arena/shot.h"

#define WIDEST 16

// A shot with some of the step still to fly.
typedef struct leg {
    uint32_t shot;
    float time;
} leg;

typedef struct embree_arena {
    arena field;
    RTCDevice device;
    RTCScene scene;
    shot *shots;
    leg *bounced;
    float spin_rate;
} embree_arena;

static void *prepare(const arena *field, embree_shapes shapes) {
    embree_arena *game = allocate_zeroed(1, sizeof *game);
    game->field = arena_copy(field);
    game->shots = shots_create(field);
    game->spin_rate = field->air ? sqrtf(dot(field->air->spin, field->air->spin)) : 0;
    game->bounced = allocate_zeroed(field->launch_count, sizeof *game->bounced);
    game->device = rtcNewDevice("threads=1");
    require(game->device != NULL, "start Embree");
    game->scene = embree_scene_create(game->device, &game->field, shapes);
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
    embree_arena *game = state;
    rtcReleaseScene(game->scene);
    rtcReleaseDevice(game->device);
    arena_release_copy(&game->field);
    free(game->shots);
    free(game->bounced);
    free(game);
}

// Flies `count` legs, at most `width`, and appends those that bounce to game->bounced. It is
// inlined so that the width is a constant.
static inline __attribute__((always_inline)) void
fly_packet(embree_arena *game, uint32_t width, const leg *legs, uint32_t count, uint32_t *bounces) {
    const arc_air *air = game->field.air;
    arc_vec3 pulls[WIDEST];
    _Alignas(64) int valid[WIDEST] = {0};
    _Alignas(64) packet_word packet[sizeof(struct RTCRayHit16) / sizeof(packet_word)];
    arc_vec3 chords[WIDEST];
#define AT(field) PACKET_AT(packet, width, field, lane)
    for (uint32_t lane = 0; lane < count; lane++) {
        const shot *s = &game->shots[legs[lane].shot];
        pulls[lane] = air ? acceleration_in_air(s, game->field.gravity, air, game->spin_rate)
                          : game->field.gravity;
        chords[lane] = shot_chord(s, pulls[lane], legs[lane].time);
        valid[lane] = -1;
        AT(ray.org_x).number = s->position.x;
        AT(ray.org_y).number = s->position.y;
        AT(ray.org_z).number = s->position.z;
        AT(ray.dir_x).number = chords[lane].x;
        AT(ray.dir_y).number = chords[lane].y;
        AT(ray.dir_z).number = chords[lane].z;
        AT(ray.tnear).number = 0;
        AT(ray.tfar).number = 1;
        AT(ray.time).number = 1 - legs[lane].time / (float)ARENA_STEP;
        AT(ray.mask).bits = ARC_ALL_LAYERS;
        AT(ray.flags).bits = 0;
        AT(hit.geomID).bits = RTC_INVALID_GEOMETRY_ID;
    }

    if (width == 16) {
        rtcIntersect16(valid, game->scene, (struct RTCRayHit16 *)packet, NULL);
    } else if (width == 8) {
        rtcIntersect8(valid, game->scene, (struct RTCRayHit8 *)packet, NULL);
    } else {
        rtcIntersect1(game->scene, (struct RTCRayHit *)packet, NULL);
    }

    for (uint32_t lane = 0; lane < count; lane++) {
        const leg flown = legs[lane];
        shot *s = &game->shots[flown.shot];
        if (AT(hit.geomID).bits != RTC_INVALID_GEOMETRY_ID) {
            const arc_vec3 normal = {AT(hit.Ng_x).number, AT(hit.Ng_y).number, AT(hit.Ng_z).number};
            const float fraction = AT(ray.tfar).number;
            const arc_vec3 surface = embree_shape_velocity(&game->field, AT(hit.primID).bits);
            if (is_a_contact(add_scaled(chords[lane], surface, -flown.time), fraction, normal)) {
                const float left = shot_bounce(s, &game->field, pulls[lane], chords[lane],
                                               flown.time, fraction, normal, surface);
                game->bounced[(*bounces)++] = (leg){flown.shot, left};
                continue;
            }
        }
        shot_fly(s, pulls[lane], chords[lane], flown.time);
    }
#undef AT
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Shots that bounce are queued, so that their further legs fill whole packets too.
static inline __attribute__((always_inline)) uint64_t step(embree_arena *game, uint32_t width) {
    const uint32_t count = game->field.launch_count;
    uint32_t bounces = 0;
    for (uint32_t first = 0; first < count; first += width) {
        leg legs[WIDEST];
        for (uint32_t lane = 0; lane < width; lane++) {
            legs[lane] = (leg){first + lane, (float)ARENA_STEP};
        }
        fly_packet(game, width, legs, least(count - first, width), &bounces);
    }

    uint64_t hits = bounces;
    for (int contact = 1; contact < ARC_MAX_CONTACTS && bounces > 0; contact++) {
        const uint32_t queued = bounces;
        bounces = 0;
        for (uint32_t first = 0; first < queued; first += width) {
            fly_packet(game, width, game->bounced + first, least(queued - first, width), &bounces);
        }
        hits += bounces;
    }
    return hits;
}

static inline __attribute__((always_inline)) tally run(embree_arena *game, uint32_t width) {
    const unsigned host_mode = flush_subnormals();
    tally done = {0};
    for (uint32_t i = 0; i < game->field.steps_per_run; i++) {
        if (game->field.sphere_velocities) {
            arena_move_spheres(&game->field);
            rtcCommitGeometry(rtcGetGeometry(game->scene, 0));
            rtcCommitScene(game->scene);
        }
        done.items += game->field.launch_count;
        done.hits += step(game, width);
    }
    restore_float_mode(host_mode);
    return done;
}

static tally run_16(void *state) { return run(state, 16); }
static tally run_8(void *state) { return run(state, 8); }
static tally run_1(void *state) { return run(state, 1); }

const contender arena_embree[ARENA_EMBREE_SETUPS] = {
    {"embree-16", prepare_native, run_16, release},
    {"embree-8", prepare_native, run_8, release},
    {"embree-1", prepare_native, run_1, release},
    {"embree-user-16", prepare_user, run_16, release},
    {"embree-user-8", prepare_user, run_8, release},
    {"embree-user-1", prepare_user, run_1, release},
};
