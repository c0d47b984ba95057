// Many sweeps by columns, so that they can be planned and searched in lanes. They have the same
// forces, and none remembers a collider. The contacts are those that batch_sweep.h would give.
#ifndef ARC_COLLISION_SWEEP_TABLE_H
#define ARC_COLLISION_SWEEP_TABLE_H

#include "collision/broad_phase/pairs.h"
#include "collision/narrow_phase/contact.h"

// A set of rows is a word, with a bit for each.
#define ARC_TABLE_SWEEPS 64u

// A sweep of fewer seconds than this may lose its forces to underflow.
#define ARC_BRIEFEST_TABLE 1e-30

typedef double arc_sweep_column[ARC_TABLE_SWEEPS];

// The fields are those of arc_contact, and are of use only in the rows that have `met` one.
typedef struct arc_contact_columns {
    _Alignas(64) arc_sweep_column fraction, normal[3], distance;
    uint32_t slot[ARC_TABLE_SWEEPS], part[ARC_TABLE_SWEEPS];
    uint64_t met, overlapped, stalled, on_edge;
    uint64_t rivalled; // it may have other contacts, later than this
} arc_contact_columns;

// The fields are those of arc_sweep.
typedef struct arc_sweep_table {
    _Alignas(64) arc_sweep_column position[3], velocity[3], acceleration[3], drag;
    arc_sweep_column radius, magnitude, first_moment;
    arc_contact_columns first; // in the last search
    uint64_t reports_overlaps; // with every collider; the other rows, with none
    double last_moment;
    uint32_t layers, passing_layers;
    bool drags, straight; // of every one

    // Every pair that it is given is on its layers, and the columns below are not read.
    bool heeds_all;
    arc_id ignore[ARC_TABLE_SWEEPS];
    uint32_t cleared_slot[ARC_TABLE_SWEEPS], cleared_part[ARC_TABLE_SWEEPS];
} arc_sweep_table;

// These take an array of three columns.
#define ARC_ROW_VECTOR(columns, row)                                                               \
    ((dvec){(columns)[0][row], (columns)[1][row], (columns)[2][row]})

ARC_INLINE void arc_set_row_vector(arc_sweep_column columns[3], size_t row, dvec v) {
    columns[0][row] = v.x;
    columns[1][row] = v.y;
    columns[2][row] = v.z;
}

// All but its `end`. Inlined, only the fields that are used cost anything.
ARC_INLINE arc_sweep arc_sweep_in_row(const arc_sweep_table *table, size_t row) {
    return (arc_sweep){.path = {ARC_ROW_VECTOR(table->position, row),
                                ARC_ROW_VECTOR(table->velocity, row),
                                ARC_ROW_VECTOR(table->acceleration, row), table->drag[row]},
                       .radius = table->radius[row],
                       .magnitude = table->magnitude[row],
                       .moments = {table->first_moment[row], table->last_moment},
                       .ignore = table->heeds_all ? 0 : table->ignore[row],
                       .layers = table->layers,
                       .overlaps_from = table->reports_overlaps >> row & 1 ? 0 : ARC_NO_SLOT,
                       .cleared_slot = table->heeds_all ? ARC_NO_SLOT : table->cleared_slot[row],
                       .cleared_part = table->heeds_all ? 0 : table->cleared_part[row],
                       .passing = {.layers = table->passing_layers}};
}

// The table's own fields are the caller's to set.
ARC_INLINE void arc_put_sweep_in_row(arc_sweep_table *table, size_t row, const arc_sweep *sweep) {
    arc_set_row_vector(table->position, row, sweep->path.position);
    arc_set_row_vector(table->velocity, row, sweep->path.velocity);
    arc_set_row_vector(table->acceleration, row, sweep->path.acceleration);
    table->drag[row] = sweep->path.drag;
    table->radius[row] = sweep->radius;
    table->magnitude[row] = sweep->magnitude;
    table->first_moment[row] = sweep->moments[0];
    table->ignore[row] = sweep->ignore;
    table->cleared_slot[row] = sweep->cleared_slot;
    table->cleared_part[row] = sweep->cleared_part;
}

// For a row that has met one.
ARC_INLINE arc_contact arc_contact_in_row(const arc_sweep_table *table, size_t row) {
    const arc_contact_columns *first = &table->first;
    const bool on_edge = first->on_edge >> row & 1;
    const arc_contact_type unless_stalled =
        first->overlapped >> row & 1 ? ARC_CONTACT_OVERLAP : ARC_CONTACT_TOUCH;
    return (arc_contact){.order =
                             arc_contact_order(first->fraction[row], on_edge, first->slot[row]),
                         .fraction = first->fraction[row],
                         .normal = ARC_ROW_VECTOR(first->normal, row),
                         .distance = first->distance[row],
                         .slot = first->slot[row],
                         .part = first->part[row],
                         .type = first->stalled >> row & 1 ? ARC_CONTACT_STALL : unless_stalled,
                         .on_edge = on_edge};
}

// Finds the first contacts of some `rows`, and returns those that have one. `lists` has each row's
// list among `pairs`, and none of theirs is empty.
uint64_t arc_sweep_rows(const arc_scene *scene, arc_isa isa, arc_sweep_table *table, uint64_t rows,
                        const uint16_t *lists, const arc_pair *pairs);

#endif
