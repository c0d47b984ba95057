// What weapons do once a slice has been flown, on the thread that drives the step:
//
//   lines       beams.c moves the beams and sweeps them, and tails.c does the same for tails
//   intercepts  intercepts.c sweeps projectiles against one another
//   triggers    each event sets off its triggers, and a projectile loses the events after its end
//   births      the triggers' volleys are spawned, each at its own time
//
// The children then fly the rest of the slice in tasks of their own, and have their own aftermath,
// until a pass brings no more. Meanwhile the world's list holds only the events of the pass in
// hand.
#ifndef ARC_WORLD_AFTERMATH_H
#define ARC_WORLD_AFTERMATH_H

#include "collision/broad_phase/sphere_index.h"
#include "world/weapon/firing.h"
#include "world/weapon/flown_path.h"

// Where a beam or a tail touches a collider.
typedef struct arc_line_touch {
    double order; // a time, or a distance along a beam
    uint32_t slot;
    arc_rod_touch touch;
    arc_vec3 velocity;
    bool stops; // a beam, though it may be a mirror
} arc_line_touch;

typedef enum arc_fate {
    ARC_FATE_OPEN,
    ARC_FATE_PAIRED, // in a crowd, with a meeting that should end it
    ARC_FATE_ENDED   // by a meeting
} arc_fate;

// A flyer that can shoot down or be shot down, and one leg of its path.
typedef struct arc_combatant {
    uint32_t flyer;
    bool is_new; // in this pass
    float radius;
    arc_id ignore;
    double lost_at;  // when it ends, or DBL_MAX
    double fixed_to; // the time of its last event in an earlier pass, which cannot be taken back
    arc_fate fate;
} arc_combatant;

typedef struct arc_combat_leg {
    arc_flown_leg leg;
    uint32_t combatant;
} arc_combat_leg;

typedef struct arc_meeting {
    double time;
    uint32_t legs[2];
} arc_meeting;

// All of it is working memory, and nothing lasts from one step to the next.
typedef struct arc_aftermath {
    arc_event_list settled; // the step's events, but for the pass in hand
    arc_event_list added;   // by the stage in hand, in order
    arc_event_list spare;
    uint32_t births, misfires; // in this step

    ARC_ARRAY_OF(arc_flyer) flyers;
    uint32_t first_new_flyer;
    uint32_t target_layers, shared_layers; // of the kinds that can be shot down, and of two or more
    ARC_ARRAY_OF(arc_firing) firings;
    uint32_t first_new_firing;           // those before it wait for the end of the slice
    ARC_ARRAY_OF(arc_neighbour) reached; // by a burst

    arc_sphere_index bodies;
    bool has_bodies; // for this slice
    ARC_ARRAY_OF(uint32_t) found;
    ARC_ARRAY_OF(arc_line_touch) touches;
    ARC_ARRAY_OF(arc_beam_timer) old_timers;

    ARC_ARRAY_OF(arc_combatant) combatants;
    ARC_ARRAY_OF(arc_combat_leg) legs;
    ARC_ARRAY_OF(arc_meeting) meetings;
    arc_sphere_index targets;
} arc_aftermath;

// The next three are for a world that `is_armed`. The first comes before a slice's first tasks are
// made.
void arc_begin_aftermath(arc_world *world);

// Once all the tasks are done. Returns whether there are children to fly; see arc_pool's
// `first_flying`.
bool arc_run_aftermath(arc_world *world);

// Gives the world all of the step's events.
void arc_gather_events(arc_world *world);

// Does nothing with null.
void arc_release_aftermath(arc_aftermath *aftermath, const arc_allocator *allocator);

// Whatever finds no room loses a result, so it is reported as a dropped event.
ARC_INLINE bool arc_has_room(arc_world *world, arc_status reserved) {
    world->events.dropped += reserved != ARC_OK;
    return reserved == ARC_OK;
}

ARC_INLINE void arc_append_event(arc_world *world, arc_event_list *events, const arc_event *event) {
    const arc_status status = events->count < world->event_room
                                  ? ARC_ARRAY_GROW(&world->scene.allocator, *events)
                                  : ARC_FULL;
    if (arc_has_room(world, status)) {
        events->items[events->count++] = *event;
    }
}

// The candidates for a rod, among the scene's colliders.
ARC_INLINE uint32_t arc_find_line_candidates(const arc_world *world, const arc_rough_rod *rod,
                                             arc_sphere_layers layers, uint32_t *found) {
    const arc_aftermath *aftermath = world->aftermath;
    return arc_bodies_near_rod(aftermath->has_bodies ? &aftermath->bodies : NULL, &world->scene,
                               rod, layers, found);
}

ARC_INLINE bool arc_is_earlier_touch(const void *a, const void *b) {
    const arc_line_touch *first = a;
    const arc_line_touch *second = b;
    return first->order != second->order ? first->order < second->order
                                         : first->slot < second->slot;
}

// Fills in what an event says of the touch.
ARC_INLINE void arc_describe_line_touch(const arc_body *body, const arc_line_touch *touch,
                                        arc_event *event) {
    event->collider = body->id;
    event->collider_user = body->user;
    event->layer = body->layer;
    event->velocity = touch->velocity;
    event->point = touch->touch.point;
    event->normal = touch->touch.normal;
    event->part = touch->touch.part;
}

// Makes the paths for arc_find_intercepts. It comes before the tails' events, which are not on
// them.
void arc_add_combatants(arc_world *world);

// The stages, each of which appends to `added`. The first two are for one pool.
void arc_sweep_beams(arc_world *world, arc_pool *pool);
void arc_sweep_tails(arc_world *world, arc_pool *pool, const arc_flyer *flyers, uint32_t count);
void arc_find_intercepts(arc_world *world);

// The colliders that a kind's beams or tails meet. A head's own sweep is exact, so its tail, which
// cuts the corners of its path, does not stop it at anything that stands still.
ARC_INLINE arc_sphere_layers arc_layers_of_lines(const arc_rules *rules) {
    const arc_contact_rules *contact = &rules->contact;
    const uint32_t held =
        contact->bouncing_layers | contact->sticking_layers | contact->penetrating_layers;
    return ARC_OF_WEAPON(rules, is_beam)
               ? (arc_sphere_layers){rules->layers, rules->layers}
               : (arc_sphere_layers){rules->passing_layers, rules->layers & ~held};
}

// The layers on which a pool's projectiles can meet those of other kinds.
ARC_INLINE uint32_t arc_layers_to_intercept(const arc_aftermath *aftermath,
                                            const arc_rules *rules) {
    const uint32_t own = rules->kind.layer == ARC_NO_LAYER ? 0 : 1u << rules->kind.layer;
    return rules->layers & aftermath->target_layers & (~own | aftermath->shared_layers);
}

ARC_INLINE bool arc_is_a_combatant(const arc_aftermath *aftermath, const arc_rules *rules) {
    return aftermath->target_layers && !ARC_OF_WEAPON(rules, is_beam) &&
           (rules->kind.layer != ARC_NO_LAYER || arc_layers_to_intercept(aftermath, rules));
}

#endif
