// Shaped flight: waves, orbits, and tracks over a projectile's age. Link any of them from an
// arc_kind. The real path is what is swept, and what reads and events report.
//
//     arc_orbit orbit;                      // three books that circle their owner
//     arc_orbit_init(&orbit, sizeof orbit);
//     orbit.angular_speed = 4;
//     orbit.radius = 80;
//     orbit.anchor = ARC_AT_SHOOTER;
//     kind.orbit = &orbit;
#ifndef ARCSHOT_COURSE_H
#define ARCSHOT_COURSE_H

#include "arcshot/track.h"
#include "arcshot/world.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_KIND_KEYS 16u     // in each of a kind's tracks
#define ARC_MAX_FREQUENCY 1000.0f // turns a second, of a wave or an orbit

// A swing from side to side, about the path that the projectile would otherwise fly. It is mirrored
// at a bounce, and pauses in an orbit or in lasting contact.
typedef struct arc_wave {
    uint32_t size;
    float amplitude;  // to each side; default 1
    float frequency;  // swings a second, up to ARC_MAX_FREQUENCY; default 1
    float helix;      // the amplitude square to that, a quarter turn ahead; 3D only; default 0
    float phase_step; // radians from each shot of a volley or a batch to the next; default 0
    arc_vec3 axis;    // it swings square to this; default (0, 0, 1), which a 2D world always uses
} arc_wave;

// What an orbit's centre or a beam's start stays with. A group stands for its first collider.
typedef int32_t arc_attachment;
enum arc_attachment_value {
    ARC_AT_LAUNCH = 0,  // nothing: it is where the shot was launched, before any `muzzle`
    ARC_AT_SHOOTER = 1, // the collider that the shot is given to `ignore`
    ARC_AT_TARGET = 2   // its homing target, which may be a point
};

// A flight round a centre. The launch's velocity carries the projectile out or in, as the whole
// turns, until it is at `radius`. No force acts on it meanwhile. It leaves on the tangent when its
// time is up, it bounces, its centre is removed, or arc_world_release is called.
typedef struct arc_orbit {
    uint32_t size;
    float angular_speed;   // radians a second, from x towards y when the axis is z; default 1
    double duration;       // seconds from its birth; default ARC_FOREVER
    float radius;          // default ARC_MAX_MAGNITUDE, for a spiral with no end
    arc_attachment anchor; // its centre stays with this; default ARC_AT_LAUNCH
    arc_vec3 axis;         // default (0, 0, 1), which a 2D world always uses
    uint32_t reserved;
} arc_orbit;

// Values that follow a projectile's age. Each track has up to ARC_MAX_KIND_KEYS keys, or none, and
// holds its first and last values.
typedef struct arc_tracks {
    uint32_t size;
    uint32_t speed_count, turn_count, radius_count; // of keys; default 0
    const arc_key *speed;  // as a multiple of the launch's; below 0 it flies back
    const arc_key *turn;   // radians a second, added to the steering's `turn_rate`
    const arc_key *radius; // of those that have none of their own
    const void *reserved;
} arc_tracks;

// These fill in the defaults. `size` is the struct's sizeof.
ARC_API arc_status arc_wave_init(arc_wave *wave, uint32_t size);
ARC_API arc_status arc_orbit_init(arc_orbit *orbit, uint32_t size);
ARC_API arc_status arc_tracks_init(arc_tracks *tracks, uint32_t size);

// Ends their orbits, so that each leaves on its tangent, and frees beams from what they stay with.
// Can return ARC_STALE_ID.
ARC_API arc_status arc_world_release(arc_world *world, const arc_id *ids, uint32_t count);

ARC_END_DECLARATIONS

#endif
