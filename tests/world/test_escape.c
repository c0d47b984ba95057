// Nothing gets out of a closed room or ends up inside a collider, at any speed, in any units, far
// from the origin too. ARC_TEST_FULL flies 100,000 projectiles in each room.
#include "support/figure_bounds.h"
#include "support/worlds.h"

#define STEPS 600
#define DT (1.0 / 60)
#define MOST_COLLIDERS 40

typedef struct room {
    uint32_t dimensions;
    float unit;   // a metre, in the game's units
    float origin; // of the room, on every axis
    figure figures[MOST_COLLIDERS];
    figure_bounds bounds[MOST_COLLIDERS];
    uint32_t count;
} room;

// The room spans -10 to 10 metres.
static void place(room *r, arc_collider collider) {
    arc_vec3 *lengths[] = {&collider.half_extents, &collider.a, &collider.b, &collider.position};
    for (int i = 0; i < 4; i++) {
        arc_vec3 *v = lengths[i];
        const float shift = i == 3 ? r->origin : 0;
        *v = V(v->x * r->unit + shift, v->y * r->unit + shift, v->z * r->unit + shift);
    }
    collider.radius *= r->unit;
    r->figures[r->count] = (figure){.collider = collider};
    bound_figure(&r->figures[r->count], r->dimensions, 20.0 * r->unit, &r->bounds[r->count]);
    r->count++;
}

// A sheet of no thickness that leaves the point (x, y) at an angle.
static void place_sheet(room *r, double x, double y, double angle) {
    arc_collider sheet = box_between(V(-3, 0, -11), V(3, 0, 11));
    sheet.position = V2((float)(x + 2.5 * cos(angle)), (float)(y + 2.5 * sin(angle)));
    sheet.rotation = turn_about_z(angle);
    place(r, sheet);
}

static void furnish(room *r, uint32_t dimensions, float unit, float origin) {
    r->dimensions = dimensions;
    r->unit = unit;
    r->origin = origin;
    r->count = 0;

    // Walls of no thickness, made of strips that meet at seams which floats cannot hold exactly.
    const float seams[] = {-10, -3.3f, 0.1f, 4.7f, 10};
    for (int i = 0; i < 4; i++) {
        place(r, box_between(V(seams[i], -10, -10), V(seams[i + 1], -10, 10)));
        place(r, box_between(V(-10, seams[i], -10), V(-10, seams[i + 1], 10)));
        place(r, box_between(V(seams[i], 10, -10), V(seams[i + 1], 11, 10)));
    }
    place(r, plane_through(V2(10, 0), V2(-1, 0)));
    if (r->dimensions == 3) {
        place(r, box_between(V(-10, -10, 10), V(10, 10, 10)));
        place(r, box_between(V(-10, -10, -11), V(10, 10, -10)));
    }

    // Wedges of 1 and 10 degrees against the walls and 3 in the open, and the cusps of a sphere.
    const double degree = acos(-1) / 180;
    place_sheet(r, -8, -10, degree);
    place_sheet(r, 10, -4, 100 * degree);
    place_sheet(r, -6, 2, 30 * degree);
    place_sheet(r, -6, 2, 33 * degree);
    place(r, sphere_at(V2(6, -8), 2));
    uint64_t seed = 4;
    for (int i = 0; i < 10; i++) {
        place(r, random_collider(&seed, r->dimensions, 9, 1.5));
    }
}

// How far a sphere is from the nearest collider, up to `most`; negative if it is in one, or out of
// the room.
static double clearance(const room *r, arc_vec3 centre, double radius, double most) {
    const double point[3] = {centre.x, centre.y, centre.z};
    double least = distance_up_to(r->bounds, r->count, point, radius + most);
    for (uint32_t axis = 0; axis < 3 && axis < r->dimensions; axis++) {
        const double inside = 10 * (double)r->unit - fabs(point[axis] - r->origin);
        least = least < inside ? least : inside;
    }
    return least - radius;
}

static double distance_between(arc_vec3 a, arc_vec3 b) {
    const double way[3] = {(double)a.x - b.x, (double)a.y - b.y, (double)a.z - b.z};
    return sqrt(dot3(way, way));
}

static double speed_of(const arc_projectile *p) {
    return distance_between(p->velocity, V(0, 0, 0));
}

// Kinds 0 and 1 keep their speed; 2 and 3 fall, rub and settle. The odd ones have a radius.
static float radius_of_kind(const room *r, uint32_t kind) { return kind % 2 ? 0.05f * r->unit : 0; }

static arc_world *world_of(const room *r) {
    arc_world_options options = world_options(r->dimensions);
    options.max_events = ARC_MAX_EVENTS;
    arc_world *world;
    assert_ok(arc_world_create(&options, &world));
    for (uint32_t i = 0; i < r->count; i++) {
        add_to_world(world, r->figures[i].collider);
    }
    for (uint32_t number = 0; number < 4; number++) {
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, radius_of_kind(r, number));
        kind.restitution = number < 2 ? 1 : 0.6f;
        kind.friction = number == 3 ? 0.2f : 0;
        add_kind(world, kind, V2(0, number < 2 ? 0 : -9.81f * r->unit), number == 3 ? 0.1f : 0);
    }
    return world;
}

