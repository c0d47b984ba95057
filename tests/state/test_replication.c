// Replicas: they fly on with the same bits, catch up, and are refused when damaged.
#include <stdlib.h>

#include "state/saves.h"
#include "support/games.h"

#define DT (1.0 / 60)
#define MOST 2048u
#define LATE 7 // steps

typedef struct id_list {
    arc_id ids[MOST];
    uint32_t count;
} id_list;

static void list_all(const arc_world *world, id_list *list) {
    arc_area everywhere;
    assert_ok(arc_area_init(&everywhere, sizeof everywhere));
    everywhere.radius = 1e8f;
    assert_ok(arc_world_find(world, &everywhere, list->ids, MOST, &list->count));
}

// Free its bytes.
static save replicas_of(const arc_world *world, const arc_id *ids, uint32_t count) {
    save packet = {NULL, 0};
    assert_status(arc_world_write_replicas(world, ids, count, NULL, 0, &packet.size),
                  ARC_BUFFER_TOO_SMALL);
    packet.bytes = calloc((size_t)packet.size + 8, 1);
    assert_ok(arc_world_write_replicas(world, ids, count, packet.bytes, packet.size, &packet.size));
    return packet;
}

static arc_status apply(arc_world *world, save packet, arc_replica_mode mode, id_list *list) {
    return arc_world_apply_replicas(world, packet.bytes, packet.size, mode, list->ids, MOST,
                                    &list->count);
}

static void send_all(const arc_world *from, arc_world *to, id_list *arrived) {
    list_all(from, arrived);
    const save packet = replicas_of(from, arrived->ids, arrived->count);
    assert_ok(apply(to, packet, ARC_REPLICAS_REPLACE, arrived));
    free(packet.bytes);
}

// But for their ids. Returns a bit for each activity that it saw.
static uint32_t assert_same_projectiles(const arc_world *server, const arc_world *client) {
    static id_list all;
    uint32_t activities = 0;
    list_all(server, &all);
    assert_int_equal(arc_world_count(client, ARC_ALL_KINDS), all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        arc_projectile original = read_one(server, all.ids[i]);
        assert_ok(arc_world_find_user(client, original.kind, original.user, &original.id));
        const arc_projectile replica = read_one(client, original.id);
        assert_memory_equal(&replica, &original, sizeof replica);
        activities |= 1u << replica.activity;
    }
    return activities;
}

// It has the same colliders and kinds, but other clocks and other ids to give.
static game join_as_client(uint64_t variant) {
    game client = start_game(variant, ARC_ISA_SCALAR);
    for (uint32_t kind = 0; kind < GAME_KINDS; kind++) {
        const arc_id id = fire(client.world, kind, V(0, 0, 0), V(0, 0, 0));
        assert_ok(arc_world_remove(client.world, &id, 1));
    }
    step(client.world, 12.345);
    return client;
}

static void fire_some(game *g, uint64_t *user) {
    for (uint32_t i = 0; i < 40; i++) {
        arc_settings settings;
        arc_launch launch = random_shot(g, &settings);
        launch.user = ++*user;
        assert_ok(arc_world_spawn(g->world, i % GAME_KINDS, &launch, 1, &settings, NULL));
    }
}

TEST(replicas_fly_on_with_the_same_bits) {
    static id_list arrived;
    uint32_t activities = 0;
    EACH_CASE (variant, share_of(4, 60)) {
        game server = start_game(variant, ARC_ISA_BEST);
        game client = join_as_client(variant);
        uint64_t user = 0;
        step(server.world, DT);
        for (uint32_t frame = 0; frame < 36; frame++) {
            if (frame % 12 < 5) {
                fire_some(&server, &user);
            }
            if (frame % 12 == 4) {
                send_all(server.world, client.world, &arrived);
            }
            client.seed = server.seed;
            edit_game(&server);
            edit_game(&client);
            const uint32_t events = step(server.world, DT).count;
            const uint32_t client_events = step(client.world, DT).count;
            if (frame % 12 >= 4) {
                assert_int_equal(client_events, events);
                activities |= assert_same_projectiles(server.world, client.world);
            }
        }
        arc_world_destroy(server.world);
        arc_world_destroy(client.world);
    }
    assert_coverage(activities == 7);
}

