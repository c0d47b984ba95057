#include "state/game.h"

#include <stdlib.h>
#include <string.h>

#include "state/saves.h"

#define YARD 10.0f
#define HOST_FLOOR (-9.0f)
#define FIRST_KINDS 7u
#define SIDE 8u // of the terrain

enum {
    WALL_LAYER,
    MOVER_LAYER,
    VISITOR_LAYER
};

#define MUST(g, call)                                                                              \
    do {                                                                                           \
        const uint64_t hash_before = (g)->short_of_memory ? hash_of((g)->world) : 0;               \
        const arc_status first_try = (call);                                                       \
        assert_ok(was_refused(g, first_try, hash_before) ? (call) : first_try);                    \
    } while (0)

static bool was_refused(game *g, arc_status status, uint64_t hash_before) {
    if (status != ARC_OUT_OF_MEMORY || !g->short_of_memory) {
        return false;
    }
    assert_int_equal(hash_of(g->world), hash_before);
    g->refusals++;
    return true;
}

static uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)(random_bits(seed) % limit);
}

static void add_geometries(game *g) {
    static const arc_vec3 points[] = {{-1, 0, 0}, {1, -0.5f, 1}, {1.5f, 1, -1}, {0, 2, 0.5f}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 3, 2};
    static const arc_geometry_type types[2][GAME_GEOMETRIES] = {
        {ARC_GEOMETRY_TILES, ARC_GEOMETRY_POLYGON, ARC_GEOMETRY_CHAIN},
        {ARC_GEOMETRY_HEIGHTFIELD, ARC_GEOMETRY_MESH, ARC_GEOMETRY_MESH}};
    uint8_t cells[SIDE * (SIDE + 1)];
    float heights[SIDE * (SIDE + 1)];
    for (uint32_t i = 0; i < SIDE * (SIDE + 1); i++) {
        cells[i] = i < SIDE || i % 7 == 0;
        heights[i] = (float)(i * i % 5) / 4;
    }
    for (uint32_t i = 0; i < GAME_GEOMETRIES; i++) {
        arc_geometry geometry;
        assert_ok(arc_geometry_init(&geometry, sizeof geometry));
        geometry.type = types[g->dimensions - 2][i];
        geometry.points = points;
        geometry.point_count = 4;
        geometry.indices = indices;
        geometry.triangle_count = 1 + i;
        geometry.columns = SIDE;
        geometry.rows = SIDE + 1;
        geometry.cells = cells;
        geometry.heights = heights;
        MUST(g, arc_scene_add_geometry(arc_world_scene(g->world), &geometry, &g->geometries[i]));
    }
}

void game_share_geometries(const game *g, arc_world *world) {
    game other = {.world = world, .dimensions = g->dimensions};
    add_geometries(&other);
    assert_memory_equal(other.geometries, g->geometries, sizeof g->geometries);
}

static arc_id place(game *g, arc_collider collider, uint32_t layer) {
    arc_id id = 0;
    collider.layer = layer;
    collider.user = g->user_salt + g->frame;
    MUST(g, arc_scene_add(arc_world_scene(g->world), &collider, 1, &id));
    return id;
}

// The first `geometries` of the game's, from the last, are among the shapes.
static arc_collider any_collider(const game *g, uint64_t *seed, uint32_t geometries) {
    arc_collider collider = random_collider(seed, g->dimensions, YARD - 2, 1.5);
    const uint32_t choice = random_below(seed, 6);
    if (choice < geometries) {
        collider.shape = ARC_SHAPE_GEOMETRY;
        collider.geometry = g->geometries[GAME_GEOMETRIES - 1 - choice];
    }
    return collider;
}

