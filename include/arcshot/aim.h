// Finds the launch velocity that hits a target, given one thing about the shot: its speed, its
// elevation, its flight time or its apex. No world is needed.
//
//     arc_aim aim;
//     arc_aim_init(&aim, sizeof aim);
//     aim.to = (arc_vec3){30, 2, 0};
//
//     arc_shot shot;
//     if (arc_aim_with_speed(&aim, &motion, 25.0f, &shot) == ARC_OK)
//         launch(shot.velocity);
//
// Up is against gravity. At its `time` a shot is within 0.001 of the target, or a millionth of
// speed * time where that is more. Speeds and flight times go up to ARC_MAX_MAGNITUDE.
//
// That holds in air too. There a flight is left out if it lasts over about 1,000 times the terminal
// speed over gravity, and the "closest" shot that misses is a local best.
//
// Among fields, aiming is a search of bounded length. A shot that it returns keeps to the bound, as
// arc_motion_advance flies it. But it may overlook shots, and even all of them: most of all those
// that circle more than once or graze a field. "First", "last", "least", "closest" and "farthest"
// are then among those that it found, and it gives 32 at most.
#ifndef ARCSHOT_AIM_H
#define ARCSHOT_AIM_H

#include "arcshot/motion.h"

ARC_BEGIN_DECLARATIONS

// Which shot to take where there are several.
typedef int32_t arc_aim_choice;
enum arc_aim_choice_value {
    ARC_AIM_LOW = 0, // the first to arrive
    ARC_AIM_HIGH = 1 // the last
};

// What is given about the shot; see the arc_aim_with_ calls.
typedef int32_t arc_aim_mode;
enum arc_aim_mode_value {
    ARC_AIM_SPEED = 0, // the launcher's speed
    ARC_AIM_ANGLE = 1, // its elevation
    ARC_AIM_TIME = 2,  // the seconds of flight
    ARC_AIM_APEX = 3   // the peak's height above the start
};

#define ARC_MAX_WAYPOINTS 1024 // on one road

// A shot's `least_speed` when no speed hits within the limits on elevation and time.
#define ARC_NO_SPEED_REACHES (-1.0f)

// Where a shot starts, what it must hit, and the limits that it keeps to.
typedef struct arc_aim {
    uint32_t size;
    arc_aim_choice choice;        // default ARC_AIM_LOW
    arc_vec3 from;                // default the origin
    arc_vec3 to;                  // where the target is at the launch; default the origin
    arc_vec3 target_velocity;     // default none
    arc_vec3 target_acceleration; // default none

    // Added to the launcher's own velocity, which speeds and elevations describe. Default none.
    arc_vec3 shooter_velocity;

    // Shots outside these limits are left out. The defaults leave out none.
    float min_elevation, max_elevation; // radians, -pi/2 to pi/2, in order; they need gravity
    float max_time;                     // seconds of flight
    float max_speed;                    // the launcher's
    float max_flight_speed;             // in the world, from the launch to the hit: an engine's cap

    // A road. The target walks from `to` through each point, and stays at the last. Any velocity
    // and acceleration above are added to that walk.
    float waypoint_speed;      // default 0
    uint32_t waypoint_count;   // up to ARC_MAX_WAYPOINTS; default 0
    const arc_vec3 *waypoints; // may be null if there are none
} arc_aim;

// A launch that aiming has found.
typedef struct arc_shot {
    double time;       // seconds from the launch to `position`
    arc_vec3 velocity; // at launch, in the world: the shooter's is included
    arc_vec3 position; // where it meets the target, or where a shot that misses comes closest
    float speed;       // the launcher's
    float elevation;   // the launcher's, in radians above the horizontal; 0 without gravity
    float miss;        // from `position` to the target
    float least_speed; // if there is no answer, the least that hits; else 0
    uint32_t reserved[4];
} arc_shot;

// The farthest that a speed can throw.
typedef struct arc_range {
    double time;       // seconds to the landing
    arc_vec3 velocity; // at launch
    float elevation;   // radians above the horizontal
    float distance;    // along the ground; negative if a headwind carries every shot backwards
    uint32_t reserved[3];
} arc_range;

