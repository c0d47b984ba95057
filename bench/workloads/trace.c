// Arcs to their first hit. Embree casts each as 60 straight segments, and stops at the first that
// hits. The hit rate is the share of segments flown, which shows that both end in the same places.
#include <stdlib.h>

#include "arena/embree_scene.h"

#define ARCS 8192
#define SECONDS 3.0f
#define SEGMENTS 60
#define WIDEST 16
#define FLOOR_WALL 2

static void *create_input(void) {
    return arena_create(&(arena_plan){.dimensions = 3,
                                      .size = {100, 30, 100},
                                      .gravity = {0, -9.81f, 0},
                                      .spheres = 500,
                                      .boxes = 500,
                                      .projectiles = ARCS,
                                      .least_speed = 8,
                                      .most_speed = 15});
}

typedef struct arcshot_arcs {
    arc_scene *scene;
    arc_motion motion;
    arc_isa isa;
    arc_vec3 starts[ARCS], velocities[ARCS];
    arc_leg legs[ARCS];
} arcshot_arcs;

static void *prepare_arcshot(const arena *field, arc_isa isa, bool ground_plane) {
    arcshot_arcs *game = allocate_zeroed(1, sizeof *game);
    game->isa = isa;
    require_ok(arc_scene_create(NULL, &game->scene), "create the scene");
    const uint32_t count = field->box_count + field->sphere_count;
    arc_collider *colliders = arena_describe_colliders(field);
    if (ground_plane) { // the same surface as the floor's top, which Embree keeps: it has no planes
        colliders[FLOOR_WALL].shape = ARC_SHAPE_PLANE;
        colliders[FLOOR_WALL].position = (arc_vec3){0, 0, 0};
    }
    require_ok(arc_scene_add(game->scene, colliders, count, NULL), "add the colliders");
    free(colliders);

    require_ok(arc_motion_init(&game->motion, sizeof game->motion), "describe the motion");
    game->motion.gravity = field->gravity;
    for (uint32_t i = 0; i < ARCS; i++) {
        game->starts[i] = field->launches[i].position;
        game->velocities[i] = field->launches[i].velocity;
    }
    return game;
}

static void *prepare_walled(const void *input, arc_isa isa) {
    return prepare_arcshot(input, isa, false);
}

static void *prepare_ground(const void *input, arc_isa isa) {
    return prepare_arcshot(input, isa, true);
}

static tally run_arcshot(void *state) {
    arcshot_arcs *game = state;
    arc_trace trace;
    require_ok(arc_trace_init(&trace, sizeof trace), "describe the trace");
    trace.motion = &game->motion;
    trace.time = SECONDS;
    require_ok(arc_trace_batch(game->scene, &trace, game->starts, game->velocities, ARCS, game->isa,
                               game->legs),
               "trace");
    tally done = {.items = ARCS};
    for (uint32_t i = 0; i < ARCS; i++) {
        done.hits += (uint64_t)(game->legs[i].time * SEGMENTS / SECONDS);
    }
    done.hits /= SEGMENTS;
    return done;
}

static void release_arcshot(void *state) {
    arcshot_arcs *game = state;
    arc_scene_destroy(game->scene);
    free(game);
}

typedef struct embree_arcs {
    const arena *field;
    RTCDevice device;
    RTCScene scene;
} embree_arcs;

static void *prepare_embree(const arena *field, embree_shapes shapes) {
    embree_arcs *game = allocate_zeroed(1, sizeof *game);
    game->field = field;
    game->device = rtcNewDevice("threads=1");
    require(game->device != NULL, "start Embree");
    game->scene = embree_scene_create(game->device, field, shapes);
    return game;
}

static void *prepare_native(const void *input, arc_isa isa) {
    (void)isa;
    return prepare_embree(input, EMBREE_NATIVE);
}

static void *prepare_user(const void *input, arc_isa isa) {
    (void)isa;
    return prepare_embree(input, EMBREE_USER);
}

static void release_embree(void *state) {
    embree_arcs *game = state;
    rtcReleaseScene(game->scene);
    rtcReleaseDevice(game->device);
    free(game);
}

// These are inlined so that the width is a constant.
#define INLINED static inline __attribute__((always_inline))
#define AT(field) PACKET_AT(packet, width, field, lane)

