// A 2D arena in Chipmunk: static shapes in its spatial hash, and a segment query for each chord.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <chipmunk/chipmunk.h>

#include "arena/shot.h"

// Cells the size of an obstacle, and several slots for each so that few cells share one.
#define HASH_CELL 1.0
#define HASH_SLOTS 40000

typedef struct chipmunk_arena {
    const arena *field;
    cpSpace *space;
    cpShape **shapes;
    uint32_t shape_count;
    shot *shots;
} chipmunk_arena;

// A Chipmunk built with assertions says so on standard output, which would spoil the JSON.
static cpSpace *create_space(void) {
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    require(output >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0, "divert Chipmunk's greeting");
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    return space;
}

static void add_shape(chipmunk_arena *game, cpShape *shape) {
    game->shapes[game->shape_count++] = cpSpaceAddShape(game->space, shape);
}

static void *prepare(const void *input, arc_isa isa) {
    (void)isa;
    const arena *field = input;
    chipmunk_arena *game = allocate_zeroed(1, sizeof *game);
    game->field = field;
    game->shots = shots_create(field);
    game->shapes = allocate_zeroed(field->sphere_count + field->box_count, sizeof(cpShape *));
    game->space = create_space();
    cpSpaceUseSpatialHash(game->space, HASH_CELL, HASH_SLOTS);

    cpBody *ground = cpSpaceGetStaticBody(game->space);
    for (uint32_t i = 0; i < field->sphere_count; i++) {
        const arena_sphere *circle = &field->spheres[i];
        const cpVect centre = cpv(circle->centre.x, circle->centre.y);
        add_shape(game, cpCircleShapeNew(ground, circle->radius, centre));
    }
    for (uint32_t i = 0; i < field->box_count; i++) {
        const arena_box *box = &field->boxes[i];
        const cpVect centre = cpv(box->centre.x, box->centre.y);
        const cpBB bounds = cpBBNewForExtents(centre, box->half_extents.x, box->half_extents.y);
        add_shape(game, cpBoxShapeNew2(ground, bounds, 0));
    }
    return game;
}

static uint32_t fly(const chipmunk_arena *game, shot *s) {
    const arc_vec3 gravity = game->field->gravity;
    float time = (float)ARENA_STEP;
    for (uint32_t hits = 0; hits < ARC_MAX_CONTACTS; hits++) {
        const arc_vec3 chord = shot_chord(s, gravity, time);
        const cpVect from = cpv(s->position.x, s->position.y);
        const cpVect to = cpvadd(from, cpv(chord.x, chord.y));
        cpSegmentQueryInfo hit;
        cpSpaceSegmentQueryFirst(game->space, from, to, 0, CP_SHAPE_FILTER_ALL, &hit);
        const arc_vec3 normal = {(float)hit.normal.x, (float)hit.normal.y, 0};
        if (!hit.shape || !is_a_contact(chord, (float)hit.alpha, normal)) {
            shot_fly(s, gravity, chord, time);
            return hits;
        }
        time = shot_bounce(s, game->field, game->field->gravity, chord, time, (float)hit.alpha,
                           normal, (arc_vec3){0});
    }
    return ARC_MAX_CONTACTS;
}

static tally run(void *state) {
    const chipmunk_arena *game = state;
    tally done = {0};
    for (uint32_t step = 0; step < game->field->steps_per_run; step++) {
        done.items += game->field->launch_count;
        for (uint32_t i = 0; i < game->field->launch_count; i++) {
            done.hits += fly(game, &game->shots[i]);
        }
    }
    return done;
}

static void release(void *state) {
    chipmunk_arena *game = state;
    cpSpaceFree(game->space);
    for (uint32_t i = 0; i < game->shape_count; i++) {
        cpShapeFree(game->shapes[i]);
    }
    free(game->shapes);
    free(game->shots);
    free(game);
}

const contender arena_chipmunk = {"chipmunk", prepare, run, release};
