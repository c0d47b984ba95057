// Seeded trials of balls on slopes, in bowls and wedges, and on things that move, in 2D and 3D, in
// metres and pixels, at 24 to 240 Hz.
#include "support/worlds.h"

#define BALLS 6
#define SECONDS 4
#define BOWL_SIDES 16
#define PI 3.14159265358979323846

typedef enum ground_sort {
    SLOPE,
    BOWL,
    WEDGE,
    LIFT,
    CONVEYOR,
    TURNTABLE,
    TRAY,
    SORTS
} ground_sort;

typedef struct trial {
    uint32_t number, dimensions;
    ground_sort sort;
    double unit, rate, gravity, friction, radius;
    double angle, pace; // of the slope or the tilt; and of the motion, in radians a second
    arc_world *world;
    arc_id mover;
    arc_id balls[BALLS];
    double energies[BALLS];
} trial;

#define assert_in_trial(t, condition)                                                              \
    if (!(condition)) {                                                                            \
        fail_msg("trial %u: %s", (t)->number, #condition);                                         \
    }

static arc_vec3 in_units(const trial *t, double x, double y, double z) {
    return V((float)(x * t->unit), (float)(y * t->unit),
             t->dimensions == 3 ? (float)(z * t->unit) : 0);
}

static void add_tilted_plane(trial *t, arc_vec3 point, double angle) {
    add_to_world(t->world, plane_through(point, V2((float)-sin(angle), (float)cos(angle))));
}

static void build_ground(trial *t) {
    if (t->sort == SLOPE || t->sort == WEDGE) {
        add_tilted_plane(t, V2(0, 0), t->angle);
    }
    if (t->sort == WEDGE) {
        add_tilted_plane(t, V2(0, 0), -t->pace / 2 - 0.1);
    }
    for (int side = 0; t->sort == BOWL && side < BOWL_SIDES; side++) {
        const double angle = PI * ((side + 0.5) / BOWL_SIDES - 0.5);
        add_tilted_plane(t, in_units(t, 4 * sin(angle), 4 - 4 * cos(angle), 0), angle);
    }
    if (t->sort >= LIFT) {
        t->mover = add_to_world(t->world,
                                box_between(in_units(t, -200, -1, -200), in_units(t, 200, 0, 200)));
    }
}

// Each starts from a standstill.
static void move_ground(const trial *t, double time) {
    const double swing = 1 - cos(t->pace * time);
    arc_vec3 position = in_units(t, 0, -0.5, 0);
    arc_quat rotation = NO_TURN;
    if (t->sort == LIFT) {
        position = in_units(t, 0, swing - 0.5, 0);
    } else if (t->sort == CONVEYOR || (t->sort == TURNTABLE && t->dimensions == 2)) {
        position = in_units(t, t->sort == CONVEYOR ? t->pace * time : swing, -0.5, 0);
    } else if (t->sort == TURNTABLE) {
        rotation = (arc_quat){0, (float)sin(t->pace * time / 4), 0, (float)cos(t->pace * time / 4)};
    } else {
        rotation = turn_about_z(t->angle / 8 * swing);
    }
    move_collider(arc_world_scene(t->world), t->mover, position, rotation, ARC_MOVE_TURN);
}

static double energy_of(const trial *t, const arc_projectile *ball) {
    return pow(length_of(ball->velocity), 2) / 2 + t->gravity * ball->position.y;
}

static trial begin_trial(uint32_t number) {
    uint64_t seed = number + 1;
    trial t = {.number = number,
               .sort = (ground_sort)(number % SORTS),
               .dimensions = 2 + number / SORTS % 2,
               .unit = number / SORTS / 2 % 2 ? 100 : 1};
    t.gravity = 9.81 * t.unit;
    t.rate = random_magnitude(&seed, 24, 240);
    t.friction = random_bits(&seed) % 4 ? random_between(&seed, 0, 1) : 0;
    t.radius = random_bits(&seed) % 4 ? random_magnitude(&seed, 0.02, 0.3) * t.unit : 0;
    t.angle = random_between(&seed, 0.02, 1.4);
    t.pace = random_between(&seed, 0.3, 2.5);
    t.world = new_world(t.dimensions);
    build_ground(&t);

    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, (float)t.radius);
    kind.restitution = (float)random_between(&seed, 0, 0.7);
    kind.friction = (float)t.friction;
    kind.rest_speed = (float)(random_between(&seed, 0, 0.5) * t.unit);
    add_kind(t.world, kind, V2(0, (float)-t.gravity), 0);
    for (int i = 0; i < BALLS; i++) {
        const arc_vec3 offset = random_in_box(&seed, 0.1);
        const arc_vec3 way = random_in_box(&seed, 2);
        t.balls[i] = fire(t.world, 0, in_units(&t, offset.x, 2.6 + offset.y, 5 * offset.z),
                          in_units(&t, way.x, way.y, way.z));
        const arc_projectile ball = read_one(t.world, t.balls[i]);
        t.energies[i] = energy_of(&t, &ball);
    }
    return t;
}

