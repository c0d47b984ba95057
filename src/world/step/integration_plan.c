// What a pool's blocks share for a slice: the coefficients, and how they look up the grid.
#include "world/step/integrate.h"

#include "world/step/flight_lanes.h"

// Drag's share of the sag grows with the speed, and so with the step's length.
static float longest_served_square(const arc_integration *integration) {
    const double sag = integration->sag;
    const double per_length =
        1.75 * ((double)integration->drag * sag / arc_max(integration->gain, 1e-100) +
                ARC_PAD_FOR_ROUNDING);
    const double pad =
        (double)integration->radius * (1 + ARC_PAD_FOR_ROUNDING) +
        (double)integration->pull_size * (sag + (double)integration->drop * per_length);
    const double longest = (integration->grid->reach - pad) / (0.5 + per_length);
    return longest > 0 ? (float)arc_min(longest * longest, 1e30) : -1;
}

ARC_INLINE void plan_look_ups(arc_integration *integration) {
    const arc_grid *grid = integration->grid;
    integration->limit_square = integration->reach = FLT_MAX;
    integration->by_cells = false;
    integration->safe_half_side = 0;
    integration->cells = (arc_cells){0};
    integration->listed = ARC_EMPTY_AABB;
    if (!grid || !grid->has_cells) {
        return;
    }
    const arc_aabb *safe = &integration->safe_bounds;
    const arc_aabb *bounds = &grid->extent.bounds;
    integration->limit_square = longest_served_square(integration);
    float half_side = FLT_MAX;
    float furthest = 0;
    integration->by_cells = !grid->seldom_entered;
    integration->reach = (float)grid->reach;
    integration->cells = grid->cells;
    integration->cells.per_unit /= 2;
    for (uint32_t axis = 0; axis < 3 && axis < integration->dimensions; axis++) {
        const float size = arc_absf(bounds->min[axis]) + arc_absf(bounds->max[axis]);
        integration->listed.min[axis] =
            bounds->min[axis] -
            (integration->reach + (integration->reach + size) * (float)ARC_CULL_MARGIN);
        integration->listed.max[axis] =
            bounds->max[axis] +
            (integration->reach + (integration->reach + size) * (float)ARC_CULL_MARGIN);
        furthest = size > furthest ? size : furthest;
        half_side = safe->max[axis] < half_side ? safe->max[axis] : half_side;
        half_side = -safe->min[axis] < half_side ? -safe->min[axis] : half_side;
    }
    integration->safe_half_side = half_side > 64 * furthest ? half_side : 0;
}

void arc_plan_integration(const arc_step_context *context, arc_integration *integration) {
    const arc_rules *rules = context->rules;
    const arc_forces *forces = &rules->contact.forces;
    const double dt = context->slice.dt * (double)rules->kind.time_scale;
    const arc_fade fade = arc_fade_after(forces->drag, dt);
    const arc_vec3 pull = dv_narrow(forces->pull);
    const bool drags = forces->drag > 0;
    const bool collides = rules->layers && context->scene->body_count;
    const bool serves = context->grid && !context->grid->overwhelmed;
    const float pulls[3] = {pull.x, pull.y, pull.z};
    integration->gain = (float)fade.gain;
    integration->drop = (float)fade.drop;
    integration->drag = (float)forces->drag;
    integration->radius = rules->kind.radius;
    integration->sag = (float)arc_min(dt * dt / 8, fade.drop);
    integration->pull_size = (float)dv_dot(dv_abs(forces->pull), dv_splat(1));
    integration->slide_pull = (float)arc_pull_of_slide(&rules->contact);
    integration->rest_speed =
        rules->rests_in_the_open ? rules->kind.rest_speed * 1.001f + 4 * ARC_LEAST_SPEED : -1;
    integration->dimensions = context->pool->dimensions;
    integration->layers = rules->layers;
    integration->clock = (uint32_t)context->pool->clock;
    integration->dither = context->dither;
    integration->grid = collides && serves ? context->grid : NULL;
    integration->unserved = collides && !serves;
    for (int axis = 0; axis < 3; axis++) {
        const arc_aabb *bounds = &context->world->bounds;
        integration->pull[axis] = pulls[axis];
        integration->forced[axis] = drags || pulls[axis] != 0;
        integration->safe_bounds.min[axis] =
            bounds->min[axis] + arc_absf(bounds->min[axis]) * 0x1p-20f + 1e-30f;
        integration->safe_bounds.max[axis] =
            bounds->max[axis] - arc_absf(bounds->max[axis]) * 0x1p-20f - 1e-30f;
    }
    plan_look_ups(integration);
}
