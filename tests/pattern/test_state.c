// Emitters and scripts in snapshots and in the state hash.
#include <stdlib.h>

#include "pattern/patterns.h"
#include "world/world.h"

#define SNAPSHOT_ROOM (8u << 20)

static uint8_t snapshot[SNAPSHOT_ROOM];

// It has drift, nested frames, a large stack, kinds by label and a long wait.
static const char *const busy =
    "<bulletml><action label='top'><repeat><times>99</times><actionRef label='a'>"
    "<param>$rand</param><param>2</param><param>3</param><param>4</param><param>5</param>"
    "</actionRef></repeat></action>"
    "<action label='a'><repeat><times>2</times><action><fire><bullet label='b'><action>"
    "<accel><vertical>$1</vertical><term>9</term></accel>"
    "<changeDirection><direction>0</direction><term>12</term></changeDirection>"
    "<wait>3</wait><fire><bullet/></fire><wait>300</wait>"
    "</action></bullet></fire><wait>2</wait></action></repeat></action></bulletml>";

static uint32_t save(const arc_world *world) {
    uint32_t size = 0;
    assert_ok(arc_world_save(world, snapshot, SNAPSHOT_ROOM, &size));
    return size;
}

static arc_status start_both_sorts(arc_world *world, const arc_pattern *pattern, uint64_t user) {
    arc_emitter_options gun;
    arc_emitter_options_init(&gun, sizeof gun);
    gun.aim = ARC_EMITTER_LEAD;
    gun.target = V2(30, 1);
    gun.target_velocity = V2(0, 0.5f);
    gun.user = user;
    arc_pattern_options options = own_coordinates();
    options.kinds = (uint32_t[]){1};
    options.kind_count = info_of(pattern).bullet_labels > 0;
    options.user = user;
    const arc_status status = arc_world_start_emitter(world, &gun, NULL);
    return status == ARC_OK ? arc_world_start_pattern(world, pattern, &options, NULL) : status;
}

static arc_world *busy_world(const arc_pattern *pattern, uint64_t user) {
    arc_world *world = weightless_world(world_options(2), 2);
    assert_ok(start_both_sorts(world, pattern, user));
    return world;
}

// The copy runs on another kernel, and is restored at moments between ticks and on them.
TEST(a_restored_world_goes_on_with_the_same_bits) {
    uint32_t bullets = 0;
    EACH_CASE (seed, share_of(30, 600)) {
        const document text = random_pattern(seed);
        arc_pattern *pattern = load_text(seed ? text.bytes : busy);
        arc_world_options options = world_options(2 + seed % 2);
        arc_world *world = weightless_world(options, 2);
        options.isa = ARC_ISA_SCALAR;
        arc_world *copy = weightless_world(options, 0);
        arc_kind bouncing = kind_that(ARC_RESPONSE_BOUNCE, 1);
        assert_ok(arc_world_set_kind(world, 1, &bouncing));
        add_to_world(world, sphere_at(V2(0, 30), 15));
        assert_ok(start_both_sorts(world, pattern, 5));
        assert_ok(arc_world_add_pattern(copy, pattern));
        for (int round = 0; round < 6; round++) {
            assert_ok(arc_world_restore(copy, snapshot, save(world)));
            assert_true(state_hash(copy) == state_hash(world));
            for (int i = 0; i < 20; i++) {
                step(world, 1.0 / 144);
                step(copy, 1.0 / 144);
                assert_true(hash_what_shows(copy, 2, 0) == hash_what_shows(world, 2, 0));
            }
            assert_true(state_hash(copy) == state_hash(world));
            step(copy, 0.3); // so that the next restore is a rollback
        }
        bullets += arc_world_count(world, ARC_ALL_KINDS);
        arc_world_destroy(world);
        arc_world_destroy(copy);
        arc_pattern_destroy(pattern);
        free(text.bytes);
    }
    assert_coverage(bullets > 1000);
}

TEST(a_new_world_needs_only_the_patterns_that_are_running) {
    arc_pattern *pattern = load_text(busy);
    arc_world *world = busy_world(pattern, 0);
    arc_world *fresh = new_world(2);
    const uint64_t empty = state_hash(fresh);
    assert_status(arc_world_restore(fresh, snapshot, save(world)), ARC_MISSING_DATA);
    assert_true(state_hash(fresh) == empty);
    arc_world_destroy(fresh);

    fresh = new_world(2);
    const arc_id show = (arc_id)2 * ARC_MAX_EMITTERS + 1;
    assert_ok(arc_world_stop_emitter(world, show, ARC_STOP_SCRIPTS));
    assert_ok(arc_world_restore(fresh, snapshot, save(world)));
    step(fresh, 1);
    expect_bullets(fresh, 0, 10);
    arc_world_destroy(fresh);
    arc_world_destroy(world);
    arc_pattern_destroy(pattern);
}

TEST(the_hash_covers_emitters_but_not_user_data_or_added_patterns) {
    arc_pattern *pattern = load_text(busy);
    arc_world *plain = weightless_world(world_options(2), 2);
    arc_world *other = weightless_world(world_options(2), 2);
    assert_ok(arc_world_add_pattern(other, pattern));
    step(plain, 1);
    step(other, 1);
    const uint64_t before = state_hash(plain);
    const uint32_t size = save(plain);
    assert_true(state_hash(other) == before);
    assert_ok(start_both_sorts(plain, pattern, 1));
    assert_ok(start_both_sorts(other, pattern, 2));
    assert_true(state_hash(plain) != before && state_hash(plain) == state_hash(other));

    assert_ok(arc_world_restore(other, snapshot, size));
    assert_true(state_hash(other) == before);
    step(other, 1);
    expect_bullets(other, 0, 0);
    arc_world_destroy(plain);
    arc_world_destroy(other);
    arc_pattern_destroy(pattern);
}

