// The shooter's players. Each runs round a small circle once in each loop of the script, swings its
// limbs, and fires at one of the others.
#include <math.h>

#include "arena/shot.h"
#include "shooter/shooter.h"

#define LEAST_COORDINATE 600.0f
#define MOST_COORDINATE 1400.0f
#define TRACK_RADIUS 3.0f
#define STRIDES_PER_LOOP 6

#define ROUND_SPEED 900.0f
#define AIM_ERROR 0.004f // radians either way, on each axis
#define EYE_HEIGHT 1.68f
#define CHEST_HEIGHT 1.3f

// A capsule hangs from a joint, and swings forward and back about it.
typedef struct limb {
    float joint_side, joint_height;
    float drop;  // from the joint to its centre
    float swing; // radians either way
    capsule_size size;
} limb;

static const limb limbs[PLAYER_CAPSULES] = {
    {0, EYE_HEIGHT, 0, 0.1f, {0.03f, 0.11f}},     // head
    {0, 1.2f, 0, 0.05f, {0.18f, 0.17f}},          // torso
    {-0.26f, 1.45f, 0.15f, 0.6f, {0.11f, 0.05f}}, // upper arms
    {0.26f, 1.45f, 0.15f, -0.6f, {0.11f, 0.05f}},
    {-0.26f, 1.45f, 0.45f, 0.6f, {0.11f, 0.04f}}, // forearms
    {0.26f, 1.45f, 0.45f, -0.6f, {0.11f, 0.04f}},
    {-0.1f, 0.9f, 0.22f, -0.5f, {0.15f, 0.08f}}, // thighs
    {0.1f, 0.9f, 0.22f, 0.5f, {0.15f, 0.08f}},
    {-0.1f, 0.9f, 0.67f, -0.5f, {0.16f, 0.06f}}, // shins
    {0.1f, 0.9f, 0.67f, 0.5f, {0.16f, 0.06f}},
};

typedef struct track {
    float x, z, first_angle;
} track;

// At the start of a frame.
static float angle_at(const track *path, uint32_t frame) {
    return path->first_angle +
           FULL_TURN * (float)(frame % SHOOTER_SCRIPT_FRAMES) / SHOOTER_SCRIPT_FRAMES;
}

// A point in the player's own frame, whose x axis points away from the middle of the track.
static arc_vec3 body_point(const track *path, float angle, float side, float height) {
    const arc_vec3 outward = {cosf(angle), 0, -sinf(angle)};
    arc_vec3 centre = add_scaled((arc_vec3){path->x, 0, path->z}, outward, TRACK_RADIUS);
    centre.y = shooter_ground_height(centre.x, centre.z) + height;
    return add_scaled(centre, outward, side);
}

// The rotation is a pitch about x, and then a yaw about y.
static capsule_pose pose_limb(const limb *part, const track *path, float angle) {
    const float half_yaw = angle / 2;
    const float half_pitch = part->swing * sinf(STRIDES_PER_LOOP * angle) / 2;
    const arc_quat rotation = {cosf(half_yaw) * sinf(half_pitch), sinf(half_yaw) * cosf(half_pitch),
                               -sinf(half_yaw) * sinf(half_pitch),
                               cosf(half_yaw) * cosf(half_pitch)};
    const arc_vec3 joint = body_point(path, angle, part->joint_side, part->joint_height);
    return (capsule_pose){add_scaled(joint, capsule_axis(rotation), -part->drop), rotation};
}

// Allows for the fall, but not for drag or the target's running.
static arc_launch aim_round(arc_vec3 muzzle, arc_vec3 target, arc_vec3 gravity, uint64_t *seed) {
    const arc_vec3 line = add_scaled(target, muzzle, -1);
    const float time = sqrtf(dot(line, line)) / ROUND_SPEED;
    arc_vec3 error;
    error.x = random_float(seed, -AIM_ERROR, AIM_ERROR);
    error.y = random_float(seed, -AIM_ERROR, AIM_ERROR);
    error.z = random_float(seed, -AIM_ERROR, AIM_ERROR);
    const arc_vec3 way =
        add_scaled(add_scaled(line, gravity, -time * time / 2), error, time * ROUND_SPEED);
    return (arc_launch){.position = muzzle,
                        .velocity =
                            add_scaled((arc_vec3){0}, way, ROUND_SPEED / sqrtf(dot(way, way)))};
}

static arc_vec3 spine_point(const track *path, uint32_t frame, float height) {
    return body_point(path, angle_at(path, frame), 0, height);
}

void shooter_animate_players(shooter_script *script, uint64_t *seed) {
    track tracks[PLAYERS];
    for (uint32_t player = 0; player < PLAYERS; player++) {
        tracks[player].x = random_float(seed, LEAST_COORDINATE, MOST_COORDINATE);
        tracks[player].z = random_float(seed, LEAST_COORDINATE, MOST_COORDINATE);
        tracks[player].first_angle = random_float(seed, 0, FULL_TURN);
    }
    for (uint32_t i = 0; i < CAPSULES; i++) {
        script->sizes[i] = limbs[i % PLAYER_CAPSULES].size;
    }
    for (uint32_t frame = 0; frame < SHOOTER_SCRIPT_FRAMES; frame++) {
        shooter_frame *now = &script->frames[frame];
        for (uint32_t i = 0; i < CAPSULES; i++) {
            const track *path = &tracks[i / PLAYER_CAPSULES];
            now->poses[i] = pose_limb(&limbs[i % PLAYER_CAPSULES], path, angle_at(path, frame + 1));
        }
        for (uint32_t player = 0; player < PLAYERS; player++) {
            const uint32_t other = (player + 1 + random_index(seed, PLAYERS - 1)) % PLAYERS;
            now->rounds[player] = aim_round(spine_point(&tracks[player], frame, EYE_HEIGHT),
                                            spine_point(&tracks[other], frame, CHEST_HEIGHT),
                                            script->hills.gravity, seed);
        }
    }
}
