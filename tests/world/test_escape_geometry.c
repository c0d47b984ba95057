// Nothing gets out of a closed room made of any geometry, standing still, shaken or tumbling, with
// other colliders moving about in it. ARC_TEST_FULL flies 100,000 projectiles for 600 steps on each
// type of geometry, shared among its six rooms.
#include "support/figure_bounds.h"
#include "support/worlds.h"

#define SHOTS share_of(40, 16700)
#define STEPS case_count(240, 600)
#define DT (1.0 / 60)
#define MOST_WALLS 6
#define OBSTACLES 4

typedef enum room_type {
    BOXES,
    CAPSULES,
    PLANES,
    POLYGONS,
    LOOP,
    TILES,
    FIELDS,
    MESH,
    HULLS,
    SOLID_MESHES,
    CYLINDERS,
    ROOM_TYPES
} room_type;
typedef enum room_motion {
    STILL,
    SHAKEN,
    TUMBLING
} room_motion;

// The room spans -5 to 5 in the frame of `frame`. Its figures have their places in that frame in
// `homes`. The obstacles come after the walls, and never come near them or each other.
typedef struct room {
    uint32_t dimensions, walls, count;
    arc_collider frame;
    figure figures[MOST_WALLS + OBSTACLES];
    figure_bounds bounds[MOST_WALLS + OBSTACLES];
    arc_collider homes[MOST_WALLS + OBSTACLES];
    arc_id ids[MOST_WALLS + OBSTACLES];
} room;