// This goes behind the checksum, to the section itself.
TEST(a_damaged_section_is_refused_or_taken_whole_and_runs_soundly) {
    static const uint64_t damage[] = {1,          1u << 16,   1ull << 32, 1ull << 52,
                                      1ull << 62, 1ull << 63, UINT64_MAX};
    static uint8_t section[1 << 16];
    static uint8_t saved_again[sizeof section];
    arc_pattern *pattern = load_text(busy);
    arc_world *world = busy_world(pattern, 0);
    step(world, 4.5 / 60);
    const uint32_t size = save(world);
    const uint64_t hash = state_hash(world);
    assert_ok(arc_world_restore(world, snapshot, size));
    arc_writer writer = {.bytes = section};
    world->hooks->save(world->attachment, &writer);
    const arc_reader reader = {.bytes = section, .left = writer.size};
    uint32_t outcomes[2] = {0};
    for (uint64_t trial = 0; trial < writer.size / 8 * 7; trial++) {
        uint8_t *word = section + trial / 7 * 8;
        arc_store_64(word, arc_load_64(word) ^ damage[trial % 7]);
        const bool taken = world->hooks->check(world->attachment, reader, 2) == ARC_OK;
        assert_true(state_hash(world) == hash);
        outcomes[taken]++;
        if (taken) {
            world->hooks->restore(world->attachment, reader);
            arc_writer again = {.bytes = saved_again};
            world->hooks->save(world->attachment, &again);
            assert_int_equal(again.size, writer.size);
            assert_memory_equal(saved_again, section, writer.size);
            step(world, 0.2);
            uint32_t count = 0;
            for (uint32_t kind = 0; kind < 2; kind++) {
                const arc_projectile *bullets = bullets_of(world, kind, &count);
                while (count-- > 0) {
                    assert_true(isfinite(length_of(bullets[count].position) +
                                         length_of(bullets[count].velocity)));
                }
            }
            assert_ok(arc_world_restore(world, snapshot, size));
        }
        arc_store_64(word, arc_load_64(word) ^ damage[trial % 7]);
    }
    assert_true(outcomes[0] > 200 && outcomes[1] > 200);
    arc_world_destroy(world);
    arc_pattern_destroy(pattern);
}

TEST(a_script_for_a_bullet_that_has_one_or_is_unborn_is_refused) {
    static uint8_t section[1 << 16];
    arc_pattern *pattern = load_text(busy);
    arc_world *world = busy_world(pattern, 0);
    step(world, 4.5 / 60);
    assert_ok(arc_world_restore(world, snapshot, save(world)));
    arc_writer writer = {.bytes = section};
    world->hooks->save(world->attachment, &writer);
    const arc_reader reader = {.bytes = section, .left = writer.size};
    uint32_t count = 0;
    const arc_projectile *scripted = bullets_of(world, 1, &count);
    assert_true(count >= 2);
    size_t at = 0;
    while (at < writer.size && arc_load_64(section + at) != scripted[0].id) {
        at += 8;
    }
    assert_ok(world->hooks->check(world->attachment, reader, 2));
    arc_store_64(section + at, scripted[1].id);
    assert_status(world->hooks->check(world->attachment, reader, 2), ARC_CORRUPT);
    arc_store_64(section + at, scripted[count - 1].id + 1);
    assert_status(world->hooks->check(world->attachment, reader, 2), ARC_CORRUPT);
    arc_world_destroy(world);
    arc_pattern_destroy(pattern);
}

TEST(a_refused_allocation_is_reported_and_leaks_nothing) {
    arc_pattern *pattern = load_text(busy);
    arc_world *source = busy_world(pattern, 0);
    step(source, 2);
    const uint32_t size = save(source);
    for (uint32_t extra = 1, refused = 1; refused; extra++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        arc_world_options options = world_options(2);
        options.allocator = &counter.allocator;
        arc_world *world = weightless_world(options, 2);
        counter.refuse_at = counter.requests + extra;
        const arc_status started = start_both_sorts(world, pattern, 0);
        assert_true(started == ARC_OK || started == ARC_OUT_OF_MEMORY);
        const arc_status stepped = arc_world_step(world, 0.5);
        assert_true(stepped == ARC_OK || stepped == ARC_EVENTS_DROPPED);
        const uint64_t hash = state_hash(world);
        arc_status status = arc_world_add_pattern(world, pattern);
        status = status == ARC_OK ? arc_world_restore(world, snapshot, size) : status;
        assert_true(status == ARC_OK || status == ARC_OUT_OF_MEMORY);
        assert_true(state_hash(world) == (status == ARC_OK ? state_hash(source) : hash));
        refused = counter.requests >= counter.refuse_at;
        arc_world_destroy(world);
        assert_int_equal(counter.bytes_held, 0);
    }
    arc_world_destroy(source);
    arc_pattern_destroy(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_goes_on_with_the_same_bits),
        cmocka_unit_test(a_new_world_needs_only_the_patterns_that_are_running),
        cmocka_unit_test(the_hash_covers_emitters_but_not_user_data_or_added_patterns),
        cmocka_unit_test(a_damaged_section_is_refused_or_taken_whole_and_runs_soundly),
        cmocka_unit_test(a_script_for_a_bullet_that_has_one_or_is_unborn_is_refused),
        cmocka_unit_test(a_refused_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
