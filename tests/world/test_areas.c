// Finding and clearing by area, singly and in batches, against a test of every projectile.
#include "support/worlds.h"

#define CROWD 3000u
#define AREAS 120u    // enough for a grid
#define FEW_AREAS 30u // enough to quantize the positions

typedef struct crowd {
    arc_world *world;
    uint32_t dimensions, count, areas;
    arc_id ids[2 * CROWD]; // ascending
    float radii[2 * CROWD];
} crowd;

// Most are in a clump, a few are far away, and some have a radius of their own.
static void add_to_crowd(crowd *c, uint64_t *seed, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, c->count++) {
        const arc_vec3 position = random_in_box(seed, i % 97 ? 50 : 1e5);
        const arc_vec3 velocity = random_direction(seed, c->dimensions, 30);
        arc_settings settings = plain_settings();
        settings.own = i % 5 ? 0 : ARC_OWN_RADIUS;
        settings.radius = c->radii[c->count] = i % 5 ? 0.25f : (float)random_between(seed, 0, 3);
        c->ids[c->count] = fire_with(c->world, 0, position, velocity, settings);
    }
}

static uint32_t find_slowly(const crowd *c, const arc_area *area, arc_id *ids) {
    const double half[3] = {area->half_extents.x, area->half_extents.y, area->half_extents.z};
    uint32_t count = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        arc_projectile p;
        if (arc_world_read(c->world, &c->ids[i], 1, &p) != ARC_OK) {
            continue;
        }
        const double offset[3] = {(double)p.position.x - (double)area->centre.x,
                                  (double)p.position.y - (double)area->centre.y,
                                  (double)p.position.z - (double)area->centre.z};
        if (distance_to_box(half, c->dimensions, offset) <=
            (double)area->radius + (double)c->radii[i]) {
            ids[count++] = p.id;
        }
    }
    return count;
}

static uint32_t check_areas(const crowd *c, uint64_t *seed, bool clears) {
    static arc_id found[AREAS * CROWD];
    static arc_id expected[2 * CROWD];
    arc_area area;
    arc_vec3 centres[AREAS];
    float radii[AREAS];
    uint32_t counts[AREAS];
    assert_ok(arc_area_init(&area, sizeof area));
    area.half_extents = V(1, 0, 2);
    for (uint32_t i = 0; i < c->areas; i++) {
        centres[i] = random_in_box(seed, 55);
        radii[i] = (float)(i == 7 && !clears ? 60 : random_magnitude(seed, 0.01, 4));
    }
    assert_ok(arc_world_find_batch(c->world, &area, centres, radii, c->areas, found, AREAS * CROWD,
                                   counts));
    uint32_t total = 0;
    for (uint32_t i = 0; i < c->areas; total += counts[i++]) {
        area.centre = centres[i];
        area.radius = radii[i];
        assert_int_equal(counts[i], find_slowly(c, &area, expected));
        assert_memory_equal(found + total, expected, counts[i] * sizeof(arc_id));
    }
    if (clears) {
        uint32_t left = arc_world_count(c->world, 0);
        assert_ok(arc_world_clear_batch(c->world, &area, centres, radii, c->areas, counts));
        for (uint32_t i = 0; i < c->areas; i++) {
            left -= counts[i];
        }
        assert_int_equal(arc_world_count(c->world, 0), left);
        for (uint32_t i = 0; i < total; i++) {
            assert_false(is_alive(c->world, found[i]));
        }
    }
    return total;
}