// Returns the number of their events, whose times are made to count up to 0.
static uint32_t step_meanwhile(arc_world *world, arc_event *log, uint32_t capacity) {
    uint32_t count = 0;
    for (int frame = -LATE; frame < 0; frame++) {
        const arc_events events = step(world, DT);
        for (uint32_t i = 0; i < events.count; i++, count++) {
            assert_true(count < capacity);
            log[count] = events.items[i];
            log[count].time += frame * DT;
        }
    }
    return count;
}

TEST(late_replicas_catch_up_to_the_same_bits_and_events) {
    static id_list arrived;
    static arc_event log[MOST];
    EACH_CASE (variant, share_of(4, 60)) {
        game server = start_game(variant, ARC_ISA_BEST);
        game client = join_as_client(variant);
        uint64_t user = 0;
        step(server.world, DT);
        for (int frame = 0; frame < 5; frame++) {
            step(server.world, DT);
            fire_some(&server, &user);
        }
        send_all(server.world, client.world, &arrived);
        const uint32_t logged = step_meanwhile(server.world, log, MOST);
        for (uint32_t i = 0; i < arrived.count / 2; i++) { // in any order
            const arc_id swapped = arrived.ids[i];
            arrived.ids[i] = arrived.ids[arrived.count - 1 - i];
            arrived.ids[arrived.count - 1 - i] = swapped;
        }
        assert_ok(arc_world_catch_up(client.world, arrived.ids, arrived.count, DT, LATE));
        assert_same_projectiles(server.world, client.world);

        arc_events events;
        assert_ok(arc_world_events(client.world, &events));
        assert_true(events.count > 0 && events.count == logged);
        for (uint32_t i = 0, at = 0; i < events.count; i++, at++) {
            const arc_event *event = &events.items[i];
            assert_true(i == 0 || event[-1].projectile <= event->projectile);
            at = i > 0 && event[-1].projectile == event->projectile ? at : 0;
            while (at < logged && log[at].projectile_user != event->projectile_user) {
                at++;
            }
            assert_true(at < logged && log[at].type == event->type);
            assert_memory_equal(&event->position, &log[at].position, sizeof(arc_vec3[4]));
            assert_near(event->time, log[at].time, 1e-12);
        }
        arc_world_destroy(server.world);
        arc_world_destroy(client.world);
    }
}

static arc_world *open_range(uint32_t dimensions, const arc_world_options *options) {
    const arc_world_options plain = world_options(dimensions);
    arc_world *world = NULL;
    assert_ok(arc_world_create(options ? options : &plain, &world));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
    return world;
}

static arc_id fire_as(arc_world *world, uint32_t kind, uint64_t user, float x) {
    arc_id id = 0;
    assert_ok(
        arc_world_spawn(world, kind, &(arc_launch){V(x, 0, 0), V(60, 0, 0), user}, 1, NULL, &id));
    return id;
}

static arc_id found(const arc_world *world, uint32_t kind, uint64_t user) {
    arc_id id = 99;
    assert_ok(arc_world_find_user(world, kind, user, &id));
    return id;
}

TEST(a_plain_projectile_takes_64_bytes_with_the_header) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_world *world = open_range(dimensions, NULL);
        const arc_id ids[] = {fire_as(world, 0, 1, 0), fire_as(world, 0, 2, 0)};
        for (uint32_t count = 0; count <= 2; count++) {
            const save packet = replicas_of(world, ids, count);
            assert_int_equal(packet.size, 16 + count * (dimensions == 3 ? 48 : 40));
            free(packet.bytes);
        }
        arc_world_destroy(world);
    }
}

