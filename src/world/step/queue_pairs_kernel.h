// The kernel behind queue_pairs.c, compiled for each instruction set. `axes` and `is_plain` are
// always constants.

ARC_INLINE void ARC_LANED(describe_on)(const arc_integration *given, arc_flight_queue *queue,
                                       segment_column *segments, uint32_t *due, bool is_plain,
                                       uint32_t axes) {
    arc_integration kind = *given;
    arc_flight_columns columns = columns_of_queue(queue, axes);
    if (is_plain) {
        columns.gains = columns.drops = columns.radii = NULL;
        kind.drag = 0;
    }
    const bool newest_may_be_due = !is_plain && queue->newest_may_be_due;
    uint32_t *entries = queue->entries + queue->paired;
    for (size_t i = 0, count = queue->count - queue->paired; i < count; i += ARC_LANES) {
        const wide_flight flight = ARC_LANED(load_flight)(&kind, &columns, i, axes);
        const wide_segment segment = ARC_LANED(segment_of_flight)(&kind, &flight, axes);
        ARC_EACH_AXIS (axis, 3) {
            vf_store(&segments[ARC_SEGMENT_MIDDLE + axis][i], segment.middle[axis]);
            vf_store(&segments[ARC_SEGMENT_HALF + axis][i], segment.half[axis]);
        }
        vf_store(&segments[ARC_SEGMENT_PAD][i], segment.pad);

        if (!newest_may_be_due) {
            continue;
        }

        // One that the kernel has not moved may slide instead.
        const vi unflown = vi_splat(ARC_QUEUED_UNFLOWN);
        const vf wider = vf_add(segment.pad, vf_mul(vf_splat(kind.slide_pull), flight.drop));
        vf_store(&segments[ARC_SEGMENT_PAD][i],
                 vf_select(vi_equal(vi_and(vi_load(entries + i), unflown), unflown), wider,
                           segment.pad));

        // The true end is rounded, and lies between a step a little shorter and one a little
        // longer.
        const vi flag = vi_splat(ARC_QUEUED_DUE);
        const vf flagged = vi_as_float(vi_or(vi_load(entries + i), flag));
        vf marked = vi_as_float(vi_load(entries + i));
        for (int longer = 0; longer < 2; longer++) {
            const vf halves = vf_splat(longer ? 2 + 0x1p-18f : 2 - 0x1p-18f);
            vf end[3];
            ARC_EACH_AXIS (axis, axes) {
                end[axis] = vf_mul_add(segment.half[axis], halves, flight.position[axis]);
            }
            marked = vf_select(ARC_LANED(within)(end, &kind.safe_bounds, axes), marked, flagged);
        }
        if (kind.rest_speed >= 0) {
            marked = vf_select(ARC_LANED(may_rest)(&kind, &flight, axes), flagged, marked);
        }
        vi_store(entries + i, vf_as_bits(marked));
        due[i / 32] |= vm_bits(vi_equal(vi_and(vf_as_bits(marked), flag), flag)) << i % 32;
    }
}

// Writes the segment of each entry that is not yet paired, and marks as due any that may leave the
// bounds or come to rest. `due` gets a bit for each that then is, and for some past the end.
static void ARC_LANED(describe_entries)(const arc_integration *integration, arc_flight_queue *queue,
                                        segment_column *segments, uint32_t *due) {
    const bool is_plain = !ARC_SMALL_MODULE && integration->drag == 0 &&
                          !(queue->newest_may_be_due || queue->has_gains || queue->has_radii);
    if (queue->dimensions == 3 && is_plain) {
        ARC_LANED(describe_on)(integration, queue, segments, due, true, 3);
    } else if (queue->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(describe_on)(integration, queue, segments, due, false, 3);
    } else if (is_plain) {
        ARC_LANED(describe_on)(integration, queue, segments, due, true, 2);
    } else {
        ARC_LANED(describe_on)(integration, queue, segments, due, false, 2);
    }
}
