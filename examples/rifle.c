// A rifle's drop table: a G1 bullet at 2,600 ft/s, zeroed at 100 yards.
#include <stdio.h>

#include "arcshot/arcshot.h"

#define INCH 0.0254f
#define FOOT 0.3048f
#define YARD 0.9144f
#define MINUTES_IN_RADIAN 3437.747f

#define SPEED (2600 * FOOT)
#define SIGHT_HEIGHT (2.5f * INCH)

int main(void) {
    arc_air air;
    arc_air_init(&air, sizeof air);
    arc_air_for_bullet(&air, ARC_DRAG_G1, 0.365f, 1);
    arc_motion motion;
    arc_motion_init(&motion, sizeof motion);
    motion.air = &air;

    // The sight is at the origin and looks along x. The bullet is aimed from the muzzle below it.
    arc_aim aim;
    arc_aim_init(&aim, sizeof aim);
    aim.from.y = -SIGHT_HEIGHT;
    aim.to.x = 100 * YARD;
    arc_shot zeroed;
    if (arc_aim_with_speed(&aim, &motion, SPEED, &zeroed) != ARC_OK) {
        return 1;
    }

    printf("yards  height (in)  dial (MOA)  ft/s  seconds\n");
    const arc_vec3 ahead = {1, 0, 0};
    arc_vec3 position = aim.from;
    arc_vec3 velocity = zeroed.velocity;
    double time = 0;
    for (int yards = 100; yards <= 1000; yards += 100) {
        const float range = (float)yards * YARD;
        while (position.x < range - 0.001f) { // the bullet only slows, so no step goes too far
            const double step = (range - position.x) / velocity.x;
            if (arc_motion_advance(&motion, step, &position, &velocity) != ARC_OK) {
                return 1;
            }
            time += step;
        }
        float elevation; // that would zero it at this range instead
        if (arc_zero_elevation(&motion, &ahead, SPEED, SIGHT_HEIGHT, range, &elevation) != ARC_OK) {
            return 1;
        }
        printf("%5d  %11.1f  %10.1f  %4.0f  %7.3f\n", yards, position.y / INCH,
               (elevation - zeroed.elevation) * MINUTES_IN_RADIAN, velocity.x / FOOT, time);
    }
    return 0;
}