// Fills in the defaults. `size` is sizeof *aim.
ARC_API arc_status arc_aim_init(arc_aim *aim, uint32_t size);

// The next four can return ARC_OUT_OF_REACH, or ARC_OUTSIDE_LIMITS if only limits are in the way.
// They then still write `shot`, with its `least_speed`. For a given speed it is the shot of that
// speed that comes closest. For the others it is the shot of the least speed, which hits, but not
// in the way that was asked. Both keep to the limits on elevation and time, and not those on speed.

// Launches at `speed`. A target at the start is hit at time 0, and again by a shot that gravity
// brings back.
ARC_API arc_status arc_aim_with_speed(const arc_aim *aim, const arc_motion *motion, float speed,
                                      arc_shot *shot);

// Launches at `elevation`, from -pi/2, straight down, to pi/2. Where any speed would do, as for a
// vertical shot, it takes the least. Can return ARC_NEEDS_GRAVITY.
ARC_API arc_status arc_aim_with_angle(const arc_aim *aim, const arc_motion *motion, float elevation,
                                      arc_shot *shot);

// Arrives after `time` seconds. In air or fields, can return ARC_TOO_LARGE if that is too long to
// integrate.
ARC_API arc_status arc_aim_with_time(const arc_aim *aim, const arc_motion *motion, double time,
                                     arc_shot *shot);

// Peaks `height` above the start, and hits then or later. Can return ARC_NEEDS_GRAVITY.
ARC_API arc_status arc_aim_with_apex(const arc_aim *aim, const arc_motion *motion, float height,
                                     arc_shot *shot);

// Writes every shot for a mode and its `value`, earliest first. A still target has two at most, a
// moving one can have four, and a road, spin or fields allow more. `count` gets how many there are,
// even with ARC_BUFFER_TOO_SMALL, which writes none. With no answer it gets 0, and `shots[0]`, if
// there is room, is as above. `shots` may be null if `capacity` is 0.
ARC_API arc_status arc_aim_all(const arc_aim *aim, const arc_motion *motion, arc_aim_mode mode,
                               double value, arc_shot *shots, uint32_t capacity, uint32_t *count);

// One shot of a batch. These fields take the place of arc_aim's of the same names.
typedef struct arc_aim_item {
    arc_vec3 from;                // the start
    float value;                  // the speed, elevation, time or apex
    arc_vec3 to;                  // where the target is at the launch
    float gravity_scale;          // multiplies the motion's gravity: 1 keeps it, and 0 turns it off
    arc_vec3 target_velocity;     // zero for a still target
    arc_vec3 target_acceleration; // likewise
} arc_aim_item;

// The answer for one item of a batch.
typedef struct arc_aim_result {
    double time;       // 0 unless `status` is ARC_OK
    arc_vec3 velocity; // likewise
    arc_status status; // as a single call's, bad input in the item included
} arc_aim_result;

// Aims `count` shots, each the one that `aim->choice` picks, with `aim`'s other settings. It
// returns ARC_OK once every result is written, whatever their own statuses. They keep the same
// bounds as a single call's, but need not have its bits. Every `isa` gives the same bits.
//
// It runs in vector lanes for ARC_AIM_SPEED on the exact curve without drag, and for the low shot
// in air without fields, if `aim` has no road, shooter's velocity or limit on elevation or speed.
// Can return ARC_UNSUPPORTED_ISA.
ARC_API arc_status arc_aim_batch(const arc_aim *aim, const arc_motion *motion, arc_aim_mode mode,
                                 const arc_aim_item *items, uint32_t count, arc_isa isa,
                                 arc_aim_result *results);

// The farthest landing in the level direction of `heading`, on ground that lies `height` below the
// start, which among fields is the origin. Can return ARC_NEEDS_GRAVITY, ARC_ZERO_DIRECTION for a
// vertical heading, or ARC_OUT_OF_REACH if no shot lands on that line. In air or fields it can
// return ARC_TOO_LARGE, if the flights are too long to search.
ARC_API arc_status arc_aim_farthest(const arc_motion *motion, const arc_vec3 *heading, float speed,
                                    float height, arc_range *range);

ARC_END_DECLARATIONS

#endif
