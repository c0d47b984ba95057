// Going through walls, and glancing off them. Each shot is flown at several rates and traced.
#include "support/figures.h"
#include "support/worlds.h"

#define DEGREE (acos(-1) / 180)
#define MOST_MARKS 32

// A contact is found a little short: two ULPs of the longest step's 800 m.
#define CONTACT_GAP 0x1p-13

// A rate of 0 is a trace.
static const double rates[] = {0, 1, 24, 240, 20000};
#define RATES (sizeof rates / sizeof *rates)

typedef enum wall_type {
    BOX,
    FLAT_BOX,
    HULL,
    SOLID_MESH,
    TILES,
    POLYGON,
    CYLINDER,
    WALL_TYPES
} wall_type;

static uint32_t dimensions_of(wall_type type) {
    return type == FLAT_BOX || type == TILES || type == POLYGON ? 2 : 3;
}

// It stands across the x axis, from y -8 to 8.
static figure wall_of(wall_type type, float from, float thickness) {
    const arc_vec3 low = V(0, -8, -8);
    const arc_vec3 high = V(thickness, 8, 8);
    figure f = block_between(type == HULL ? ARC_GEOMETRY_HULL : ARC_GEOMETRY_SOLID_MESH, low, high);
    if (type == TILES) {
        f = tile_map(4, 2, "################################");
        f.geometry.cell_width = thickness / 4;
        f.collider.position.y = -8;
    } else if (type == POLYGON) {
        f = figure_of_points(ARC_GEOMETRY_POLYGON,
                             (arc_vec3[]){low, V2(thickness, -8), high, V2(0, 8)}, 4);
    } else if (type == CYLINDER) {
        f.collider = cylinder_at(V2(thickness / 2, 0), 8, thickness / 2);
        f.collider.rotation = (arc_quat){0, 0, 1, 1};
    } else if (type <= FLAT_BOX) {
        f.collider = box_between(low, high);
    }
    f.collider.position.x += from;
    return f;
}

static arc_id add_wall(arc_world *world, figure wall, arc_material material) {
    wall.collider.material = add_material(arc_world_scene(world), material);
    return add_figure(arc_world_scene(world), &wall);
}

static arc_event event_of_leg(const arc_leg *leg) {
    static const arc_event_type types[] = {[ARC_LEG_HIT] = ARC_EVENT_HIT,
                                           [ARC_LEG_ENTERED] = ARC_EVENT_HIT,
                                           [ARC_LEG_BOUNCE] = ARC_EVENT_BOUNCE,
                                           [ARC_LEG_EXITED] = ARC_EVENT_EXITED,
                                           [ARC_LEG_LODGED] = ARC_EVENT_LODGED};
    return (arc_event){.type = types[leg->end],
                       .ended = leg->end == ARC_LEG_HIT || leg->end == ARC_LEG_LODGED,
                       .collider = leg->collider,
                       .time = leg->time,
                       .position = leg->position,
                       .velocity = leg->velocity,
                       .normal = leg->normal,
                       .thickness = leg->thickness};
}

// Fires from the origin at 800 m/s, and ends the world.
static const event_log *shoot(arc_world *world, arc_kind kind, double degrees, double rate) {
    const arc_vec3 velocity =
        V2((float)(800 * cos(degrees * DEGREE)), (float)(800 * sin(degrees * DEGREE)));
    const uint32_t number = add_kind(world, kind, V2(0, 0), 0);
    static event_log traced;
    const event_log *log = &traced;
    if (rate > 0) {
        fire(world, number, V2(0, 0), velocity);
        log = run_for(world, rate > 240 ? 0.05 : 1, rate);
    } else {
        arc_trace trace;
        arc_leg legs[MOST_MARKS];
        uint32_t count = 0;
        assert_ok(arc_trace_init(&trace, sizeof trace));
        trace.velocity = velocity;
        trace.time = 1;
        assert_ok(arc_world_trace(world, number, &trace, legs, MOST_MARKS, &count));
        traced.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            traced.items[traced.count] = event_of_leg(&legs[i]);
            traced.count += legs[i].collider && legs[i].end != ARC_LEG_BEND;
        }
    }
    arc_world_destroy(world);
    return log;
}

static arc_kind rifle_round(void) { return kind_that(ARC_RESPONSE_PENETRATE, 0); }

