// Trials of worlds and previews in a host's 2D room, with a floor, walls, a roof and a V-shaped
// groove. The stand-in hosts and the real engines go through the same ones.
#ifndef TESTS_SUPPORT_HOST_TRIALS_H
#define TESTS_SUPPORT_HOST_TRIALS_H

#include "arcshot/arcshot.h"
#include "support/cases.h"

ARC_BEGIN_DECLARATIONS

// The room's corners, anticlockwise. Each side is a wall outside it.
#define ROOM_CORNERS 7
extern const arc_vec3 room_corners[ROOM_CORNERS];

// A wall's key is 1 more than its side's number, and `passed` is one to leave out.
typedef struct trial_host {
    arc_host_hit (*cast)(const void *context, const arc_segment *segment, uint64_t passed);
    const void *context;
    float skin;
} trial_host;

// Of the shots tried.
typedef struct trial_counts {
    uint32_t shots;
    uint32_t escaped, jammed;
    uint32_t astray;      // its first bounce is not where a scene has it
    uint32_t restless;    // it should have come to rest, and has not
    uint32_t most_rounds; // in any step
} trial_counts;

trial_counts try_world_in_room(const trial_host *host, float radius, case_share shots);
trial_counts try_previews_in_room(const trial_host *host, float radius, case_share shots);

// Slow shots that do not bounce, in a world and in a preview. Each must hit a wall.
trial_counts try_stopping_in_room(const trial_host *host, float radius, case_share shots);

// The room as a scene, whose colliders have the walls' keys as their user data.
arc_scene *new_room_scene(void);

ARC_END_DECLARATIONS

#endif
