// Groups, materials and solids: shots that go through walls, glance off them and lodge.
#include "targets/scenario.h"

#define WALLS 36u
#define MOST_LEGS 64u

static void add_materials(scenario *run, arc_scene *scene) {
    for (uint32_t i = 0; i < 3; i++) {
        arc_material material;
        uint32_t number = 0;
        EXPECT_OK(run, arc_material_init(&material, sizeof material));
        EXPECT_OK(run, arc_scene_add_material(scene, &material, &number));
        material.restitution = pick_thousandths(run, 300, 1000);
        material.friction = pick_thousandths(run, 0, 2000);
        material.ricochet_angle = pick_thousandths(run, 400, 900);
        material.strength = pick_thousandths(run, 0, 900000);
        material.density = i ? pick_thousandths(run, 0, 1000) : 0;
        material.thickness = 0.2f;
        EXPECT_OK(run, arc_scene_set_material(scene, number, &material));
        EXPECT_OK(run, arc_scene_read_material(scene, number, &material));
        RECORD(run, material);
    }
}

// A tetrahedron, as a mesh, a hull or a solid mesh.
static arc_id add_rock(scenario *run, arc_scene *scene, uint32_t choice) {
    static const arc_vec3 points[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1.5f}};
    static const uint32_t indices[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    static const uint8_t materials[] = {0, 1, 2, 3};
    arc_geometry rock;
    arc_id name = 0;
    EXPECT_OK(run, arc_geometry_init(&rock, sizeof rock));
    rock.type = ARC_GEOMETRY_MESH + (arc_geometry_type)choice;
    rock.points = points;
    rock.indices = indices;
    rock.point_count = rock.triangle_count = 4;
    rock.materials = materials;
    rock.material_count = rock.type == ARC_GEOMETRY_HULL ? 0 : 4;
    EXPECT_OK(run, arc_scene_add_geometry(scene, &rock, &name));
    return name;
}

static void add_walls(scenario *run, arc_scene *scene, arc_id *ids) {
    static const arc_shape shapes[] = {ARC_SHAPE_GEOMETRY, ARC_SHAPE_GEOMETRY, ARC_SHAPE_GEOMETRY,
                                       ARC_SHAPE_CYLINDER, ARC_SHAPE_BOX,      ARC_SHAPE_CAPSULE};
    for (uint32_t i = 0; i < WALLS; i++) {
        arc_collider wall;
        EXPECT_OK(run, arc_collider_init(&wall, sizeof wall));
        wall.shape = shapes[i % 6];
        wall.geometry = i % 6 < 3 ? add_rock(run, scene, i % 6) : 0;
        wall.position = pick_vector(run, 4);
        wall.rotation.x = pick_thousandths(run, -1000, 1000);
        wall.layer = pick_below(run, 3);
        wall.group = pick_below(run, 5);
        wall.material = pick_below(run, 4);
        wall.one_way = i % 7 == 0;
        wall.scenery = wall.group == 4;
        EXPECT_OK(run, arc_scene_add(scene, &wall, 1, &ids[i]));
        if (wall.group > 2) {
            wall.layer = (wall.layer + 1) % 3;
            EXPECT_OK(run, arc_scene_add(scene, &wall, 1, NULL));
        }
    }
}

static void ask_about_walls(scenario *run, arc_world *world) {
    const arc_scene *scene = arc_world_scene(world);
    arc_trace trace;
    arc_leg legs[MOST_LEGS] = {0};
    uint32_t count = 0;
    EXPECT_OK(run, arc_trace_init(&trace, sizeof trace));
    trace.velocity = pick_vector(run, 40);
    trace.time = 0.5;
    trace.ignore = 2;
    EXPECT_OK(run, arc_world_trace(world, 0, &trace, legs, MOST_LEGS, &count));
    RECORD(run, legs);

    arc_splash splash;
    arc_neighbour reached[WALLS] = {0};
    EXPECT_OK(run, arc_splash_init(&splash, sizeof splash));
    splash.centre = pick_vector(run, 4);
    splash.radius = 4;
    splash.blocking_layers = 1;
    EXPECT_OK(run, arc_scene_splash(scene, &splash, reached, WALLS, &count));
    RECORD(run, reached);

    const arc_segment ray = {.from = splash.centre, .layers = ARC_ALL_LAYERS};
    arc_hit hit = {0};
    EXPECT_OK(run, arc_scene_cast_ignoring(scene, 1, &ray, 1, &hit));
    count = arc_scene_material_at(scene, hit.collider, hit.part);
    RECORD(run, hit);
    RECORD(run, count);
}

static void add_round(scenario *run, arc_world *world) {
    arc_kind kind;
    uint32_t number = 0;
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    kind.responses[0] = kind.responses[1] = ARC_RESPONSE_PENETRATE;
    kind.responses[2] = ARC_RESPONSE_PIERCE;
    kind.radius = 0.02f;
    kind.friction = 0.2f;
    kind.power = 1.5f;
    kind.max_pierces = 5;
    kind.max_bounces = 4;
    kind.ignoring = ARC_IGNORE_UNTIL_CLEAR;
    EXPECT_OK(run, arc_world_add_kind(world, &kind, &number));
}

void play_walls(scenario *run) {
    arc_world_options options;
    arc_world *world = NULL;
    arc_id walls[WALLS] = {0};
    EXPECT_OK(run, arc_world_options_init(&options, sizeof options));
    options.isa = run->isa;
    options.allocator = &run->allocator;
    EXPECT_OK(run, arc_world_create(&options, &world));
    add_materials(run, arc_world_scene(world));
    add_walls(run, arc_world_scene(world), walls);
    add_round(run, world);

    arc_settings settings;
    uint32_t seen = 0;
    EXPECT_OK(run, arc_settings_init(&settings, sizeof settings));
    for (uint32_t round = 0; round < 20; round++) {
        for (uint32_t i = 0; i < 12; i++) {
            arc_launch launch = {.position = pick_vector(run, 4)};
            launch.velocity = pick_vector(run, 30);
            settings.ignore = i % 3;
            EXPECT_OK(run, arc_world_spawn(world, 0, &launch, 1, &settings, NULL));
        }
        const arc_move move = {.collider = walls[round], .position = pick_vector(run, 4)};
        arc_events events = {0};
        uint64_t hash = 0;
        EXPECT_OK(run, arc_scene_move(arc_world_scene(world), &move, 1));
        EXPECT_OK(run, arc_world_step(world, 0.03));
        EXPECT_OK(run, arc_world_events(world, &events));
        EXPECT_OK(run, arc_world_hash(world, &hash));
        RECORD(run, hash);
        for (uint32_t i = 0; i < events.count; i++) {
            RECORD(run, events.items[i]);
            seen |= 1u << events.items[i].type;
        }
        ask_about_walls(run, world);
    }
    EXPECT(run, seen >> ARC_EVENT_BOUNCE & seen >> ARC_EVENT_EXITED & seen >> ARC_EVENT_LODGED & 1);
    arc_world_destroy(world);
}