// Sets the kind if the world has it, or else adds it.
static void define_kind(game *g, uint32_t number, float variation) {
    static const struct {
        arc_response responses[3];
        float gravity, radius, restitution;
    } sorts[FIRST_KINDS] = {
        {{ARC_RESPONSE_BOUNCE, ARC_RESPONSE_BOUNCE, ARC_RESPONSE_BOUNCE}, 0, 0, 1},
        {{ARC_RESPONSE_BOUNCE, ARC_RESPONSE_BOUNCE, ARC_RESPONSE_BOUNCE}, -60, 0.2f, 0.2f},
        {{ARC_RESPONSE_STICK, ARC_RESPONSE_STICK, ARC_RESPONSE_STICK}, -10, 0.05f, 1},
        {{ARC_RESPONSE_BOUNCE, ARC_RESPONSE_PIERCE, ARC_RESPONSE_PIERCE}, -10, 0.1f, 0.8f},
        {{ARC_RESPONSE_BOUNCE, ARC_RESPONSE_SENSE, ARC_RESPONSE_SENSE}, -40, 0.5f, 0.1f},
        {{ARC_RESPONSE_STOP, ARC_RESPONSE_STOP, ARC_RESPONSE_IGNORE}, 0, 0.1f, 1},
        {{ARC_RESPONSE_IGNORE, ARC_RESPONSE_BOUNCE, ARC_RESPONSE_STOP}, -10, 0, 0.5f}};
    const uint32_t sort = number % FIRST_KINDS;
    arc_motion motion;
    arc_steering steering;
    arc_kind kind = kind_that(ARC_RESPONSE_IGNORE, sorts[sort].radius);
    assert_ok(arc_motion_init(&motion, sizeof motion));
    assert_ok(arc_steering_init(&steering, sizeof steering));
    motion.gravity.y = sorts[sort].gravity;
    motion.drag = sort % 2 ? variation : 0;
    steering.acceleration = 8 * variation;
    steering.max_speed = 20;
    steering.homing_rate = 3;
    steering.target = g->movers[0];
    memcpy(kind.responses, sorts[sort].responses, sizeof sorts[sort].responses);
    kind.motion = &motion;
    kind.steering = sort == 5 ? &steering : NULL;
    kind.restitution = sorts[sort].restitution;
    kind.friction = sort == 1 || sort == 4 ? 0.9f : 0;
    kind.rest_speed = 1.5f;
    kind.lifetime = 1.5 + variation;
    kind.max_pierces = 3;
    kind.repeat = sort == 3 ? ARC_ONCE_PER_LIFE : ARC_ONCE_PER_ENTRY;
    kind.squeeze = (arc_squeeze)(number % 2);
    kind.time_scale = sort == 6 ? 0.5f + variation : 1;
    if (number < g->kinds) {
        MUST(g, arc_world_set_kind(g->world, number, &kind));
    } else {
        MUST(g, arc_world_add_kind(g->world, &kind, &number));
        assert_int_equal(number, g->kinds++);
    }
}

void game_start(game *g, const arc_world_options *options) {
    arc_world_options chosen = options ? *options : world_options(g->dimensions);
    chosen.bounds_min = V(-2 * YARD, -2 * YARD, -2 * YARD);
    chosen.bounds_max = V(2 * YARD, 2 * YARD, 2 * YARD);
    if (arc_world_create(&chosen, &g->world) == ARC_OUT_OF_MEMORY) {
        g->refusals++;
        assert_ok(arc_world_create(&chosen, &g->world));
    }
    add_geometries(g);

    uint64_t seed = 1;
    place(g, plane_through(V(0, -YARD, 0), V(0, 1, 0)), WALL_LAYER);
    place(g, plane_through(V(-YARD, 0, 0), V(1, 0, 0)), WALL_LAYER);
    place(g, box_between(V(YARD, -YARD, -YARD), V(YARD + 1, YARD, YARD)), WALL_LAYER);
    arc_collider terrain = sphere_at(V(-4, -YARD, -4), 0);
    terrain.shape = ARC_SHAPE_GEOMETRY;
    terrain.geometry = g->geometries[0];
    g->terrain = place(g, terrain, WALL_LAYER);
    for (uint32_t i = 0; i < GAME_MOVERS; i++) {
        g->movers[i] = place(g, any_collider(g, &seed, 2), MOVER_LAYER);
        place(g, any_collider(g, &seed, 2), WALL_LAYER);
    }
    while (g->kinds < FIRST_KINDS) {
        define_kind(g, g->kinds, 0.5f);
    }
}

static void move_movers(game *g) {
    arc_move moves[GAME_MOVERS];
    for (uint32_t i = 0; i < GAME_MOVERS; i++) {
        const double phase = g->frame * 0.011 * (i + 1) + i;
        moves[i] = (arc_move){.collider = g->movers[i],
                              .position = {(float)(8 * cos(phase)), (float)(9 * sin(0.7 * phase)),
                                           (float)(2 * sin(phase))},
                              .rotation = turn_about_z(2 * phase),
                              .flags = (i % 2 ? ARC_MOVE_TURN : 0u) |
                                       (g->frame % 64 == 0 ? ARC_MOVE_JUMP : 0u)};
    }
    MUST(g, arc_scene_move(arc_world_scene(g->world), moves, GAME_MOVERS));
}

static void edit_scene(game *g, uint64_t *seed) {
    arc_scene *scene = arc_world_scene(g->world);
    move_movers(g);
    arc_id *visitor = &g->visitors[random_below(seed, GAME_VISITORS)];
    if (g->frame % 5 == 0 && *visitor) {
        MUST(g, arc_scene_remove(scene, visitor, 1));
        *visitor = 0;
    } else if (g->frame % 5 == 0) {
        *visitor = place(g, any_collider(g, seed, GAME_GEOMETRIES), VISITOR_LAYER);
    }
    if (g->dimensions == 2 && g->frame % 3 == 0) {
        const uint32_t cell = random_below(seed, SIDE * (SIDE + 1));
        const arc_tile tile = {cell % SIDE, cell / SIDE, random_below(seed, 3) == 0};
        MUST(g, arc_scene_set_tiles(scene, g->terrain, &tile, 1));
    }
}