static arc_quat product(arc_quat a, arc_quat b) {
    return (arc_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static arc_vec3 turned(arc_quat q, arc_vec3 v) {
    double result[3];
    const arc_collider inverse = {.rotation = {-q.x, -q.y, -q.z, q.w}};
    to_collider_frame(&inverse, 3, (double[]){v.x, v.y, v.z}, result);
    return V((float)result[0], (float)result[1], (float)result[2]);
}

// The floor, which reaches past the corners. The other walls are the same, turned.
static figure floor_of(room_type type, uint64_t *seed) {
    if (type == POLYGONS) {
        return figure_of_points(ARC_GEOMETRY_POLYGON,
                                (arc_vec3[]){V2(-6, -5), V2(0, -4.7f), V2(6, -5)}, 3);
    }
    if (type == FIELDS) {
        figure field = level_field(5, 5, 3);
        field.collider.position = V(-6, -5, -6);
        for (int i = 0; i < 25; i++) {
            field.heights[i] = (float)random_between(seed, 0, 0.5);
        }
        return field;
    }
    if (type == HULLS || type == SOLID_MESHES) {
        return block_between(type == HULLS ? ARC_GEOMETRY_HULL : ARC_GEOMETRY_SOLID_MESH,
                             V(-6, -5.01f, -6), V(6, -5, 6));
    }
    if (type == CYLINDERS) {
        return (figure){.collider = cylinder_at(V2(0, -5), 8, 0)};
    }
    const arc_collider floors[] = {box_between(V(-6, -5, -6), V(6, -5, 6)),
                                   capsule_between(V2(-6, -5), V2(6, -5), 0),
                                   plane_through(V2(0, -5), V2(0, 1))};
    return (figure){.collider = floors[type]};
}

static figure whole_room(room_type type) {
    if (type == LOOP) { // with a spike, which leaves a sharp wedge
        const arc_vec3 points[] = {V2(-5, -5), V2(-3.5f, -4.9f), V2(-4.9f, -5), V2(0.1f, -5),
                                   V2(5, -5),  V2(5, 5),         V2(-5, 5)};
        return figure_of_points(ARC_GEOMETRY_LOOP, points, 7);
    }
    if (type == TILES) { // its corners only touch
        figure map = tile_map(12, 1, ".##########.#.#......#.###.........#");
        map.geometry.rows = 12;
        for (uint32_t i = 36; i < 144; i++) {
            map.cells[i] = (i % 12 == 0 || i % 12 == 11) != (i >= 132);
        }
        map.collider.position = V2(-6, -6);
        return map;
    }
    return block_between(ARC_GEOMETRY_MESH, V(-5, -5, -5), V(5, 5, 5));
}

static void furnish(room *r, room_type type, uint64_t *seed) {
    const arc_quat sides[] = {NO_TURN,       {0, 0, 1, 1}, {0, 0, 1, 0},
                              {0, 0, -1, 1}, {1, 0, 0, 1}, {-1, 0, 0, 1}};
    const bool whole = type == LOOP || type == TILES || type == MESH;
    r->dimensions = type == BOXES || type >= FIELDS ? 3 : 2;
    r->walls = whole ? 1 : 2 * r->dimensions;
    r->count = r->walls + OBSTACLES;
    for (uint32_t i = 0; i < r->count; i++) {
        figure *f = &r->figures[i];
        if (i < r->walls) {
            *f = whole ? whole_room(type) : floor_of(type, seed);
            f->collider.position = turned(sides[i], f->collider.position);
            f->collider.rotation = sides[i];
        } else {
            *f = random_figure(seed, r->dimensions, 0, 0.4);
            f->collider.position = V2(i & 1 ? 2 : -2, i & 2 ? 2 : -2);
        }
        r->homes[i] = f->collider;
        bound_figure(f, r->dimensions, 20, &r->bounds[i]);
    }
}

static void pose_room(room *r, room_motion motion, float origin, double time) {
    const double sway = motion == STILL ? 0 : sin(7 * time);
    const double half_turn = motion == TUMBLING ? time / 2 : 0;
    const float tilt = r->dimensions == 3 ? 0.6f * (float)sin(half_turn) : 0;
    r->frame.position = plus_scaled(V(origin, origin, origin), V(1, 0.5f, 0.25f), sway);
    r->frame.rotation = (arc_quat){tilt, 0, (float)sin(half_turn), (float)cos(half_turn)};
    for (uint32_t i = 0; i < r->count; i++) {
        const bool dances = i >= r->walls && motion != STILL;
        const arc_vec3 home =
            plus_scaled(r->homes[i].position, V2(0.3f, 0.2f), dances ? sin(20 * time + i) : 0);
        arc_collider *c = &r->figures[i].collider;
        c->position = plus_scaled(r->frame.position, turned(r->frame.rotation, home), 1);
        c->rotation = product(dances && i % 2 ? turn_about_z(5 * time) : r->frame.rotation,
                              r->homes[i].rotation);
        turn_bounds(&r->bounds[i]);
    }
}

// Up to `most`. Negative if the sphere is in a collider, or out of the room.
static double clearance(const room *r, arc_vec3 centre, double radius, double most) {
    const double point[3] = {centre.x, centre.y, centre.z};
    double local[3];
    to_collider_frame(&r->frame, r->dimensions, point, local);
    const double inside = -distance_to_box((double[]){5, 5, 5}, r->dimensions, local);
    const double least = distance_up_to(r->bounds, r->count, point, radius + most);
    return (least < inside ? least : inside) - radius;
}

static float radius_of_kind(uint32_t kind) { return kind % 2 ? 0.05f : 0; }

// Kinds 0 and 1 are elastic; 2 and 3 fall, rub and settle.
static void add_kinds(arc_world *world) {
    for (uint32_t number = 0; number < 4; number++) {
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, radius_of_kind(number));
        kind.restitution = number < 2 ? 1 : 0.4f;
        kind.friction = number == 3 ? 0.2f : 0;
        add_kind(world, kind, V2(0, number < 2 ? 0 : -9.81f), number == 3 ? 0.1f : 0);
    }
}

static arc_id fire_case(const room *r, arc_world *world, uint32_t kind, uint64_t seed) {
    arc_vec3 at;
    do {
        at = plus_scaled(r->frame.position, random_in_box(&seed, 4.4), 1);
    } while (clearance(r, at, radius_of_kind(kind), 0.02) <= 0.01);
    const double speed = random_magnitude(&seed, 0.01, 10000);
    return fire(world, kind, at, random_direction(&seed, r->dimensions, speed));
}

static void run_room(room_type type, room_motion motion, float origin) {
    static room r;
    const uint32_t stream = type * 3 + motion;
    uint64_t seed = stream;
    furnish(&r, type, &seed);
    pose_room(&r, motion, origin, 0);
    arc_world *world = new_world(r.dimensions);
    for (uint32_t i = 0; i < r.count; i++) {
        r.ids[i] = add_figure(arc_world_scene(world), &r.figures[i]);
    }
    add_kinds(world);
    const case_share shots = SHOTS;
    arc_id *ids = test_calloc(shots.count, sizeof *ids);
    arc_projectile *now = test_calloc(shots.count, sizeof *now);
    EACH_CASE (number, shots) {
        ids[number - shots.first] = fire_case(&r, world, number % 4, case_seed(stream, number));
    }

    const uint32_t steps = STEPS;
    for (uint32_t turn = 1; turn <= steps; turn++) {
        pose_room(&r, motion, origin, turn * DT);
        for (uint32_t i = 0; motion != STILL && i < r.count; i++) {
            const arc_collider *c = &r.figures[i].collider;
            move_collider(arc_world_scene(world), r.ids[i], c->position, c->rotation,
                          ARC_MOVE_TURN);
        }
        step(world, DT);

        // Nothing squeezes them, so none may be crushed.
        assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), shots.count);
        assert_ok(arc_world_read(world, ids, shots.count, now));
        for (uint32_t i = 0; i < shots.count; i++) {
            const double out = -clearance(&r, now[i].position, radius_of_kind(now[i].kind), 0);
            if (!(out <= 1e-6 * (origin + 30))) {
                fail_msg("room %d at %g, step %u: shot %u is %g out", type, origin, turn,
                         shots.first + i, out);
            }
        }
    }
    arc_world_destroy(world);
    test_free(ids);
    test_free(now);
}

