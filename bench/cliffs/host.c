// What an engine asks of the library: casts against its own colliders, and transforms to draw.
#include <math.h>

#include "arena/shot.h"
#include "cliffs/trial.h"
#include "frame/frame.h"
#include "frame/transforms.h"

// The host answers from misses that it made beforehand, so it takes no time of its own.
static void prepare_misses(trial *t, blueprint *plan) {
    (void)plan;
    t->buffer = allocate_zeroed(t->field.launch_count, sizeof(arc_host_hit));
}

static void step_with_host(trial *t) {
    t->casts = 0;
    require_ok(arc_world_begin(t->world, ARENA_STEP, ARC_STEP_HOST_CASTS), "begin a step");
    for (;;) {
        uint32_t tasks = 0;
        require_ok(arc_world_next_round(t->world, &tasks), "start a round");
        if (tasks == 0) {
            break;
        }
        for (uint32_t task = 0; task < tasks; task++) {
            require_ok(arc_world_run_task(t->world, task), "run a task");
        }
        arc_host_casts casts;
        require_ok(arc_world_casts(t->world, &casts), "read the casts");
        require(casts.count <= t->field.launch_count, "answer so many casts");
        require_ok(arc_world_answer(t->world, t->buffer, casts.count), "answer the casts");
        t->casts += casts.count;
    }
    require_ok(arc_world_end(t->world), "end a step");
    t->bounces = count_events(t->world, ARC_EVENT_BOUNCE);
}

static bool ask_the_host(const trial *t, const observation *seen) {
    return t->casts >= t->tracked_count && count_obstacle_events(seen, ARC_EVENT_BOUNCE) > 0;
}

const feature host_casts_feature = {
    .key = "host_casts",
    .meaning = "times plain 3D, with host casts that all miss",
    .dimensions = 3,
    .limit = 8,
    .describe = prepare_misses,
    .step = step_with_host,
    .is_exercised = ask_the_host,
};

static void prepare_transforms(trial *t, blueprint *plan) {
    (void)plan;
    t->buffer =
        allocate_zeroed(t->field.launch_count, t->field.dimensions == 2 ? sizeof(godot_transform)
                                                                        : sizeof(unity_transform));
}

static void draw(trial *t) {
    draw_kind(t->world, t->kind, t->field.dimensions, t->buffer, t->field.launch_count);
}

// One column of a projectile's matrix: 0 is its heading, and 3 its position.
static arc_vec3 drawn_column(const trial *t, uint64_t index, int column) {
    if (t->field.dimensions == 2) {
        const godot_transform *drawn = (const godot_transform *)t->buffer + index;
        return (arc_vec3){drawn->rows[0][column], drawn->rows[1][column], 0};
    }
    const float *drawn = ((const unity_transform *)t->buffer + index)->columns[column];
    return (arc_vec3){drawn[0], drawn[1], drawn[2]};
}

static bool is_drawn_on_its_way(const trial *t, const arc_projectile *before,
                                const arc_projectile *after) {
    const arc_vec3 travel = add_scaled(after->position, before->position, -1);
    const arc_vec3 expected = add_scaled(before->position, travel, DRAW_FRACTION);
    const arc_vec3 error = add_scaled(drawn_column(t, after->user, 3), expected, -1);
    const float cosine = dot(drawn_column(t, after->user, 0), travel) / sqrtf(dot(travel, travel));
    return dot(error, error) < 1e-6f && cosine > 0.99f;
}

static bool are_drawn(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, is_drawn_on_its_way) > 0.9;
}

const feature transforms_2d_feature = {
    .key = "transforms_2d",
    .meaning = "times plain 2D, to write interpolated transforms for Godot",
    .dimensions = 2,
    .limit = 1,
    .describe = prepare_transforms,
    .draw = draw,
    .is_exercised = are_drawn,
};
const feature transforms_3d_feature = {
    .key = "transforms_3d",
    .meaning = "times plain 3D, to write interpolated transforms for Unity",
    .dimensions = 3,
    .limit = 1,
    .describe = prepare_transforms,
    .draw = draw,
    .is_exercised = are_drawn,
};
