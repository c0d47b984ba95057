// The launch that hits the target at one time.
#ifndef ARC_FLIGHT_AIR_AIM_HIT_H
#define ARC_FLIGHT_AIR_AIM_HIT_H

#include "flight/air/aim_trial.h"

typedef enum arc_hit_outcome {
    ARC_HIT_FOUND,
    ARC_HIT_TOO_FAST, // it takes more than the speed allowed
    ARC_HIT_LOST,     // Newton's method did not settle
    ARC_HIT_TOO_LONG  // the flight takes too many pieces
} arc_hit_outcome;

typedef struct arc_air_hit {
    arc_hit_outcome outcome; // the rest is of use with the first two
    bool is_fine;
    double time;
    dvec launch;  // the launcher's own velocity
    dvec tangent; // its derivative by the time
    double pace;  // a speed against which to judge its errors

    // The last flight tried, and its launch. `launch` is one more of Newton's steps on from that.
    arc_trial trial;
    dvec tried;
} arc_air_hit;

// Starts from `guess`, and tries no launch faster than `top_speed`.
void arc_find_air_hit(arc_air_problem *problem, double time, dvec guess, double top_speed,
                      arc_trial_grade grade, arc_air_hit *hit);

// A guess for when no hit nearby is known.
dvec arc_guess_air_launch(arc_air_problem *problem, double time);

// A guess from a hit at another time.
dvec arc_predict_air_launch(const arc_air_problem *problem, const arc_air_hit *hit, double time);

// The fine hit at a `share` of the time from one hit to another. Returns whether it was found.
bool arc_find_air_hit_between(arc_air_problem *problem, const arc_air_hit *early,
                              const arc_air_hit *late, double share, arc_air_hit *hit);

// Makes a rough hit fine, if it can.
void arc_refine_air_hit(arc_air_problem *problem, arc_air_hit *hit);

// Sets the tangent for the target's present course, as it changes at a waypoint.
void arc_set_hit_tangent(arc_air_problem *problem, arc_air_hit *hit);

// How far a launch may miss: half of the promise, and less for a near target.
double arc_allowed_air_miss(const arc_air_problem *problem, dvec launch, double time, dvec target);

#endif
