// The hits whose launch has a given speed, elevation or apex.
#ifndef ARC_FLIGHT_AIR_AIM_GOAL_H
#define ARC_FLIGHT_AIR_AIM_GOAL_H

#include "flight/air/aim_hit.h"

// A launch that has been flown as it will be returned, and hit.
typedef struct arc_air_shot {
    double time;
    dvec launch;
    double fastest;
} arc_air_shot;

typedef struct arc_air_goal {
    arc_air_problem *problem;
    arc_aim_mode mode;
    double value;
    arc_surface cone; // for an angle
    bool came_close;  // some hit was nearly an answer

    // Is told of each answer, and sets `is_done` if it wants no more.
    void (*take)(struct arc_air_goal *goal, const arc_air_shot *shot);
    void *context;
    bool is_done;
    uint32_t taken;
} arc_air_goal;

// The caller sets `take` and `context`.
arc_air_goal arc_air_goal_of(arc_air_problem *problem, arc_aim_mode mode, double value);

// Gives the launch just the goal's speed or elevation, and flies it. Returns whether it hit.
bool arc_offer_air_launch(arc_air_goal *goal, dvec launch, double time);

// Offers the answers in a stretch, earliest first. It may refine the ends.
void arc_meet_goal_between(arc_air_goal *goal, arc_air_hit *early, arc_air_hit *late);

// Whether one of `shots` is within a `share` of this time, and ten times that of this launch.
bool arc_is_among_air_shots(const arc_air_shot *shots, uint32_t count, dvec launch, double time,
                            double share);

// Offers the answer that Newton's method leads to from one hit, unless it is one of those `known`.
void arc_meet_goal_from(arc_air_goal *goal, const arc_air_hit *start, const arc_air_shot *known,
                        uint32_t known_count);

#endif
