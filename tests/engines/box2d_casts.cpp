// Worlds and previews against the real Box2D 2.4's casts, which call a near start an overlap and
// drop it.
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <cstdio>
#include <initializer_list>

#include "support/host_trials.h"

namespace {

constexpr float thickness = 1;

// What Box2D adds to every polygon in a shape cast, and then lets a shape sink into.
constexpr float skin = b2_polygonRadius;

struct Room {
    b2PolygonShape walls[ROOM_CORNERS];
};

// Each wall is a slab behind its side. The groove's are deepened straight down, so that they stay
// under the floor.
Room make_room() {
    Room room;
    for (int side = 0; side < ROOM_CORNERS; side++) {
        const arc_vec3 from = room_corners[side];
        const arc_vec3 to = room_corners[(side + 1) % ROOM_CORNERS];
        b2Vec2 out(to.y - from.y, from.x - to.x);
        out.Normalize();
        const b2Vec2 back = thickness * (out.y < 0 ? b2Vec2(0, -1) : out);
        const b2Vec2 corners[] = {{from.x, from.y},
                                  {to.x, to.y},
                                  b2Vec2(to.x, to.y) + back,
                                  b2Vec2(from.x, from.y) + back};
        room.walls[side].Set(corners, 4);
        room.walls[side].m_radius = 0;
    }
    return room;
}

bool cast_ray(const b2PolygonShape &wall, b2Vec2 from, b2Vec2 to, b2RayCastOutput &hit) {
    b2Transform still;
    still.SetIdentity();
    return wall.RayCast(&hit, {from, to, 1}, still, 0);
}

bool cast_circle(const b2PolygonShape &wall, b2Vec2 from, b2Vec2 to, float radius,
                 b2RayCastOutput &hit) {
    b2CircleShape circle;
    circle.m_radius = radius;
    b2ShapeCastInput input;
    input.proxyA.Set(&wall, 0);
    input.proxyB.Set(&circle, 0);
    input.transformA.SetIdentity();
    input.transformB.Set(from, 0);
    input.translationB = to - from;
    b2ShapeCastOutput output;
    const bool met = b2ShapeCast(&output, &input);
    hit = {output.normal, output.lambda};
    return met;
}

arc_host_hit cast(const void *context, const arc_segment *segment, uint64_t passed) {
    const b2Vec2 from(segment->from.x, segment->from.y);
    const b2Vec2 to(segment->to.x, segment->to.y);
    arc_host_hit first = {};
    for (uint64_t key = 1; key <= ROOM_CORNERS; key++) {
        const b2PolygonShape &wall = static_cast<const Room *>(context)->walls[key - 1];
        b2RayCastOutput hit;
        const bool met = segment->radius > 0 ? cast_circle(wall, from, to, segment->radius, hit)
                                             : cast_ray(wall, from, to, hit);
        if (met && key != passed && (first.key == 0 || hit.fraction < first.fraction)) {
            first.key = key;
            first.fraction = hit.fraction;
            first.normal = {hit.normal.x, hit.normal.y, 0};
        }
    }
    return first;
}

bool report(const char *what, float radius, trial_counts counts) {
    const bool passed = counts.escaped + counts.jammed + counts.astray + counts.restless == 0;
    std::printf("%s %u %s of radius %g: %u escaped, %u jammed, %u astray, %u restless\n",
                passed ? "ok    " : "FAILED", counts.shots, what, static_cast<double>(radius),
                counts.escaped, counts.jammed, counts.astray, counts.restless);
    return passed;
}

} // namespace

int main() {
    const Room room = make_room();
    const trial_host host = {cast, &room, skin};
    bool passed = true;
    for (const float radius : {0.0F, 0.05F, 0.25F}) {
        passed &= report("shots", radius, try_world_in_room(&host, radius, {0, 300, 300}));
        passed &= report("previews", radius, try_previews_in_room(&host, radius, {0, 300, 300}));
    }
    return passed ? 0 : 1;
}