TEST(a_replica_corrects_the_shot_that_was_predicted) {
    static id_list arrived;
    arc_world *server = open_range(3, NULL);
    arc_world *client = open_range(3, NULL);
    const arc_id bystander = fire_as(client, 0, 6, -9);
    const arc_id predicted = fire_as(client, 0, 7, 0.5f);
    assert_ok(arc_world_set_radius(client, &predicted, 1, 2));
    const arc_id real = fire_as(server, 0, 7, 0);
    step(server, DT);
    const save packet = replicas_of(server, &real, 1);

    assert_ok(apply(client, packet, ARC_REPLICAS_REPLACE, &arrived));
    assert_true(arrived.count == 1 && arrived.ids[0] == predicted);
    assert_ok(arc_world_catch_up(client, &predicted, 1, DT, 5));
    assert_vec3_near(read_one(client, predicted).position, 6, 0, 0, 1e-5);
    assert_near(read_one(client, predicted).age, 0.1, 1e-12);
    assert_vec3_near(read_one(client, bystander).position, -9, 0, 0, 0);
    arc_settings settings = plain_settings();
    assert_ok(arc_world_read_settings(client, predicted, &settings));
    assert_int_equal(settings.own, 0);

    assert_ok(apply(client, packet, ARC_REPLICAS_ADD, &arrived));
    assert_int_equal(arc_world_count(client, 0), 3);
    assert_int_equal(arrived.ids[0], predicted + 1);
    free(packet.bytes);
    arc_world_destroy(server);
    arc_world_destroy(client);
}

TEST(the_newest_live_projectile_with_a_user_value_is_found) {
    arc_world *world = open_range(2, NULL);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
    const arc_id ids[] = {fire_as(world, 0, 5, 0), fire_as(world, 0, 5, 0), fire_as(world, 1, 5, 0),
                          fire_as(world, 0, UINT64_MAX, 0)};
    assert_int_equal(found(world, 0, 5), ids[1]);
    assert_int_equal(found(world, ARC_ALL_KINDS, 5), ids[2]);
    assert_int_equal(found(world, ARC_ALL_KINDS, UINT64_MAX), ids[3]);
    assert_int_equal(found(world, 1, UINT64_MAX), 0);
    assert_ok(arc_world_remove(world, &ids[1], 1));
    assert_int_equal(found(world, 0, 5), ids[0]);
    assert_status(arc_world_find_user(world, 2, 5, &(arc_id){0}), ARC_UNKNOWN_KIND);
    arc_world_destroy(world);
}

TEST(every_cut_and_every_flipped_bit_is_refused) {
    static id_list arrived;
    arc_world *world = open_range(3, NULL);
    const arc_id ids[] = {fire_as(world, 0, 1, 0), fire_as(world, 0, 2, 3)};
    assert_ok(arc_world_set_ignore(world, ids, 1, 4));
    const save packet = replicas_of(world, ids, 2);
    const uint64_t before = hash_of(world);
    for (uint32_t size = 0; size < packet.size; size++) {
        assert_status(apply(world, (save){packet.bytes, size}, 0, &arrived), ARC_CUT_SHORT);
    }
    for (uint32_t bit = 0; bit < 8 * packet.size; bit++) {
        packet.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        assert_status(apply(world, packet, 0, &arrived), bit < 16 ? ARC_NOT_REPLICAS : ARC_CORRUPT);
        packet.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
    }
    assert_int_equal(hash_of(world), before);
    assert_ok(apply(world, (save){packet.bytes, packet.size + 5}, 0, &arrived));
    free(packet.bytes);
    arc_world_destroy(world);
}

TEST(what_has_a_sound_checksum_is_checked_too) {
    static const struct {
        size_t at; // in the header, or in the second replica
        uint64_t flipped;
        arc_status status;
    } forgeries[] = {{0, 0x40u << 16, ARC_NEWER_FORMAT},
                     {0, 1u << 24, ARC_WRONG_DIMENSIONS},
                     {72, (uint64_t)1 << 63, ARC_CORRUPT},      // its age
                     {80, (uint64_t)1 << 54, ARC_UNKNOWN_KIND}, // its kind
                     {80, (uint64_t)256 << 32, ARC_CORRUPT},    // an extra that is not there
                     {88, 0x7fc00000u, ARC_CORRUPT},            // its position
                     {104, 0x7f80000000000000u, ARC_CORRUPT}};  // its velocity
    static id_list arrived;
    arc_world *world = open_range(3, NULL);
    const arc_id ids[] = {fire_as(world, 0, 1, 0), fire_as(world, 0, 2, 0)};
    const uint64_t before = hash_of(world);
    for (size_t i = 0; i < sizeof forgeries / sizeof *forgeries; i++) {
        const save packet = replicas_of(world, ids, 2);
        set_word(packet, forgeries[i].at, word_at(packet, forgeries[i].at) ^ forgeries[i].flipped);
        seal_replicas(packet);
        assert_status(apply(world, packet, ARC_REPLICAS_ADD, &arrived), forgeries[i].status);
        assert_int_equal(hash_of(world), before);
        free(packet.bytes);
    }
    arc_world_destroy(world);
}

