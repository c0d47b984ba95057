// The columns in which free_flight.c flies a run of the queue.
#ifndef ARC_WORLD_STEP_FLIGHT_TABLE_H
#define ARC_WORLD_STEP_FLIGHT_TABLE_H

#include "world/step/free_flight.h"
#include "world/step/segment.h"

typedef float float_column[ARC_TABLE_SWEEPS];

// A row for each entry of the queue from `first_entry` on. The masks have a bit for each.
typedef struct flight_table {
    _Alignas(64) arc_sweep_column velocity[3], time; // at the start of the sweep

    // Of a lively surface: its velocity, and what it adds to the least hop; see arc_rise_of_body.
    arc_sweep_column surface[3], least_hop, body_rise;
    float_column radius, time_scale;
    float_column end[3], end_velocity[3];
    float_column staged[12];
    arc_contact_vectors vectors[ARC_TABLE_SWEEPS];
    arc_record *records[ARC_TABLE_SWEEPS];
    float *states[ARC_TABLE_SWEEPS]; // in the first column of its block
    arc_sweep_table sweeps;
    uint64_t remembers;     // some collider, which its list leaves out
    uint64_t hopped;        // clear of its contact
    uint64_t on_parts;      // that was with a collider of many
    uint64_t clears;        // its sweep misses the primitive that it leaves
    uint64_t quiet;         // its end needs nothing more
    uint32_t pass_number;   // which is how often each that still flies has bounced
    bool takes_back_events; // of a row that turned out to be due
    bool any_lively;        // in this pass; if not, the columns for those are not read

    const arc_step_context *context;
    const arc_integration *integration;
    arc_slice slice; // these two are the context's, where no store can alias them
    arc_contact_rules rules;
    dvec safe_low, safe_high; // the integration's `safe_bounds`
    double rest_square;       // and the signed square of its `rest_speed`
    arc_block *const *blocks;
    arc_flight_queue *queue;
    uint32_t first_entry;
} flight_table;

ARC_INLINE uint32_t *entry_of_row(const flight_table *t, size_t row) {
    return &t->queue->entries[t->first_entry + row];
}

ARC_INLINE void leave_to_solver(flight_table *t, uint64_t rows) {
    t->takes_back_events |= t->pass_number > 0;
    t->queue->paired_may_be_due = true;
    ARC_EACH_ONE (row, rows) {
        *entry_of_row(t, row) |= ARC_QUEUED_DUE;
    }
}

// lively_surfaces.c. Fills in what the bounces of the `met` rows need to know of surfaces that
// move, or have just stopped.
void arc_measure_lively_surfaces(flight_table *t, uint64_t met);

// flight_events.c. Raises the events of the rows that bounce cleanly, stop or pass through, and
// returns those that bounce.
uint64_t arc_report_contacts(flight_table *t);

#endif