static const event_log *shoot_wall(uint32_t variant, float thickness, arc_material material,
                                   double degrees) {
    const wall_type type = (wall_type)(variant / RATES);
    arc_world *world = new_world(dimensions_of(type));
    add_wall(world, wall_of(type, 1, thickness), material);
    return shoot(world, rifle_round(), degrees, rates[variant % RATES]);
}

static void assert_exit(const arc_event *event, double thickness, double speed) {
    assert_true(event->type == ARC_EVENT_EXITED && !event->ended);
    assert_near(event->thickness, thickness, 1e-5);
    assert_near(length_of(event->velocity), speed, 5e-3);
    assert_vec3_near(event->normal, 1, 0, 0, 1e-6);
}

TEST(a_shot_leaves_a_wall_at_the_worked_speed) {
    const double cases[][4] = {
        {0, 0, 0.2, 663.3250}, {0, 60, 0.4, 489.8979}, {2, 0, 0.2, 513.9697}};
    for (uint32_t variant = 0; variant < RATES * WALL_TYPES * 3; variant++) {
        const double *given = cases[variant % 3];
        const event_log *log =
            shoot_wall(variant / 3, 0.2f, material_of(1e6f, (float)given[0]), given[1]);
        assert_int_equal(log->count, 2);
        assert_true(log->items[0].type == ARC_EVENT_HIT && !log->items[0].ended);
        assert_near(log->items[0].position.x, 1, CONTACT_GAP);
        assert_near(log->items[1].position.x, 1.2, 1e-5);
        assert_exit(&log->items[1], given[2], given[3]);
        if (given[0] == 0) { // it slows evenly
            assert_near(log->items[1].time - log->items[0].time, (800 - given[3]) / 5e5,
                        2 * CONTACT_GAP / 800);
        }
    }
}

TEST(it_lodges_at_the_worked_depth) {
    for (uint32_t variant = 0; variant < RATES * WALL_TYPES * 2; variant++) {
        const double depth = variant % 2 ? 0.412088 : 0.64;
        const event_log *log =
            shoot_wall(variant / 2, 2, material_of(1e6f, variant % 2 ? 2.0f : 0), 0);
        assert_int_equal(log->count, 2);
        assert_true(log->items[1].type == ARC_EVENT_LODGED && log->items[1].ended);
        assert_near(log->items[1].thickness, depth, 1e-5);
        assert_vec3_near(log->items[1].position, 1 + depth, 0, 0, 1e-5);
    }
}

TEST(it_ricochets_only_within_the_angle) {
    arc_material steel = material_of(1e5f, 0);
    steel.ricochet_angle = (float)(20 * DEGREE);
    steel.restitution = 0.5f;
    for (uint32_t variant = 0; variant < WALL_TYPES * RATES; variant++) {
        const event_log *log = shoot_wall(variant, 0.2f, steel, 71);
        assert_true(log->count == 1 && log->items[0].type == ARC_EVENT_BOUNCE);
        assert_vec3_near(log->items[0].position, 1, tan(71 * DEGREE), 0,
                         CONTACT_GAP / cos(71 * DEGREE));
        log = shoot_wall(variant, 0.2f, steel, 69);
        assert_int_equal(log->count, 2);
        const double thickness = 0.2 / cos(69 * DEGREE);
        assert_exit(&log->items[1], thickness, sqrt(64e4 - 1e5 * thickness));
    }
}

TEST(three_walls_in_one_mesh_are_three_walls) {
    for (uint32_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(3);
        figure walls = empty_figure(ARC_GEOMETRY_SOLID_MESH);
        for (int i = 1; i <= 3; i++) {
            add_block(&walls, V((float)i, -8, -8), V((float)i + 0.125f, 8, 8));
        }
        add_wall(world, walls, material_of(1e6f, 0));
        const event_log *log = shoot(world, rifle_round(), 0, rates[r]);
        assert_int_equal(log->count, 6);
        for (size_t i = 0; i < 3; i++) {
            assert_near(log->items[2 * i].position.x, 1.0 + (double)i, CONTACT_GAP);
            assert_exit(&log->items[2 * i + 1], 0.125, sqrt(64e4 - 125e3 * (double)(i + 1)));
        }
    }
}