INLINED void load_segment(packet_word *packet, uint32_t width, uint32_t lane, const arena *field,
                          uint32_t arc, uint32_t segment) {
    const float step = SECONDS / SEGMENTS;
    const float t = step * (float)segment;
    const arc_vec3 p = field->launches[arc].position;
    const arc_vec3 v = field->launches[arc].velocity;
    const arc_vec3 g = field->gravity;
    AT(ray.org_x).number = p.x + (v.x + g.x * t / 2) * t;
    AT(ray.org_y).number = p.y + (v.y + g.y * t / 2) * t;
    AT(ray.org_z).number = p.z + (v.z + g.z * t / 2) * t;
    AT(ray.dir_x).number = (v.x + g.x * (t + step / 2)) * step;
    AT(ray.dir_y).number = (v.y + g.y * (t + step / 2)) * step;
    AT(ray.dir_z).number = (v.z + g.z * (t + step / 2)) * step;
    AT(ray.tnear).number = 0;
    AT(ray.tfar).number = 1;
    AT(ray.time).number = 0;
    AT(ray.mask).bits = ARC_ALL_LAYERS;
    AT(ray.flags).bits = 0;
    AT(hit.geomID).bits = RTC_INVALID_GEOMETRY_ID;
}

// Casts one arc, `width` neighbouring segments at a time: they share most of their way down the
// tree, which is what a packet is best at. Returns how many segments are clear.
INLINED uint32_t cast_arc(const embree_arcs *game, uint32_t width, uint32_t arc) {
    for (uint32_t first = 0; first < SEGMENTS; first += width) {
        _Alignas(64) int valid[WIDEST];
        _Alignas(64) packet_word packet[sizeof(struct RTCRayHit16) / sizeof(packet_word)];
        for (uint32_t lane = 0; lane < width; lane++) {
            valid[lane] = first + lane < SEGMENTS ? -1 : 0;
            load_segment(packet, width, lane, game->field, arc, first + lane);
        }
        if (width == 16) {
            rtcIntersect16(valid, game->scene, (struct RTCRayHit16 *)packet, NULL);
        } else if (width == 8) {
            rtcIntersect8(valid, game->scene, (struct RTCRayHit8 *)packet, NULL);
        } else {
            rtcIntersect1(game->scene, (struct RTCRayHit *)packet, NULL);
        }
        for (uint32_t lane = 0; lane < width; lane++) {
            if (AT(hit.geomID).bits != RTC_INVALID_GEOMETRY_ID) {
                return first + lane;
            }
        }
    }
    return SEGMENTS;
}

INLINED tally run_embree(const embree_arcs *game, uint32_t width) {
    const unsigned host_mode = flush_subnormals();
    tally done = {.items = ARCS};
    for (uint32_t arc = 0; arc < ARCS; arc++) {
        done.hits += cast_arc(game, width, arc);
    }
    restore_float_mode(host_mode);
    done.hits /= SEGMENTS;
    return done;
}

static tally run_16(void *state) { return run_embree(state, 16); }
static tally run_8(void *state) { return run_embree(state, 8); }
static tally run_1(void *state) { return run_embree(state, 1); }

static const contender tracers[] = {
    {"arcshot", prepare_walled, run_arcshot, release_arcshot},
    {"embree-16", prepare_native, run_16, release_embree},
    {"embree-8", prepare_native, run_8, release_embree},
    {"embree-user-16", prepare_user, run_16, release_embree},
    {"embree-user-8", prepare_user, run_8, release_embree},
    {"embree-user-1", prepare_user, run_1, release_embree},
};

const workload trace_workload = {
    .name = "trace",
    .summary = "8,192 arcs of speed 8 to 15 are followed for 3 s, to their first hit in arena3d",
    .create_input = create_input,
    .destroy_input = arena_destroy,
    .contenders = {&tracers[0], &tracers[1], &tracers[2], &tracers[3], &tracers[4], &tracers[5]},
};

static const contender over_ground = {"arcshot", prepare_ground, run_arcshot, release_arcshot};

const workload trace_ground_workload = {
    .name = "trace-ground",
    .summary = "trace with a ground plane as its floor",
    .create_input = create_input,
    .destroy_input = arena_destroy,
    .contenders = {&over_ground, &tracers[1], &tracers[2], &tracers[3], &tracers[4], &tracers[5]},
};
