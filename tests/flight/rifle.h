// A rifle, its zero and its drop table, in metres, seconds and radians.
#ifndef TESTS_FLIGHT_RIFLE_H
#define TESTS_FLIGHT_RIFLE_H

#include "arcshot/air.h"

typedef struct table_row {
    double range, height, speed; // the height is over the line of sight
} table_row;

typedef struct rifle {
    arc_drag_table table;
    double coefficient, density, speed_of_sound, speed, sight_height, zero, elevation;
    table_row rows[10];
} rifle;

#endif
