#include "shooter/embree_players.h"

#include "arena/shot.h"

static void skip_ignored(const struct RTCFilterFunctionNArguments *call) {
    const packet_word *rays = (const packet_word *)call->ray;
    const packet_word *hits = (const packet_word *)call->hit;
    const packet_word *capsules = hits + offsetof(struct RTCHit, primID) / sizeof *hits * call->N;
    for (uint32_t lane = 0; lane < call->N; lane++) {
        if (capsules[lane].bits == PACKET_AT(rays, call->N, ray.id, lane).bits) {
            call->valid[lane] = 0;
        }
    }
}

static RTCGeometry create_curves(embree_players *players, RTCDevice device) {
    for (uint32_t i = 0; i < CAPSULES; i++) {
        players->first_ends[i] = 2 * i;
    }
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4,
                               players->ends, 0, sizeof(arena_sphere), 2 * (size_t)CAPSULES);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT,
                               players->first_ends, 0, sizeof(uint32_t), CAPSULES);
    rtcSetGeometryIntersectFilterFunction(geometry, skip_ignored);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    return geometry;
}

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

static void bound_capsule(const struct RTCBoundsFunctionArguments *call) {
    const embree_players *players = call->geometryUserPtr;
    const arc_vec3 a = players->ends[call->primID][0].centre;
    const arc_vec3 b = players->ends[call->primID][1].centre;
    const float radius = players->ends[call->primID][0].radius;
    *call->bounds_o = (struct RTCBounds){
        lesser(a.x, b.x) - radius,  lesser(a.y, b.y) - radius,  lesser(a.z, b.z) - radius,  0,
        greater(a.x, b.x) + radius, greater(a.y, b.y) + radius, greater(a.z, b.z) + radius, 0};
}

// The fraction of `chord` at which its line comes within `radius` of the origin, or infinity.
static float enter_ball(arc_vec3 from, arc_vec3 chord, float radius) {
    const float square = dot(chord, chord);
    const float nearest = -dot(from, chord) / square;
    const arc_vec3 miss = add_scaled(from, chord, nearest);
    const float depth = radius * radius - dot(miss, miss);
    return depth >= 0 ? nearest - sqrtf(depth / square) : INFINITY;
}

// Tests the endless cylinder, and then the end beyond which the line enters that.
static float enter_capsule(const arena_sphere ends[2], arc_vec3 from, arc_vec3 chord) {
    const arc_vec3 axis = add_scaled(ends[1].centre, ends[0].centre, -1);
    const arc_vec3 offset = add_scaled(from, ends[0].centre, -1);
    const float start = dot(offset, axis) / dot(axis, axis);
    const float climb = dot(chord, axis) / dot(axis, axis);
    const float fraction = enter_ball(add_scaled(offset, axis, -start),
                                      add_scaled(chord, axis, -climb), ends[0].radius);
    const float along = start + climb * fraction;
    if (fraction == INFINITY || (along >= 0 && along <= 1)) {
        return fraction;
    }
    return enter_ball(add_scaled(from, ends[along > 1].centre, -1), chord, ends[0].radius);
}

static void intersect_capsule(const struct RTCIntersectFunctionNArguments *call) {
    const embree_players *players = call->geometryUserPtr;
    packet_word *packet = (packet_word *)call->rayhit;
#define AT(field) PACKET_AT(packet, call->N, field, lane)
    for (uint32_t lane = 0; lane < call->N; lane++) {
        if (!call->valid[lane] || AT(ray.id).bits == call->primID) {
            continue;
        }
        const arc_vec3 from = {AT(ray.org_x).number, AT(ray.org_y).number, AT(ray.org_z).number};
        const arc_vec3 chord = {AT(ray.dir_x).number, AT(ray.dir_y).number, AT(ray.dir_z).number};
        const float fraction = enter_capsule(players->ends[call->primID], from, chord);
        if (fraction >= 0 && fraction < AT(ray.tfar).number) {
            AT(ray.tfar).number = fraction;
            AT(hit.primID).bits = call->primID;
            AT(hit.geomID).bits = call->geomID;
        }
    }
#undef AT
}

static RTCGeometry create_user_capsules(embree_players *players, RTCDevice device) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, CAPSULES);
    rtcSetGeometryUserData(geometry, players);
    rtcSetGeometryBoundsFunction(geometry, bound_capsule, NULL);
    rtcSetGeometryIntersectFunction(geometry, intersect_capsule);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
    return geometry;
}

void embree_players_init(embree_players *players, RTCDevice device, embree_shapes shapes) {
    players->scene = rtcNewScene(device);
    rtcSetSceneFlags(players->scene, RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(players->scene, RTC_BUILD_QUALITY_LOW);
    RTCGeometry geometry = shapes == EMBREE_USER ? create_user_capsules(players, device)
                                                 : create_curves(players, device);
    rtcAttachGeometry(players->scene, geometry);
    rtcReleaseGeometry(geometry);
}

void embree_players_move(embree_players *players, const capsule_size *sizes,
                         const capsule_pose *poses) {
    for (uint32_t i = 0; i < CAPSULES; i++) {
        const arc_vec3 axis = capsule_axis(poses[i].rotation);
        const capsule_size size = sizes[i];
        players->ends[i][0] =
            (arena_sphere){add_scaled(poses[i].position, axis, -size.half_length), size.radius};
        players->ends[i][1] =
            (arena_sphere){add_scaled(poses[i].position, axis, size.half_length), size.radius};
    }
    rtcCommitGeometry(rtcGetGeometry(players->scene, 0));
    rtcCommitScene(players->scene);
}
