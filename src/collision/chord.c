#include "collision/chord.h"

#include "collision/manifold.h"
#include "collision/materials.h"
#include "collision/past.h"

typedef struct chord_line {
    const arc_scene *scene;
    arc_body body; // two-sided
    double moment;
    dvec point, way;
    double far; // the whole body lies within this distance of the point
} chord_line;

// Where the line meets the surface.
typedef struct line_crossing {
    double distance;
    dvec normal; // against the cast
    uint32_t part;
} line_crossing;

// Casts a ray along the line, from one distance to another. False if it misses.
static bool cast_along_line(const chord_line *line, double from, double to,
                            line_crossing *crossing) {
    arc_sweep ray = {.path = {.position = dv_add_scaled(line->point, line->way, from),
                              .velocity = dv_scale(line->way, to - from)}};
    arc_sweep_prepare(&ray, 0, ARC_ALL_LAYERS);
    ray.moments[0] = ray.moments[1] = line->moment;
    ray.overlaps_from = ARC_NO_SLOT;
    arc_contact contact;
    arc_clear_contact(&contact);
    arc_sweep_body(line->scene, &ray, ARC_WHOLE_SWEEP, &line->body, ARC_EVERY_PART, &contact);
    if (contact.type != ARC_CONTACT_TOUCH) {
        return false;
    }
    *crossing =
        (line_crossing){from + (to - from) * contact.fraction, contact.normal, contact.part};
    return true;
}

static bool chord_of_convex(const chord_line *line, line_crossing *entry, line_crossing *exit) {
    return cast_along_line(line, line->far, -line->far, exit) && exit->distance > 0 &&
           cast_along_line(line, -line->far, line->far, entry);
}

static bool chord_of_plane(const chord_line *line, line_crossing *entry, line_crossing *exit) {
    arc_support plane;
    arc_measure_support(line->scene, arc_slot_of(line->body.id), 0, line->moment, line->point,
                        dv_zero(), &plane);
    const double rate = dv_dot(line->way, plane.normal);
    *entry = (line_crossing){-ARC_ENDLESS, plane.normal, 0};
    *exit = (line_crossing){ARC_ENDLESS, plane.normal, 0};
    if (arc_abs(rate) * ARC_ENDLESS <= arc_abs(plane.distance)) {
        return plane.distance < 0;
    }
    (rate < 0 ? entry : exit)->distance = -plane.distance / rate;
    return exit->distance > 0;
}

// Whether a ray that crossed there came from within the mesh.
static bool came_from_within(const chord_line *line, const line_crossing *crossing) {
    arc_primitive triangle;
    arc_geometry_primitive(line->body.geometry, NULL, crossing->part, &triangle);
    const dvec across = dv_cross(dv_sub(triangle.b, triangle.a), dv_sub(triangle.c, triangle.a));
    const dvec turned = dq_rotate(arc_body_rotation_at(&line->body, line->moment), across);
    return dv_dot(turned, crossing->normal) * line->body.geometry->winding < 0;
}

static bool chord_of_mesh(const chord_line *line, line_crossing *entry, line_crossing *exit) {
    if (!cast_along_line(line, 0, line->far, exit)) {
        return false;
    }
    if (came_from_within(line, exit)) {
        if (!cast_along_line(line, 0, -line->far, entry)) {
            return false;
        }
        entry->distance = arc_min(entry->distance, -DBL_MIN);
        entry->normal = dv_scale(entry->normal, -1);
    } else {
        *entry = *exit;
        const double within = entry->distance + arc_chord_margin(&line->body, line->point);
        if (!cast_along_line(line, within, line->far, exit)) {
            return false;
        }
    }
    exit->normal = dv_scale(exit->normal, -1);
    return true;
}

// The line in a tile map's frame.
typedef struct tile_line {
    const arc_body *body;
    dquat rotation;
    double point[2], way[2], sides[2];
} tile_line;

// The solid tile at a column and a row, or ARC_EVERY_PART.
static uint32_t solid_tile_at(const arc_body *body, const double cell[2]) {
    const arc_stored_geometry *map = body->geometry;
    if (cell[0] < 0 || cell[0] >= map->columns || cell[1] < 0 || cell[1] >= map->rows) {
        return ARC_EVERY_PART;
    }
    const uint32_t part = (uint32_t)cell[0] + (uint32_t)cell[1] * map->columns;
    return body->tiles[part / 32] >> part % 32 & 1 ? part : ARC_EVERY_PART;
}

// Goes from the tile `part` along the line, or back with a `sign` of -1, to the end of the solid
// tiles. Returns where the material first changes on the way.
static double walk_solid_tiles(const tile_line *line, uint32_t part, double sign,
                               line_crossing *end) {
    const uint32_t row = part / line->body->geometry->columns;
    const uint32_t material = arc_material_number_at(line->body, part);
    double cell[2] = {part % line->body->geometry->columns, row};
    double change = ARC_ENDLESS;
    for (uint32_t next = part; next != ARC_EVERY_PART;) {
        double gone[2];
        for (int axis = 0; axis < 2; axis++) {
            const double rate = sign * line->way[axis];
            const double side = (cell[axis] + (rate > 0)) * line->sides[axis];
            gone[axis] = arc_abs(rate) > 1e-100 ? (side - line->point[axis]) / rate : DBL_MAX;
        }
        const int axis = gone[1] < gone[0];
        const double step = sign * line->way[axis] > 0 ? 1 : -1;
        *end = (line_crossing){
            sign * gone[axis],
            dq_rotate(line->rotation, (dvec){axis ? 0 : step, axis ? step : 0, 0}), next};
        cell[axis] += step;
        next = solid_tile_at(line->body, cell);
        const bool changes =
            next == ARC_EVERY_PART || arc_material_number_at(line->body, next) != material;
        change = changes ? arc_min(change, gone[axis]) : change;
    }
    return change;
}

