// A knight parries a volley. Each arrow that comes within the blade's reach is sent back with a
// longer life, and may now hit the archer, whom it ignored on the way out.
#include <stdio.h>
#include <stdlib.h>

#include "arcshot/arcshot.h"

#define ARROWS 5

static void check(arc_status status) {
    if (status != ARC_OK) {
        printf("Failed: %s.\n", arc_status_text(status));
        exit(1);
    }
}

static arc_id add_fighter(arc_world *world, float x) {
    arc_collider body;
    arc_id id = 0;
    check(arc_collider_init(&body, sizeof body));
    body.position.x = x;
    check(arc_scene_add(arc_world_scene(world), &body, 1, &id));
    return id;
}

static void loose_volley(arc_world *world, arc_id archer, arc_id *arrows) {
    arc_motion level;
    arc_kind arrow;
    arc_settings own;
    check(arc_motion_init(&level, sizeof level));
    check(arc_kind_init(&arrow, sizeof arrow));
    check(arc_settings_init(&own, sizeof own));
    level.gravity.y = 0;
    arrow.motion = &level;
    arrow.lifetime = 1;
    own.ignore = archer;

    uint32_t kind = 0;
    arc_launch launches[ARROWS] = {0};
    for (int i = 0; i < ARROWS; i++) {
        launches[i].velocity.x = (float)(7 + 2 * i);
    }
    check(arc_world_add_kind(world, &arrow, &kind));
    check(arc_world_spawn(world, kind, launches, ARROWS, &own, arrows));
}

static void parry(arc_world *world, arc_id knight) {
    arc_area blade;
    check(arc_area_init(&blade, sizeof blade));
    blade.centre.x = 8;
    blade.radius = 0.2f;
    arc_id caught[ARROWS];
    uint32_t count = 0;
    check(arc_world_find(world, &blade, caught, ARROWS, &count));
    for (uint32_t i = 0; i < count; i++) {
        check(arc_world_redirect(world, &caught[i], &(arc_vec3){-30, 0, 0}, 1));
    }

    // Each call changes one setting, and leaves the others as they are.
    check(arc_world_set_ignore(world, caught, count, knight));
    check(arc_world_set_lifetime(world, caught, count, 3));
}

int main(void) {
    arc_world *world = NULL;
    check(arc_world_create(NULL, &world));
    const arc_id archer = add_fighter(world, 0);
    const arc_id knight = add_fighter(world, 10);
    arc_id arrows[ARROWS];
    loose_volley(world, archer, arrows);

    uint32_t returned = 0;
    for (int frame = 0; frame < 90; frame++) {
        check(arc_world_step(world, 1.0 / 60));
        arc_events events;
        check(arc_world_events(world, &events));
        for (uint32_t i = 0; i < events.count; i++) {
            returned += events.items[i].collider == archer;
        }
        parry(world, knight);
    }

    // The round is over. Most of these ids have gone stale, which this call allows.
    uint32_t left = 0;
    check(arc_world_remove_alive(world, arrows, ARROWS, &left));
    printf("%u of %d arrows came back to the archer, and %u were still flying.\n", returned, ARROWS,
           left);
    arc_world_destroy(world);
    return returned != ARROWS - 1; // the slowest never reaches the blade
}
