// A floor of many parts behaves as one plane does.
#include "support/figures.h"
#include "support/worlds.h"

typedef enum floor_type {
    BOXES,
    POLYGONS,
    TILES,
    CHAIN,
    FIELD,
    MESH,
    FLOOR_TYPES
} floor_type;

#define SIDE 0.7f

// Its top is at `height`, from 0 to 7 along x, and in 3D to 4.9 along z. It is then tilted about
// the origin.
static arc_world *world_with_floor(floor_type type, float height, double tilt) {
    arc_world *world = new_world(type >= FIELD ? 3 : 2);
    figure f = level_field(11, 8, SIDE);
    f.collider.position.y = height;
    if (type == MESH) {
        f = mesh_of_field(&f);
    } else if (type == TILES) {
        f = tile_map(10, SIDE, "##########");
        f.geometry.cell_depth = 1;
        f.collider.position.y = height - 1;
    } else if (type == CHAIN) {
        f = empty_figure(ARC_GEOMETRY_CHAIN);
        for (uint32_t i = 0; i <= 10; i++) {
            f.points[f.geometry.point_count++] = V2((float)i * SIDE, height);
        }
    }
    for (uint32_t i = 0; i < (type <= POLYGONS ? 10 : 1); i++) {
        const arc_vec3 low = V2((float)i * SIDE, height - 1);
        const arc_vec3 high = V2((float)(i + 1) * SIDE, height);
        if (type == BOXES) {
            f.collider = box_between(low, high);
        } else if (type == POLYGONS) {
            f = figure_of_points(ARC_GEOMETRY_POLYGON,
                                 (arc_vec3[]){low, V2(high.x, low.y), high, V2(low.x, high.y)}, 4);
        }
        const arc_vec3 p = f.collider.position;
        f.collider.position = V2((float)(p.x * cos(tilt) - p.y * sin(tilt)),
                                 (float)(p.x * sin(tilt) + p.y * cos(tilt)));
        f.collider.rotation = turn_about_z(tilt);
        add_figure(arc_world_scene(world), &f);
    }
    return world;
}

static const float radii[] = {0, 0.1f, 0.3f, 0.5f};
static const float heights[] = {0, 1, 37};
static const double rates[] = {24, 60, 240};
#define VARIANTS (FLOOR_TYPES * 4 * 3 * 3)

typedef struct variant {
    arc_world *world;
    float radius, height, across;
    double rate;
} variant;

static variant variant_of(uint32_t number, double tilt) {
    const floor_type type = (floor_type)(number / 36);
    const float height = heights[number / 4 % 3];
    return (variant){world_with_floor(type, height, tilt), radii[number % 4], height,
                     type >= FIELD ? 0.5f : 0, rates[number / 12 % 3]};
}

TEST(a_ball_that_lands_on_a_seam_makes_one_true_bounce) {
    for (uint32_t number = 0; number < VARIANTS; number++) {
        const variant v = variant_of(number, 0);
        add_kind(v.world, kind_that(ARC_RESPONSE_BOUNCE, v.radius), V2(0, 0), 0);
        for (int seam = 2; seam < 8; seam++) {
            const arc_vec3 velocity = V((float)seam - 5, -2, v.across);
            const arc_vec3 at = V((float)seam * SIDE, v.height + v.radius, v.across * 4 * SIDE);
            const arc_id id = fire(v.world, 0, plus_scaled(at, velocity, -0.5), velocity);
            assert_int_equal(run_for(v.world, 1, v.rate)->count, 1);
            assert_vec3_near(read_one(v.world, id).velocity, velocity.x, 2, v.across, 1e-4);
        }
        arc_world_destroy(v.world);
    }
}

// The nearest float to where a ball touches the floor, which may be a little too low. A point there
// would be in the floor, so it starts just clear.
static arc_vec3 start_on_floor(const variant *v) {
    return V(0.3f, v->height + (v->radius > 0 ? v->radius : 2e-6f + 3e-7f * v->height), 1);
}

TEST(a_ball_that_skims_a_floor_meets_no_seam) {
    for (uint32_t number = 0; number < VARIANTS; number++) {
        const variant v = variant_of(number, 0);
        add_kind(v.world, kind_that(ARC_RESPONSE_BOUNCE, v.radius), V2(0, 0), 0);
        add_kind(v.world, kind_that(ARC_RESPONSE_STOP, v.radius), V2(0, 0), 0);
        for (uint32_t kind = 0; kind < 2; kind++) {
            const arc_id id = fire(v.world, kind, start_on_floor(&v), V(6, 0, v.across));
            assert_int_equal(run_for(v.world, 1, v.rate)->count, 0);
            assert_vec3_near(read_one(v.world, id).velocity, 6, 0, v.across, 0);
            assert_ok(arc_world_remove(v.world, &id, 1));
        }
        arc_world_destroy(v.world);
    }
}