static void run_rooms(room_motion motion) {
    for (uint32_t variant = 0; variant < 2 * ROOM_TYPES; variant++) {
        run_room((room_type)(variant / 2), motion, variant % 2 ? 1000 : 0);
    }
}

TEST(the_bounds_hide_no_figure) {
    static room r;
    EACH_CASE (number, share_of(10 * ROOM_TYPES, 100 * ROOM_TYPES)) {
        uint64_t seed = case_seed(100, number);
        furnish(&r, (room_type)(number % ROOM_TYPES), &seed);
        pose_room(&r, TUMBLING, 1000, number);
        for (uint32_t i = 0; i < 100 * r.count; i++) {
            const figure *f = &r.figures[i % r.count];
            const double spread = i % r.count < r.walls ? 6 : 0.5;
            const arc_vec3 at = plus_scaled(f->collider.position, random_in_box(&seed, spread), 1);
            const double point[3] = {at.x, at.y, at.z};
            const double reach = random_bits(&seed) % 2 ? 0 : random_between(&seed, 0, spread / 3);
            assert_near(distance_up_to(&r.bounds[i % r.count], 1, point, reach),
                        fmin(distance_to_figure(f, r.dimensions, point), reach), 0);
        }
    }
}

TEST(nothing_escapes_from_a_still_room) { run_rooms(STILL); }
TEST(nothing_escapes_from_a_shaken_room) { run_rooms(SHAKEN); }
TEST(nothing_escapes_from_a_tumbling_room) { run_rooms(TUMBLING); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_hide_no_figure),
        cmocka_unit_test(nothing_escapes_from_a_still_room),
        cmocka_unit_test(nothing_escapes_from_a_shaken_room),
        cmocka_unit_test(nothing_escapes_from_a_tumbling_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
