// Loads any bytes as BulletML. What loads is run in two worlds, one of them scalar and restored
// from the other halfway, which must end with the same hash and no NaN.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arcshot/arcshot.h"

#define MOST_BULLETS 200
#define STEPS 16

#define MUST(condition) ((condition) ? (void)0 : fail_at(#condition, __LINE__))

static _Noreturn void fail_at(const char *condition, int line) {
    fprintf(stderr, "fuzz_pattern.c:%d: %s\n", line, condition);
    abort();
}

static void check_note(const arc_pattern_note *note) {
    MUST(note->status != ARC_OK && note->line >= 1 && note->column >= 1);
    MUST(note->text[0] && memchr(note->text, 0, sizeof note->text));
    for (const char *at = note->text; *at; at++) {
        MUST((unsigned char)*at >= ' ');
    }
}

// Kind 0 flies straight and bounces off a floor. Kind 1 falls, and sticks to it.
static arc_world *create_stage(uint32_t dimensions, arc_isa isa) {
    arc_world_options options;
    arc_world_options_init(&options, sizeof options);
    options.dimensions = dimensions;
    options.isa = isa;
    options.max_projectiles = MOST_BULLETS;
    arc_world *world = NULL;
    MUST(arc_world_create(&options, &world) == ARC_OK);

    arc_motion motion;
    arc_motion_init(&motion, sizeof motion);
    arc_kind kind;
    arc_kind_init(&kind, sizeof kind);
    kind.motion = &motion;
    for (uint32_t i = 0, number; i < 2; i++) {
        motion.gravity.y = i ? -100.0f : 0.0f;
        kind.responses[0] = i ? ARC_RESPONSE_STICK : ARC_RESPONSE_BOUNCE;
        MUST(arc_world_add_kind(world, &kind, &number) == ARC_OK);
    }
    arc_collider ground;
    arc_collider_init(&ground, sizeof ground);
    ground.shape = ARC_SHAPE_BOX;
    ground.position = (arc_vec3){0, -10, 0};
    ground.half_extents = (arc_vec3){50, 1, 50};
    MUST(arc_scene_add(arc_world_scene(world), &ground, 1, NULL) == ARC_OK);
    return world;
}

static void step_stage(arc_world *world) {
    for (int i = 0; i < STEPS; i++) {
        MUST(arc_world_step(world, 1.0 / 24) == ARC_OK);
        arc_emitter_fault fault;
        for (uint32_t n = 0; arc_world_emitter_fault(world, n, &fault) == ARC_OK; n++) {
            MUST(fault.cause.status != ARC_OK && fault.cause.text[0]);
        }
    }
}

static void check_bullets(const arc_world *world) {
    arc_instances layout;
    arc_instances_init(&layout, sizeof layout);
    for (uint32_t kind = 0, count; kind < 2; kind++) {
        arc_vec3 positions[MOST_BULLETS];
        MUST(arc_world_write_instances(world, kind, &layout, positions, MOST_BULLETS, &count) ==
             ARC_OK);
        for (uint32_t i = 0; i < count; i++) {
            MUST(isfinite(positions[i].x) && isfinite(positions[i].y) && isfinite(positions[i].z));
        }
    }
}

static void copy_stage(const arc_world *from, arc_world *to) {
    uint32_t size = 0;
    MUST(arc_world_save(from, NULL, 0, &size) == ARC_BUFFER_TOO_SMALL);
    void *bytes = malloc(size);
    MUST(arc_world_save(from, bytes, size, &size) == ARC_OK);
    MUST(arc_world_restore(to, bytes, size) == ARC_OK);
    free(bytes);
}

static void run_pattern(const arc_pattern *pattern, const arc_pattern_info *info) {
    static const uint32_t kinds[] = {1};
    arc_pattern_options options;
    arc_pattern_options_init(&options, sizeof options);
    options.seed = info->hash;
    options.rank = (double)(info->hash % 3) / 2;
    options.target = (arc_vec3){3, -40, 0};
    options.max_scripts = MOST_BULLETS / 2;
    options.max_work = 1000;
    options.kinds = kinds;
    options.kind_count = info->bullet_labels > 1;
    options.action = info->top_actions ? NULL : arc_pattern_action_label(pattern, 0);

    const uint32_t dimensions = 2 + (uint32_t)(info->hash >> 63);
    arc_world *world = create_stage(dimensions, ARC_ISA_BEST);
    arc_world *copy = create_stage(dimensions, ARC_ISA_SCALAR);
    arc_id id = 0;
    const arc_status status = arc_world_start_pattern(world, pattern, &options, &id);
    MUST(status == ARC_OK || status == ARC_NO_TOP_ACTION || status == ARC_TOO_MANY_SCRIPTS);
    MUST(arc_world_add_pattern(copy, pattern) == ARC_OK);
    MUST(!id || arc_world_turn_pattern(world, id, &(arc_vec3){(float)(info->hash % 5) - 2, 1, 0}) ==
                    ARC_OK);
    step_stage(world);
    const arc_status paused = arc_world_pause_pattern(world, id, info->hash % 7 == 0);
    MUST(paused == ARC_OK || paused == ARC_STALE_ID); // it may have ended
    copy_stage(world, copy);
    step_stage(world);
    step_stage(copy);
    check_bullets(world);

    uint64_t hashes[2];
    MUST(arc_world_hash(world, &hashes[0]) == ARC_OK && arc_world_hash(copy, &hashes[1]) == ARC_OK);
    MUST(hashes[0] == hashes[1]);
    MUST(!id || arc_world_stop_emitter(world, id, ARC_STOP_BULLETS) == ARC_OK);
    MUST(arc_world_count(world, ARC_ALL_KINDS) == 0);
    arc_world_destroy(world);
    arc_world_destroy(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arc_pattern *pattern = NULL;
    arc_pattern_note note;
    if (arc_pattern_load(data, (uint32_t)size, NULL, &pattern, &note) != ARC_OK) {
        check_note(&note);
        return 0;
    }
    for (uint32_t i = 0; arc_pattern_warning(pattern, i, &note) == ARC_OK; i++) {
        check_note(&note);
    }
    arc_pattern_info info;
    MUST(arc_pattern_describe(pattern, &info) == ARC_OK);
    run_pattern(pattern, &info);
    arc_pattern_destroy(pattern);
    return 0;
}