static arc_settings any_settings(const game *g, uint64_t *seed) {
    arc_settings settings;
    assert_ok(arc_settings_init(&settings, sizeof settings));
    settings.own = random_below(seed, 16);
    settings.ignore = random_below(seed, 2) ? g->movers[1] : 0;
    settings.age = random_below(seed, 2) ? random_between(seed, 0, 0.1) : 0;
    settings.lifetime = random_between(seed, 0.1, 2);
    settings.radius = (float)random_between(seed, 0, 0.4);
    settings.time_scale = (float)random_between(seed, 0.5, 2);
    settings.target = random_below(seed, 2) ? ARC_TARGET_POINT : g->visitors[0];
    settings.target_point = random_in_box(seed, YARD);
    return settings;
}

static void spawn_volley(game *g, uint64_t *seed) {
    arc_launch *launches = calloc(g->volley, sizeof *launches);
    for (uint32_t i = 0; i < g->volley; i++) {
        launches[i].position = random_in_box(seed, YARD - 1);
        const double speed = random_magnitude(seed, 1, 100);
        launches[i].velocity = random_direction(seed, g->dimensions, speed);
        launches[i].user = g->user_salt + i;
    }
    const arc_settings settings = any_settings(g, seed);
    const arc_settings *given = random_below(seed, 4) ? NULL : &settings;
    MUST(g, arc_world_spawn(g->world, g->frame % g->kinds, launches, g->volley, given, NULL));
    free(launches);
}

static void meddle(game *g, uint64_t *seed) {
    arc_area area;
    assert_ok(arc_area_init(&area, sizeof area));
    area.centre = random_in_box(seed, YARD);
    area.half_extents.z = YARD;
    area.radius = 3;
    arc_id id = 0;
    uint32_t count = 0;
    const arc_status found = arc_world_find(g->world, &area, &id, 1, &count);
    assert_status(found, count > 1 ? ARC_BUFFER_TOO_SMALL : ARC_OK);
    const arc_vec3 velocity = random_direction(seed, g->dimensions, 15);
    const arc_settings settings = any_settings(g, seed);
    switch (count ? random_below(seed, 16) : UINT32_MAX) {
    case 0:
        MUST(g, arc_world_clear(g->world, &area, NULL));
        break;
    case 1:
    case 2:
        MUST(g, arc_world_remove(g->world, &id, 1));
        break;
    case 3:
        MUST(g, arc_world_redirect(g->world, &id, &velocity, 1));
        break;
    case 4:
    case 5:
        MUST(g, arc_world_set(g->world, &id, 1, g->frame % 3 ? &settings : NULL));
        break;
    default:
        break;
    }
}

// The scene is left alone for one stretch in three, when whatever lies still goes unvisited.
void game_edit(game *g) {
    uint64_t seed = g->frame;
    if (g->frame / 40 % 3 != 2) {
        edit_scene(g, &seed);
    }
    if (g->frame % 37 == 36) {
        const uint32_t number = random_below(&seed, g->kinds + (g->kinds < 2 * FIRST_KINDS));
        define_kind(g, number, (float)random_between(&seed, 0, 1));
    }
    spawn_volley(g, &seed);
    meddle(g, &seed);
}

double game_dt(const game *g) {
    const double steps[] = {1.0 / 60, 1.0 / 60, 1.0 / 24, 1.0 / 144, 0.0213};
    return g->frame % 53 == 52 ? 0 : steps[g->frame % 5];
}

void game_finish_frame(game *g) {
    arc_events events;
    assert_ok(arc_world_events(g->world, &events));
    for (uint32_t i = 0; i < events.count; i++) {
        uint64_t words[sizeof(arc_event) / 8];
        memcpy(words, &events.items[i], sizeof words);
        for (size_t word = 0; word < sizeof words / 8; word++) {
            g->event_hash ^= words[word];
            g->event_hash = random_bits(&g->event_hash);
        }
        g->event_types |= 1u << events.items[i].type;
    }
    g->event_hash += events.dropped;
    g->frame++;
}

void game_play(game *g, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        game_edit(g);
        const arc_status status = arc_world_step(g->world, game_dt(g));
        assert_true(status == ARC_OK || status == ARC_EVENTS_DROPPED);
        game_finish_frame(g);
    }
}

arc_status answer_as_a_floor(arc_world *world) {
    arc_host_casts casts;
    assert_ok(arc_world_casts(world, &casts));
    arc_host_hit *hits = calloc(casts.count + 1, sizeof *hits);
    for (uint32_t i = 0; i < casts.count; i++) {
        const arc_segment *segment = &casts.items[i].segment;
        const float from = segment->from.y - segment->radius - HOST_FLOOR;
        const float to = segment->to.y - segment->radius - HOST_FLOOR;
        assert_true(i == 0 || casts.items[i - 1].projectile < casts.items[i].projectile);
        if (from >= 0 && to < 0 && segment->layers >> WALL_LAYER & 1) {
            hits[i] =
                (arc_host_hit){.key = 77, .fraction = from / (from - to), .normal = {0, 1, 0}};
        }
    }
    const arc_status status = arc_world_answer(world, hits, casts.count);
    free(hits);
    return status;
}
