// Finds a tracer's contacts through the host's straight casts.
#ifndef ARC_PREVIEW_CHORDS_H
#define ARC_PREVIEW_CHORDS_H

#include "preview/tracer.h"

#define ARC_REMEMBERED_PLANES 3u

// Where the centre was at a contact, and the way out.
typedef struct arc_contact_plane {
    dvec position, normal;
} arc_contact_plane;

// How far the search of the run in hand has come. Times count from the run's start.
typedef struct arc_chord_search {
    double tolerance;
    double time;       // it is clear so far
    double fine_until; // a chord that ends here hit, and is being cast again in short ones
    arc_contact_plane planes[ARC_REMEMBERED_PLANES];
    uint32_t plane_count; // ever met
} arc_chord_search;

// Writes the next chords, at least one, and returns how many.
uint32_t arc_chords_write(const arc_chord_search *chords, const arc_tracer *tracer,
                          arc_segment *segments, uint32_t capacity);

// Takes the checked results of the first `count` of them.
void arc_chords_answer(arc_chord_search *chords, arc_tracer *tracer, const arc_hit *hits,
                       uint32_t count, arc_leg_buffer buffer);

#endif