static bool chord_of_tiles(const chord_line *line, line_crossing *entry, line_crossing *exit,
                           arc_chord *chord) {
    const arc_body *body = &line->body;
    const dquat rotation = arc_body_rotation_at(body, line->moment);
    const dvec point = dq_rotate(dq_inverse(rotation),
                                 dv_sub(line->point, arc_body_centre_at(body, line->moment)));
    const dvec way = dq_rotate(dq_inverse(rotation), line->way);
    const tile_line local = {body,
                             rotation,
                             {point.x, point.y},
                             {way.x, way.y},
                             {body->geometry->cell_width, body->geometry->cell_depth}};
    uint32_t part = solid_tile_at(body, (double[2]){arc_floor(point.x / local.sides[0]),
                                                    arc_floor(point.y / local.sides[1])});
    if (part != ARC_EVERY_PART) {
        walk_solid_tiles(&local, part, -1, entry);
        entry->distance = arc_min(entry->distance, -DBL_MIN);
    } else if (cast_along_line(line, 0, line->far, entry)) {
        part = entry->part;
    } else {
        return false;
    }
    entry->part = part;
    chord->change = arc_max(walk_solid_tiles(&local, part, 1, exit), 0);
    return true;
}

bool arc_find_chord(const arc_scene *scene, const arc_body *body, double moment, dvec point,
                    dvec way, arc_chord *chord) {
    arc_body room;
    body = arc_body_if_seen(scene, body, &room);
    if (!body) {
        return false;
    }
    const double offset = dv_length(dv_sub(point, arc_body_centre_at(body, moment)));
    const chord_line line = {
        scene, arc_two_sided(body), moment, point, way, offset + 2 * (double)body->extent};
    line_crossing entry;
    line_crossing exit;
    bool is_found = false;
    if (body->tiles) {
        is_found = chord_of_tiles(&line, &entry, &exit, chord);
    } else if (body->traits & ARC_TRAIT_SOLID_MESH) {
        is_found = chord_of_mesh(&line, &entry, &exit);
    } else if (arc_has_inside(body)) {
        is_found = body->shape == ARC_SHAPE_PLANE ? chord_of_plane(&line, &entry, &exit)
                                                  : chord_of_convex(&line, &entry, &exit);
    }
    if (is_found) {
        *chord =
            (arc_chord){entry.distance, exit.distance, body->tiles ? chord->change : exit.distance,
                        entry.normal,   exit.normal,   entry.part,
                        exit.part};
    }
    return is_found;
}

bool arc_is_within_mesh(const arc_scene *scene, const arc_body *body, double moment, dvec point,
                        arc_chord *chord) {
    const dvec askew = {2.0 / 7, 6.0 / 7, 3.0 / 7}; // so that it seldom runs along an edge
    return body->traits & ARC_TRAIT_SOLID_MESH &&
           arc_find_chord(scene, body, moment, point, askew, chord) && chord->entry < 0;
}

typedef struct overlap_search {
    const arc_scene *scene;
    const arc_sweep *sweep;
    arc_contact *first;
} overlap_search;

// One that starts on the surface, to rounding, is left to the triangles.
static double offer_visited_mesh(void *context, uint32_t slot) {
    const overlap_search *search = context;
    const arc_sweep *sweep = search->sweep;
    const arc_body *body = &search->scene->bodies[slot];
    const uint64_t order = arc_contact_order(0, false, slot);
    arc_chord chord;
    if (slot < sweep->overlaps_from || order > search->first->order ||
        order < sweep->passing.from || body->traits & ARC_TRAIT_ONE_WAY ||
        !arc_sweep_heeds(sweep, body) ||
        !arc_is_within_mesh(search->scene, body, sweep->moments[0], sweep->path.position, &chord)) {
        return 1;
    }
    const bool leaves_back = -chord.entry < chord.exit;
    const double depth = leaves_back ? -chord.entry : chord.exit;
    if (depth > 4 * arc_ulp(sweep->magnitude)) {
        *search->first = (arc_contact){
            .order = order,
            .normal = dv_add(leaves_back ? chord.entry_normal : chord.exit_normal, dv_zero()),
            .distance = -depth,
            .slot = slot,
            .part = leaves_back ? chord.part : chord.exit_part,
            .type = ARC_CONTACT_OVERLAP};
    }
    return 1;
}

void arc_offer_mesh_overlaps(const arc_scene *scene, const arc_sweep *sweep, arc_contact *first) {
    if (scene->solid_mesh_count && sweep->overlaps_from != ARC_NO_SLOT) {
        const dvec start = sweep->path.position;
        arc_bvh_walk(&scene->bvh,
                     &(arc_walk){start, start,
                                 sweep->magnitude * ARC_CULL_MARGIN + arc_reach_of_view(scene), 1,
                                 offer_visited_mesh, &(overlap_search){scene, sweep, first}});
    }
}
