// A line of 100 turrets guards against a rain of shells. Every frame, one call finds the shells
// within each turret's reach, and another clears those that have come close enough to shoot down.
#include <stdio.h>
#include <stdlib.h>

#include "arcshot/arcshot.h"

#define TURRETS 100
#define SHELLS 5000

static void check(arc_status status) {
    if (status != ARC_OK) {
        printf("Failed: %s.\n", arc_status_text(status));
        exit(1);
    }
}

static arc_world *world_of_shells(void) {
    static arc_launch launches[SHELLS];
    for (int i = 0; i < SHELLS; i++) {
        launches[i].position = (arc_vec3){(float)(i * 37 % 1000), (float)(40 + i % 60), 0};
    }
    arc_world *world = NULL;
    arc_kind shell;
    uint32_t kind = 0;
    check(arc_world_create(NULL, &world));
    check(arc_kind_init(&shell, sizeof shell));
    check(arc_world_add_kind(world, &shell, &kind));
    check(arc_world_spawn(world, kind, launches, SHELLS, NULL, NULL));
    return world;
}

int main(void) {
    arc_world *world = world_of_shells();
    arc_vec3 turrets[TURRETS];
    for (int i = 0; i < TURRETS; i++) {
        turrets[i] = (arc_vec3){(float)(10 * i), 0, 0};
    }
    arc_area radar;
    arc_area guns;
    check(arc_area_init(&radar, sizeof radar));
    check(arc_area_init(&guns, sizeof guns));
    radar.radius = 12;
    guns.radius = 4;

    static arc_id seen[3 * SHELLS];
    uint32_t counts[TURRETS];
    uint32_t most_seen = 0;
    uint32_t shot_down = 0;
    for (int frame = 0; frame < 300; frame++) {
        check(arc_world_step(world, 1.0 / 60));

        // The first counts[0] ids are those near the first turret, and so on.
        check(
            arc_world_find_batch(world, &radar, turrets, NULL, TURRETS, seen, 3 * SHELLS, counts));
        most_seen = counts[50] > most_seen ? counts[50] : most_seen;

        check(arc_world_clear_batch(world, &guns, turrets, NULL, TURRETS, counts));
        for (int i = 0; i < TURRETS; i++) {
            shot_down += counts[i];
        }
    }
    printf("The turrets shot down %u of %d shells. The middle one tracked up to %u at once.\n",
           shot_down, SHELLS, most_seen);
    arc_world_destroy(world);
    return shot_down == 0;
}
