// Plays a whole game on a painted stack, and sees how much of the paint has gone.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/games.h"

#define PROMISED_BYTES 65536
#define STACK_BYTES 1048576
#define PAINT 0xa5

typedef struct stack_trial {
    game game;
    uintptr_t top; // of the stack, as the library found it
} stack_trial;

static void preview_a_shot(game *g, uint32_t kind) {
    static arc_leg legs[1024];
    arc_settings settings;
    arc_prediction ghost;
    arc_predicted predicted;
    assert_ok(arc_prediction_init(&ghost, sizeof ghost));
    ghost.kind = kind;
    ghost.launch = random_shot(g, &settings);
    assert_ok(arc_world_predict(g->world, &ghost, &predicted));

    arc_trace trace;
    uint32_t count;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.from = ghost.launch.position;
    trace.velocity = ghost.launch.velocity;
    trace.time = 0.5;
    assert_ok(arc_world_trace(g->world, kind, &trace, legs, 1024, &count));
}

static void *play(void *given) {
    stack_trial *trial = given;
    game *g = &trial->game;
    trial->top = (uintptr_t)__builtin_frame_address(0);
    for (uint32_t turn = 0; turn < 40; turn++) {
        for (uint32_t shot = 0; shot < 100; shot++) {
            arc_settings settings;
            const arc_launch launch = random_shot(g, &settings);
            assert_ok(arc_world_spawn(g->world, shot % GAME_KINDS, &launch, 1, &settings, NULL));
        }
        edit_game(g);
        preview_a_shot(g, turn % GAME_KINDS);
        assert_ok(arc_world_step(g->world, 1.0 / 60));
    }
    return NULL;
}

static size_t stack_used_by_game(uint64_t variant, arc_isa isa) {
    unsigned char *stack = aligned_alloc(65536, STACK_BYTES);
    memset(stack, PAINT, STACK_BYTES);
    stack_trial trial = {.game = start_game(variant, isa)};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, play, &trial), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) {
        untouched++;
    }
    const size_t used = trial.top - (uintptr_t)(stack + untouched);
    free(stack);
    arc_world_destroy(trial.game.world);
    return used;
}

TEST(a_game_fits_the_promised_stack_on_every_kernel) {
    for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
        for (uint64_t variant = 0; variant < 6 && arc_isa_supported(isa); variant++) {
            assert_in_range(stack_used_by_game(variant, isa), 4096, PROMISED_BYTES);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_fits_the_promised_stack_on_every_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