TEST(one_wall_of_2_m_is_two_of_1_m_for_a_point_or_a_ball) {
    const double speed = sqrt((64e4 + 2e5) * exp(-0.25) - 2e5);
    for (uint32_t variant = 0; variant < RATES * WALL_TYPES * 4; variant++) {
        const wall_type type = (wall_type)(variant / 4 / RATES);
        const int walls = variant & 1 ? 2 : 1;
        arc_world *world = new_world(dimensions_of(type));
        for (int i = 1; i <= walls; i++) {
            add_wall(world, wall_of(type, (float)i, 2 / (float)walls), material_of(5e4f, 0.25f));
        }
        arc_kind kind = kind_that(ARC_RESPONSE_PENETRATE, variant & 2 ? 0.05f : 0);
        kind.power = 2;
        const event_log *log = shoot(world, kind, 0, rates[variant / 4 % RATES]);
        assert_int_equal(log->count, 2 * walls);
        assert_exit(&log->items[log->count - 1], 2.0 / walls, speed);
    }
}

TEST(an_open_surface_has_its_materials_thickness) {
    arc_material sheet = material_of(1e6f, 0);
    sheet.thickness = 0.2f;
    for (uint32_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        add_wall(world, figure_of_points(ARC_GEOMETRY_CHAIN, (arc_vec3[]){V2(1, -8), V2(1, 8)}, 2),
                 sheet);
        const event_log *log = shoot(world, rifle_round(), 60, rates[r]);
        assert_int_equal(log->count, 2);
        assert_exit(&log->items[1], 0.4, 489.8979);
    }
}

TEST(each_tile_can_have_its_own_material) {
    for (uint32_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        figure wall = tile_map(3, 0.125f, "###");
        wall.collider.position = V2(1, -0.0625f);
        wall.geometry.material_count = 3;
        wall.materials[1] = (uint8_t)add_material(arc_world_scene(world), material_of(2e6f, 0));
        const arc_id id = add_wall(world, wall, material_of(1e6f, 0));
        assert_int_equal(arc_scene_material_at(arc_world_scene(world), id, 0), 2);
        assert_int_equal(arc_scene_material_at(arc_world_scene(world), id, 1), 1);
        const event_log *log = shoot(world, rifle_round(), 0, rates[r]);
        assert_int_equal(log->count, 2);
        assert_exit(&log->items[1], 0.375, sqrt(64e4 - 50e4));
    }
}

TEST(no_material_no_power_or_no_pierces_left_is_a_stop) {
    for (uint32_t variant = 0; variant < 4 * RATES; variant++) {
        arc_world *world = new_world(3);
        figure wall = wall_of(BOX, 1, 0.01f);
        arc_kind kind = rifle_round();
        const float strength = variant % 4 == 1 ? ARC_IMPENETRABLE : 1;
        const uint32_t material = add_material(arc_world_scene(world), material_of(strength, 0));
        wall.collider.material = variant % 4 ? material : 0;
        kind.power = variant % 4 == 2 ? 0 : 1;
        kind.max_pierces = variant % 4 == 3 ? 0 : 1;
        add_figure(arc_world_scene(world), &wall);
        const event_log *log = shoot(world, kind, 0, rates[variant / 4]);
        assert_true(log->count == 1 && log->items[0].type == ARC_EVENT_HIT && log->items[0].ended);
    }
}

TEST(speeds_are_relative_to_the_wall) {
    arc_world *world = new_world(3);
    const figure wall = wall_of(BOX, 1, 0.2f);
    const arc_id id = add_wall(world, wall, material_of(1e6f, 0));
    fire(world, add_kind(world, rifle_round(), V2(0, 0), 0), V2(0, 0), V2(700, 0));
    move_to(world, id, plus_scaled(wall.collider.position, V2(-100, 0), 0.02));
    const arc_events events = step(world, 0.02);
    assert_int_equal(events.count, 2);
    assert_exit(&events.items[1], 0.2, 563.3250);
    arc_world_destroy(world);
}

TEST(a_snapshot_taken_inside_a_wall_goes_on_in_a_new_world) {
    arc_world *worlds[] = {new_world(3), new_world(3)};
    add_wall(worlds[0], wall_of(CYLINDER, 1, 0.2f), material_of(1e6f, 2));
    const arc_id id =
        fire(worlds[0], add_kind(worlds[0], rifle_round(), V2(0, 0), 0), V2(0, 0), V2(800, 0));
    assert_int_equal(step(worlds[0], 1.1 / 800).count, 1);
    uint8_t bytes[2048];
    uint32_t size = 0;
    assert_ok(arc_world_save(worlds[0], bytes, sizeof bytes, &size));
    assert_ok(arc_world_restore(worlds[1], bytes, size));
    for (int i = 0; i < 2; i++) {
        const arc_events events = step(worlds[i], 0.01);
        assert_int_equal(events.count, 1);
        assert_exit(&events.items[0], 0.2, 513.9697);
        assert_int_equal(read_one(worlds[i], id).pierces, 1);
    }
    assert_int_equal(hash_what_shows(worlds[0], 1, 0), hash_what_shows(worlds[1], 1, 0));
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
}