static arc_id fire_case(const room *r, arc_world *world, uint32_t number) {
    uint64_t seed = case_seed(5, number);
    const uint32_t kind = number % 4;
    arc_vec3 at;
    do {
        const arc_vec3 offset = random_in_box(&seed, 10 * (double)r->unit);
        at = V(offset.x + r->origin, offset.y + r->origin, offset.z + r->origin);
    } while (clearance(r, at, radius_of_kind(r, kind), r->unit) <= 0);
    const double speed = random_magnitude(&seed, 0.01, 10000) * r->unit;
    return fire(world, kind, at, random_direction(&seed, r->dimensions, speed));
}

// The way from `before` through the bounces to `after` is as long as the speed says, give or take
// the rounding of each corner. Returns the next projectile's first event.
static const arc_event *check_distance(const arc_projectile *before, const arc_projectile *after,
                                       const arc_event *event, const arc_event *end,
                                       double tolerance) {
    arc_vec3 corner = before->position;
    double travelled = 0;
    double corners = 1;
    bool jammed = false;
    for (; event < end && event->projectile == after->id; event++) {
        travelled += distance_between(corner, event->position);
        corner = event->position;
        corners++;
        jammed = jammed || event->type == ARC_EVENT_JAMMED;
    }
    if (!jammed) {
        const double expected = speed_of(before) * DT;
        assert_near(travelled + distance_between(corner, after->position), expected,
                    corners * tolerance + expected * 1e-6);
    }
    return event;
}

static void run_room(uint32_t dimensions, float unit, float origin) {
    static room r;
    furnish(&r, dimensions, unit, origin);
    const double tolerance = 1e-6 * ((origin + 10.0 * unit) + 20.0 * unit);
    const case_share shots = share_of(400, 100000);
    const uint32_t count = shots.count;
    arc_id *ids = test_calloc(count, sizeof *ids);
    arc_projectile *first = test_calloc(3 * (size_t)count, sizeof *first);
    arc_projectile *before = first + count;
    arc_projectile *after = before + count;
    arc_world *world = world_of(&r);
    for (uint32_t kind = 0, fired = 0; kind < 4; kind++) { // in the order of their events
        EACH_CASE (number, shots) {
            if (number % 4 == kind) {
                ids[fired++] = fire_case(&r, world, number);
            }
        }
    }
    assert_ok(arc_world_read(world, ids, count, first));
    assert_ok(arc_world_read(world, ids, count, before));

    for (uint32_t turn = 0; turn < STEPS; turn++) {
        const arc_events events = step(world, DT);
        assert_ok(arc_world_read(world, ids, count, after));
        const arc_event *event = events.items;
        const arc_event *end = events.items + events.count;
        for (uint32_t i = 0; i < count; i++) {
            const double room_to_spare =
                clearance(&r, after[i].position, radius_of_kind(&r, after[i].kind), 0);
            assert_near(room_to_spare, 0, tolerance);
            if (after[i].kind < 2) {
                assert_near(speed_of(&after[i]) / speed_of(&first[i]), 1, 1e-5);
                event = check_distance(&before[i], &after[i], event, end, tolerance);
            }
            before[i] = after[i];
        }
    }
    arc_world_destroy(world);
    test_free(ids);
    test_free(first);
}

// Each ends its step just after a bounce, in a gap a few floats wide, where the rounding of its end
// touches the side that it has left.
TEST(an_elastic_shot_keeps_its_speed_in_a_gap_of_a_few_floats) {
    const struct {
        uint32_t kind;
        arc_vec3 position, velocity;
    } shots[] = {{0, {0x1.38ae08p+13f, 0x1.38300ap+13f, 0}, {0x1.101434p+3f, 0x1.169c32p+1f, 0}},
                 {1, {0x1.3863b8p+13f, 0x1.389becp+13f, 0}, {-0x1.85b1bcp+5f, -0x1.980d38p+4f, 0}},
                 {0, {0x1.38cffcp+13f, 0x1.38602cp+13f, 0}, {0x1.7ca4fcp-2f, -0x1.d587bp-2f, 0}},
                 {0, {0x1.384f06p+13f, 0x1.388f62p+13f, 0}, {0x1.92e564p-4f, 0x1.b7c0d6p-7f, 0}},
                 {0, {0x1.3843aep+13f, 0x1.38300cp+13f, 0}, {-0x1.8feaa2p+2f, 0x1.16e47ep+2f, 0}},
                 {0, {0x1.38472p+13f, 0x1.38301ep+13f, 0}, {-0x1.bffef2p+4f, 0x1.90d9bap+3f, 0}}};
    static room r;
    furnish(&r, 2, 1, 10000);
    arc_world *world = world_of(&r);
    for (size_t i = 0; i < sizeof shots / sizeof *shots; i++) {
        const arc_id id = fire(world, shots[i].kind, shots[i].position, shots[i].velocity);
        const arc_projectile before = read_one(world, id);
        step(world, DT);
        const arc_projectile after = read_one(world, id);
        assert_near(speed_of(&after) / speed_of(&before), 1, 1e-5);
    }
    arc_world_destroy(world);
}

TEST(nothing_escapes_in_metres) {
    run_room(2, 1, 0);
    run_room(3, 1, 0);
}

TEST(nothing_escapes_in_pixels) {
    run_room(2, 100, 0);
    run_room(3, 100, 0);
}

TEST(nothing_escapes_ten_kilometres_out) {
    run_room(2, 1, 10000);
    run_room(3, 1, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_elastic_shot_keeps_its_speed_in_a_gap_of_a_few_floats),
        cmocka_unit_test(nothing_escapes_in_metres),
        cmocka_unit_test(nothing_escapes_in_pixels),
        cmocka_unit_test(nothing_escapes_ten_kilometres_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