// Whether the surfaces that it touches, with their friction, can bear its weight.
static bool friction_holds(const trial *t, const arc_projectile *ball) {
    arc_neighbour near[8];
    uint32_t count;
    const float reach = (float)(t->radius + 1e-4 * t->unit + 1e-5 * length_of(ball->position));
    assert_ok(arc_scene_nearby(arc_world_scene(t->world), &ball->position, reach, ARC_ALL_LAYERS,
                               near, 8, &count));
    double least = INFINITY;
    double most = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const double slope = atan2(-(double)near[i].normal.x, (double)near[i].normal.y);
        least = fmin(least, slope);
        most = fmax(most, slope);
    }
    const double grip = atan(t->friction) + 1e-4;
    return least <= grip && most >= -grip;
}

static void check_ball(trial *t, int i) {
    assert_in_trial(t, is_alive(t->world, t->balls[i]));
    const arc_projectile ball = read_one(t->world, t->balls[i]);
    assert_in_trial(t, ball.activity != ARC_RESTING || friction_holds(t, &ball));
    if (t->sort < LIFT) {
        const double energy = energy_of(t, &ball);
        const double scale = t->gravity * (length_of(ball.position) + t->unit);
        assert_in_trial(t, energy <= t->energies[i] + 1e-5 * scale);

        // A velocity is a float, so each step may round it up.
        t->energies[i] = fmin(energy, t->energies[i]) + pow(length_of(ball.velocity), 2) * 0x1p-24;
    } else {
        arc_collider deck;
        assert_ok(arc_collider_init(&deck, sizeof deck));
        assert_ok(arc_scene_read(arc_world_scene(t->world), t->mover, &deck));
        const double point[3] = {ball.position.x, ball.position.y, ball.position.z};
        assert_in_trial(t, distance_to_collider(&deck, t->dimensions, point) >
                               t->radius - 1e-4 * t->unit);
    }
}

TEST(none_rests_without_grip_or_gains_energy_or_jams) {
    uint32_t rests = 0;
    const case_share trials = share_of(20 * SORTS, 2000 * SORTS);
    EACH_CASE (number, trials) {
        trial t = begin_trial(number);
        for (int turn = 1; turn <= SECONDS * t.rate; turn++) {
            if (t.mover) {
                move_ground(&t, turn / t.rate);
            }
            const arc_events events = step(t.world, 1 / t.rate);
            for (uint32_t i = 0; i < events.count; i++) {
                assert_in_trial(&t, events.items[i].type != ARC_EVENT_JAMMED);
                rests += events.items[i].type == ARC_EVENT_RESTED;
            }
            for (int i = 0; i < BALLS; i++) {
                check_ball(&t, i);
            }
        }
        arc_world_destroy(t.world);
    }
    assert_coverage(rests > trials.count);
}

#define GRENADES 1000
#define HILL_SIDE 81

static void throw_on_hills(double rate, arc_vec3 *ends) {
    static float heights[HILL_SIDE * HILL_SIDE];
    for (int i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        const int x = i % HILL_SIDE;
        const int z = i / HILL_SIDE;
        heights[i] = (float)(2 * sin(x * 0.2) * cos(z * 0.17) + 0.5 * sin(x * 0.53 + z * 0.41));
    }
    arc_world *world = new_world(3);
    arc_geometry hills;
    assert_ok(arc_geometry_init(&hills, sizeof hills));
    hills.type = ARC_GEOMETRY_HEIGHTFIELD;
    hills.columns = hills.rows = HILL_SIDE;
    hills.heights = heights;
    arc_collider ground = sphere_at(V(-40, 0, -40), 0);
    ground.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(arc_world_scene(world), &hills, &ground.geometry));
    add_to_world(world, ground);

    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.05f);
    kind.restitution = 0.4f;
    kind.friction = 0.4f;
    kind.rest_speed = 0.2f;
    add_kind(world, kind, V2(0, -9.81f), 0);
    uint64_t seed = 7;
    static arc_id ids[GRENADES];
    for (int i = 0; i < GRENADES; i++) {
        const arc_vec3 from = random_in_box(&seed, 12);
        const arc_vec3 way = random_in_box(&seed, 7);
        ids[i] = fire(world, 0, V(from.x, 4, from.z), way);
    }
    for (int turn = 0; turn < 12 * rate; turn++) {
        const arc_events events = step(world, 1 / rate);
        for (uint32_t i = 0; i < events.count; i++) {
            assert_int_not_equal(events.items[i].type, ARC_EVENT_JAMMED);
        }
    }
    for (int i = 0; i < GRENADES; i++) {
        ends[i] = read_one(world, ids[i]).position;
    }
    arc_world_destroy(world);
}

TEST(grenades_on_hills_end_in_the_same_places_at_60_and_144_hertz) {
    static arc_vec3 slow[GRENADES];
    static arc_vec3 fast[GRENADES];
    throw_on_hills(60, slow);
    throw_on_hills(144, fast);
    uint32_t near = 0;
    for (int i = 0; i < GRENADES; i++) {
        near += length_of(plus_scaled(slow[i], fast[i], -1)) < 0.1;
    }
    print_message("%u of %d are within 10 cm\n", near, GRENADES);
    assert_in_range(near, GRENADES * 99 / 100, GRENADES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_rests_without_grip_or_gains_energy_or_jams),
        cmocka_unit_test(grenades_on_hills_end_in_the_same_places_at_60_and_144_hertz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