TEST(a_ball_slides_over_seams_and_stops_where_friction_says) {
    for (uint32_t number = 0; number < VARIANTS; number++) {
        const variant v = variant_of(number, 0);
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, v.radius);
        kind.restitution = 0.5f;
        kind.friction = 0.5f;
        add_kind(v.world, kind, V2(0, -10), 0);
        const arc_vec3 velocity = V(7, 0, v.across);
        const arc_id id = fire(v.world, 0, start_on_floor(&v), velocity);
        const event_log *log = run_for(v.world, 2, v.rate);
        assert_int_equal(log->count, 1);
        assert_int_equal(log->items[0].type, ARC_EVENT_RESTED);
        assert_near(read_one(v.world, id).position.x, 0.3 + 7 * length_of(velocity) / 10, 0.02);
        assert_near(read_one(v.world, id).position.y, v.height + v.radius, 1e-4);
        arc_world_destroy(v.world);
    }
}

TEST(a_ball_slides_down_a_slope_of_many_parts_as_down_a_plane) {
    for (uint32_t number = 0; number < VARIANTS; number++) {
        if (number / 36 == BOXES && radii[number % 4] == 0) {
            continue; // their centres are rounded apart, which leaves steps as high as a point
        }
        const variant v = variant_of(number, 0.3);
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, v.radius);
        kind.restitution = 0.5f;
        add_kind(v.world, kind, V2(0, -10), 0);
        const double up = start_on_floor(&v).y;
        const arc_vec3 at =
            V((float)(6.7 * cos(0.3) - up * sin(0.3)), (float)(6.7 * sin(0.3) + up * cos(0.3)), 1);
        const arc_id id = fire(v.world, 0, at, V(0, 0, v.across));
        assert_int_equal(run_for(v.world, 2, v.rate)->count, 0);
        const double speed = 20 * sin(0.3);
        assert_vec3_near(read_one(v.world, id).velocity, -speed * cos(0.3), -speed * sin(0.3),
                         v.across, 0.02);
        arc_world_destroy(v.world);
    }
}

// So many take the kernels' shortcuts, which must leave a graze to the scalar code.
TEST(a_crowd_skims_onto_a_ledge_unless_it_is_too_low) {
    for (uint32_t low = 0; low < 2; low++) {
        arc_world *world = new_world(2);
        add_to_world(world, box_between(V2(0, 30), V2(9, 37)));
        add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.3f), V2(0, 0), 0);
        for (int i = 0; i < 4000; i++) {
            fire(world, 0, V2(-0.5f - (float)i * 1e-4f, low ? 37.2999f : 37.3f), V2(6, 0));
        }
        for (int turn = 0; turn < 12; turn++) {
            step(world, 1.0 / 60);
        }
        assert_int_equal(arc_world_count(world, 0), low ? 0 : 4000);
        arc_world_destroy(world);
    }
}

// Near the origin floats are so fine that the least dip into an edge is a touch.
TEST(balls_slide_over_the_slight_edges_of_hills_near_the_origin) {
    figure hills = level_field(12, 12, 1);
    for (int i = 0; i < 144; i++) {
        const int row = i / 12;
        hills.heights[i] = (float)(0.35 * sin(0.31 * (i % 12 + 26)) * cos(0.23 * (row + 26)));
    }
    hills.collider.position = V(-6, 0, -6);
    arc_world *world = new_world(3);
    add_figure(arc_world_scene(world), &hills);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.02f);
    kind.restitution = 0;
    kind.friction = 0.03f;
    add_kind(world, kind, V2(0, -9.81f), 0);
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const arc_vec3 from = random_in_box(&seed, 1);
        const arc_vec3 way = plus_scaled(random_in_box(&seed, 0.3), from, -2);
        fire(world, 0, V(from.x, 0.1f, from.z), V(way.x, 0, way.z));
    }
    for (int turn = 0; turn < 60; turn++) {
        const arc_events events = step(world, 1.0 / 60);
        for (uint32_t i = 0; i < events.count; i++) {
            assert_int_equal(events.items[i].type, ARC_EVENT_BOUNCE);
        }
    }
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_that_lands_on_a_seam_makes_one_true_bounce),
        cmocka_unit_test(a_ball_that_skims_a_floor_meets_no_seam),
        cmocka_unit_test(a_ball_slides_over_seams_and_stops_where_friction_says),
        cmocka_unit_test(a_ball_slides_down_a_slope_of_many_parts_as_down_a_plane),
        cmocka_unit_test(a_crowd_skims_onto_a_ledge_unless_it_is_too_low),
        cmocka_unit_test(balls_slide_over_the_slight_edges_of_hills_near_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