// Each edit comes after a batch has built the index, and before the next one uses it.
static void play(uint32_t dimensions, arc_isa isa, uint32_t areas, bool short_of_memory) {
    static crowd c;
    counting_allocator memory;
    counting_allocator_init(&memory, 0);
    arc_world_options options = world_options(dimensions);
    options.isa = isa;
    options.allocator = &memory.allocator;
    c = (crowd){.dimensions = dimensions, .areas = areas};
    assert_ok(arc_world_create(&options, &c.world));
    add_kind(c.world, kind_that(ARC_RESPONSE_STOP, 0.25f), V(0, -10, 0), 0);
    uint64_t seed = dimensions;
    add_to_crowd(&c, &seed, CROWD);

    uint32_t found = 0;
    for (uint32_t round = 0; round < 10; round++) {
        memory.refuse_at = short_of_memory ? memory.requests + 1 : 0;
        found += check_areas(&c, &seed, round % 4 == 3);
        memory.refuse_at = 0;
        for (uint32_t i = round; round % 5 < 2 && i < c.count; i += 7) {
            arc_settings settings = plain_settings();
            settings.own = ARC_OWN_RADIUS;
            settings.radius = 5;
            const arc_vec3 place = random_in_box(&seed, 50);
            if (round % 5 == 0) {
                arc_world_place(c.world, &c.ids[i], &place, 1);
            } else if (arc_world_set(c.world, &c.ids[i], 1, &settings) == ARC_OK) {
                c.radii[i] = settings.radius;
            }
        }
        if (round % 5 == 2) {
            add_to_crowd(&c, &seed, CROWD / 4);
        } else if (round % 5 == 4) {
            step(c.world, 0.1);
        }
    }
    assert_true(found > CROWD);
    arc_world_destroy(c.world);
}

TEST(a_batch_finds_and_clears_what_a_test_of_each_does) {
    play(2, ARC_ISA_BEST, AREAS, false);
    play(3, ARC_ISA_BEST, AREAS, false);
    play(3, ARC_ISA_SCALAR, AREAS, false);
}

TEST(so_does_a_batch_of_a_few) {
    for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
        for (uint32_t dimensions = 2; arc_isa_supported(isa) && dimensions <= 3; dimensions++) {
            play(dimensions, isa, FEW_AREAS, false);
        }
    }
}

// It is scanned in several runs of blocks, and its cells' numbers wrap many times.
TEST(each_of_a_long_row_is_found_by_its_place) {
    EACH_ISA (isa) {
        arc_world_options options = world_options(2);
        options.isa = isa;
        arc_world *world = NULL;
        assert_ok(arc_world_create(&options, &world));
        add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
        const arc_id first = fire(world, 0, V(0, 0, 0), V(0, 0, 0));
        for (uint32_t i = 1; i < 40000; i++) {
            fire(world, 0, V((float)i, 0, 0), V(0, 0, 0));
        }
        arc_area area;
        assert_ok(arc_area_init(&area, sizeof area));
        area.radius = 0.75f;
        for (uint32_t i = 2047; i < 40000; i += 2048) {
            arc_id ids[2];
            uint32_t count = 0;
            area.centre.x = (float)i + 0.5f;
            assert_ok(arc_world_find(world, &area, ids, 2, &count));
            assert_true(count == 2 && ids[0] == first + i && ids[1] == first + i + 1);
        }
        arc_world_destroy(world);
    }
}

TEST(it_does_so_with_no_memory_for_an_index) {
    play(2, ARC_ISA_BEST, AREAS, true);
    play(2, ARC_ISA_BEST, FEW_AREAS, true);
}

TEST(a_bad_area_in_a_batch_clears_nothing) {
    arc_world *world = new_world(2);
    fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0), V2(0, 0), V2(0, 0));
    const arc_vec3 centres[] = {{0, 0, 0}, {1, 1, 0}};
    const float radii[] = {1, -1};
    arc_area area;
    assert_ok(arc_area_init(&area, sizeof area));
    assert_status(arc_world_clear_batch(world, &area, centres, radii, 2, NULL),
                  ARC_NEGATIVE_RADIUS);
    assert_int_equal(arc_world_count(world, 0), 1);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_finds_and_clears_what_a_test_of_each_does),
        cmocka_unit_test(so_does_a_batch_of_a_few),
        cmocka_unit_test(each_of_a_long_row_is_found_by_its_place),
        cmocka_unit_test(it_does_so_with_no_memory_for_an_index),
        cmocka_unit_test(a_bad_area_in_a_batch_clears_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