// Returns the angle by which a shot at that height leaves a rough wall, in a world or a trace.
static double turn_of_shot(uint32_t seed, double degrees, double rate) {
    arc_material rough = material_of(1e5f, 0);
    rough.scatter = 0.1f;
    rough.seed = seed;
    arc_world *world = new_world(2);
    add_wall(world, wall_of(FLAT_BOX, 1, 0.2f), rough);
    const event_log *log = shoot(world, rifle_round(), degrees, rate);
    assert_true(log->count == 2 && log->items[1].type == ARC_EVENT_EXITED);
    return atan2((double)log->items[1].velocity.y, (double)log->items[1].velocity.x) -
           degrees * DEGREE;
}

TEST(scatter_is_bounded_and_seeded_and_the_same_at_any_rate_and_in_a_trace) {
    double least = 0;
    double most = 0;
    for (uint32_t trial = 0; trial < 40; trial++) {
        const double turn = turn_of_shot(trial % 4, trial, 0);
        assert_near(turn, 0, 0.1);
        assert_near(turn_of_shot(trial % 4, trial, 24), turn, 1e-3);
        assert_near(turn_of_shot(trial % 4, trial, 240), turn, 1e-3);
        assert_true(turn_of_shot(trial % 4 + 4, trial, 0) != turn);
        least = fmin(least, turn);
        most = fmax(most, turn);
    }
    assert_true(least < -0.05 && most > 0.05);
}

// A level of one collider, with two walls across the x axis.
static figure level_of(uint32_t sort) {
    figure f = tile_map(8, 1, ".#.#....");
    if (sort > 0) {
        f = block_between(sort == 1 ? ARC_GEOMETRY_SOLID_MESH : ARC_GEOMETRY_MESH, V(1, 0, -8),
                          V(2, 8, 8));
        add_block(&f, V(3, 0, -8), V(4, 9, 8));
    }
    f.collider.position.y = -0.5f;
    return f;
}

static const event_log *shoot_copies(figure wall, uint32_t copies, arc_kind kind, double rate) {
    const bool is_flat =
        wall.collider.shape == ARC_SHAPE_GEOMETRY && wall.geometry.type == ARC_GEOMETRY_TILES;
    arc_world *world = new_world(is_flat ? 2 : 3);
    arc_material wood = material_of(2e4f, 0);
    wood.thickness = 0.5f;
    wall.collider.material = add_material(arc_world_scene(world), wood);
    wall.collider.group = copies > 1 || !wall.collider.scenery;
    for (wall.collider.layer = 0; wall.collider.layer < copies; wall.collider.layer++) {
        add_figure(arc_world_scene(world), &wall);
    }
    return shoot(world, kind, 1, rate);
}

static uint32_t assert_copies_are_one(figure wall, arc_kind kind, double rate) {
    static event_log one;
    one = *shoot_copies(wall, 1, kind, rate);
    const event_log *three = shoot_copies(wall, 3, kind, rate);
    assert_int_equal(three->count, one.count);
    for (uint32_t i = 0; i < one.count; i++) {
        assert_int_equal(three->items[i].type, one.items[i].type);
        assert_int_equal(three->items[i].ended, one.items[i].ended);
        assert_near(three->items[i].position.x, one.items[i].position.x, 4 * CONTACT_GAP);
        assert_near(three->items[i].velocity.x, one.items[i].velocity.x, 0.02);
    }
    return one.count;
}

TEST(copies_of_a_body_on_three_layers_slow_a_shot_once) {
    for (uint32_t variant = 0; variant < 2 * RATES; variant++) {
        const figure wall = wall_of(variant / RATES ? BOX : SOLID_MESH, 1, 1);
        assert_int_equal(assert_copies_are_one(wall, rifle_round(), rates[variant % RATES]), 2);
    }
}