TEST(a_world_with_no_room_takes_none) {
    static id_list arrived;
    counting_allocator counter;
    arc_world_options options = world_options(3);
    counting_allocator_init(&counter, 0);
    options.allocator = &counter.allocator;
    options.max_projectiles = 2;
    arc_world *server = open_range(3, NULL);
    arc_world *client = open_range(3, &options);
    const arc_id ids[] = {fire_as(server, 0, 1, 0), fire_as(server, 0, 2, 0)};
    assert_ok(arc_world_set_radius(server, &ids[1], 1, 2));
    const save packet = replicas_of(server, ids, 2);
    fire_as(client, 0, 1, 5);
    const uint64_t before = hash_of(client);
    assert_status(apply(client, packet, ARC_REPLICAS_ADD, &arrived), ARC_FULL);
    assert_status(apply(client, packet, 2, &arrived), ARC_UNKNOWN_OPTION);
    counter.refuse_at = counter.requests + 1;
    assert_status(apply(client, packet, ARC_REPLICAS_REPLACE, &arrived), ARC_OUT_OF_MEMORY);
    assert_status(arc_world_apply_replicas(client, packet.bytes, packet.size, ARC_REPLICAS_REPLACE,
                                           arrived.ids, 1, &arrived.count),
                  ARC_BUFFER_TOO_SMALL);
    assert_int_equal(arrived.count, 2);
    counter.refuse_at = counter.requests + 1;
    assert_status(arc_world_catch_up(client, ids, 1, DT, 1), ARC_OUT_OF_MEMORY);
    assert_status(arc_world_catch_up(client, ids, 2, DT, 1), ARC_STALE_ID);
    assert_status(arc_world_catch_up(client, ids, 1, -DT, 1), ARC_NEGATIVE_STEP);
    assert_status(arc_world_catch_up(client, ids, 1, DT, ARC_MAX_CATCH_UP_STEPS + 1),
                  ARC_TOO_LARGE);
    assert_int_equal(hash_of(client), before);

    uint32_t requests = 0;
    for (int round = 0; round < 2; round++) {
        requests = counter.requests;
        assert_ok(apply(client, packet, ARC_REPLICAS_REPLACE, &arrived));
        assert_ok(arc_world_catch_up(client, arrived.ids, 2, DT, 3));
    }
    assert_int_equal(counter.requests, requests);
    free(packet.bytes);
    arc_world_destroy(server);
    arc_world_destroy(client);
    assert_int_equal(counter.bytes_held, 0);
}

TEST(catching_up_keeps_to_the_limit_on_events) {
    arc_world_options options = world_options(3);
    options.max_events = 1;
    arc_world *world = open_range(3, &options);
    add_to_world(world, plane_through(V(2, 0, 0), V(-1, 0, 0)));
    const arc_id ids[] = {fire_as(world, 0, 1, 0), fire_as(world, 0, 2, 0), 1};
    arc_events events;
    assert_status(arc_world_catch_up(world, ids, 3, DT, 9), ARC_EVENTS_DROPPED);
    assert_ok(arc_world_events(world, &events));
    assert_true(events.count == 1 && events.dropped == 1);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 0);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replicas_fly_on_with_the_same_bits),
        cmocka_unit_test(late_replicas_catch_up_to_the_same_bits_and_events),
        cmocka_unit_test(a_plain_projectile_takes_64_bytes_with_the_header),
        cmocka_unit_test(a_replica_corrects_the_shot_that_was_predicted),
        cmocka_unit_test(the_newest_live_projectile_with_a_user_value_is_found),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(what_has_a_sound_checksum_is_checked_too),
        cmocka_unit_test(a_world_with_no_room_takes_none),
        cmocka_unit_test(catching_up_keeps_to_the_limit_on_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