TEST(copies_of_a_level_are_met_as_the_level_alone_is) {
    const arc_response responses[] = {ARC_RESPONSE_PENETRATE, ARC_RESPONSE_PIERCE,
                                      ARC_RESPONSE_SENSE};
    for (uint32_t variant = 0; variant < 3 * 3 * 2 * 2 * 2; variant++) {
        figure level = level_of(variant % 3);
        level.collider.scenery = 1;
        arc_kind kind = kind_that(responses[variant / 3 % 3], variant / 9 % 2 ? 0.05f : 0);
        kind.repeat = (arc_repeat)(variant / 18 % 2);
        kind.max_pierces = variant / 36 ? 1 : ARC_UNLIMITED;
        const bool penetrates = variant / 3 % 3 == 0;
        const uint32_t least = penetrates || kind.repeat == ARC_ONCE_PER_ENTRY ? 2 : 1;
        for (uint32_t r = penetrates ? 0 : 1; r < RATES; r++) {
            assert_true(assert_copies_are_one(level, kind, rates[r]) >= least);
        }
    }
}

// The gap is half again as wide as the shot, so it is clear of both walls for one radius.
TEST(a_narrow_gap_after_a_thick_wall_of_the_same_collider_is_a_new_entry) {
    for (uint32_t variant = 0; variant < (RATES - 1) * 2 * 12; variant++) {
        const uint32_t tiles = 1 + variant / 2 % 12;
        char picture[] = "##############";
        picture[tiles] = '.';
        figure level = tile_map(14, 1, picture);
        if (variant % 2) {
            level = block_between(ARC_GEOMETRY_SOLID_MESH, V(0, 0, -8), V((float)tiles, 1, 8));
            add_block(&level, V((float)tiles + 1, 0, -8), V(14, 1, 8));
        }
        level.collider.position = V2(1.3f, -0.5f);
        arc_world *world = new_world(2 + variant % 2);
        add_figure(arc_world_scene(world), &level);
        const event_log *log =
            shoot(world, kind_that(ARC_RESPONSE_PIERCE, 1.0f / 3), 0, rates[1 + variant / 24]);
        assert_int_equal(log->count, 2);
        assert_near(log->items[1].position.x, 2.3 + tiles - 1.0 / 3, 2 * CONTACT_GAP);
    }
}

TEST(restored_scenery_in_one_group_is_hit_wall_by_wall_and_grazed_apart) {
    for (uint32_t r = 1; r < RATES; r++) {
        arc_world *world = new_world(3);
        for (uint32_t i = 0; i < 8; i++) {
            figure wall = wall_of(BOX, i < 4 ? 1 : 1.5f, 1);
            wall.collider.group = wall.collider.scenery = 1;
            wall.collider.layer = i % 4;
            add_figure(arc_world_scene(world), &wall);
        }
        uint8_t bytes[4096];
        uint32_t size = 0;
        assert_ok(arc_world_save(world, bytes, sizeof bytes, &size));
        arc_world_destroy(world);
        world = new_world(3);
        assert_ok(arc_world_restore(world, bytes, size));
        arc_kind kind = kind_that(ARC_RESPONSE_PIERCE, 0);
        kind.responses[0] = kind.responses[2] = ARC_RESPONSE_SENSE;
        const event_log *log = shoot(world, kind, 0, rates[r]);
        assert_int_equal(log->count, 4);
        for (uint32_t i = 0; i < 4; i++) {
            assert_int_equal(log->items[i].type == ARC_EVENT_HIT, i % 2);
            assert_near(log->items[i].position.x, i < 2 ? 1 : 1.5, CONTACT_GAP);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_leaves_a_wall_at_the_worked_speed),
        cmocka_unit_test(it_lodges_at_the_worked_depth),
        cmocka_unit_test(it_ricochets_only_within_the_angle),
        cmocka_unit_test(three_walls_in_one_mesh_are_three_walls),
        cmocka_unit_test(one_wall_of_2_m_is_two_of_1_m_for_a_point_or_a_ball),
        cmocka_unit_test(an_open_surface_has_its_materials_thickness),
        cmocka_unit_test(each_tile_can_have_its_own_material),
        cmocka_unit_test(no_material_no_power_or_no_pierces_left_is_a_stop),
        cmocka_unit_test(speeds_are_relative_to_the_wall),
        cmocka_unit_test(a_snapshot_taken_inside_a_wall_goes_on_in_a_new_world),
        cmocka_unit_test(scatter_is_bounded_and_seeded_and_the_same_at_any_rate_and_in_a_trace),
        cmocka_unit_test(copies_of_a_body_on_three_layers_slow_a_shot_once),
        cmocka_unit_test(copies_of_a_level_are_met_as_the_level_alone_is),
        cmocka_unit_test(a_narrow_gap_after_a_thick_wall_of_the_same_collider_is_a_new_entry),
        cmocka_unit_test(restored_scenery_in_one_group_is_hit_wall_by_wall_and_grazed_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
