// The kernels behind queue.c, compiled for each instruction set. `axes` is always a constant. Their
// loops are kept apart, so that none waits on a cache miss to learn where to store.

static uint32_t ARC_LANED(list_picks)(const arc_bitset *picked, uint32_t *indices) {
    uint32_t count = 0;
    vi index = vi_load(arc_lane_numbers);
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t bits = picked->words[word];
        ARC_UNROLLED for (uint32_t lane = 0; bits && lane < 32; lane += ARC_LANES) {
            count += vi_store_chosen(indices + count, vi_add(index, vi_splat(lane)),
                                     bits >> lane & ARC_ALL_LANES);
        }
        index = vi_add(index, vi_splat(32));
    }
    return count;
}

ARC_INLINE void ARC_LANED(gather_column)(const float *from, const uint32_t *indices, float *to) {
    vf_store(to, vi_as_float(vi_gather((const uint32_t *)from, indices)));
}

// Appends the picks to the queue's columns and entries, and the rest of the last vector too.
ARC_INLINE void ARC_LANED(gather_picks)(const pick_job *job, arc_flight_queue *queue,
                                        uint32_t axes) {
    const arc_flight_columns from = job->flight->before;
    const size_t first = queue->count;
    const size_t first_own = queue->count - queue->paired;
    for (size_t i = 0, count = job->count; i < count; i += ARC_LANES) {
        uint32_t lanes[ARC_LANES];
        ARC_UNROLLED for (size_t lane = 0; lane < ARC_LANES; lane++) {
            lanes[lane] = job->indices[i + lane];
        }
        ARC_EACH_AXIS (column, 2 * axes) {
            ARC_LANED(gather_column)(from.start[column], lanes, &queue->start[column][first + i]);
        }
        vi_store(&queue->entries[first + i],
                 vi_add(vi_load(job->indices + i), vi_splat(job->first_index)));
    }
    for (size_t i = 0; from.gains && i < job->count; i += ARC_LANES) {
        ARC_LANED(gather_column)(from.gains, job->indices + i, &queue->own[0][first_own + i]);
        ARC_LANED(gather_column)(from.drops, job->indices + i, &queue->own[1][first_own + i]);
    }
    for (size_t i = 0; from.radii && i < job->count; i += ARC_LANES) {
        ARC_LANED(gather_column)(from.radii, job->indices + i, &queue->own[2][first_own + i]);
    }
}

// Most picks are in a cell with one proxy, and miss its sphere or its box. This drops those, and
// returns how many are left.
ARC_INLINE uint32_t ARC_LANED(drop_plain_misses)(const pick_job *job, arc_flight_queue *queue,
                                                 uint32_t axes) {
    const arc_integration kind = *job->integration;
    const arc_grid *grid = kind.grid;
    const arc_flight_columns columns = columns_of_queue(queue, queue->count);
    const uint32_t count = job->count;
    const uint32_t *heads = grid->heads;
    uint32_t proxies[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    uint16_t kept[ARC_MAX_SEGMENTS / ARC_LANES + 1];
    for (size_t i = 0; i < count; i += ARC_LANES) {
        uint32_t buckets[ARC_LANES];
        ARC_UNROLLED for (size_t lane = 0; lane < ARC_LANES; lane++) {
            buckets[lane] = job->buckets[job->indices[i + lane]];
        }
        const vi lists = vi_gather(heads, buckets);
        const vm is_lone = vi_equal(vi_shift_right(lists, 31), vi_splat(0));
        vi_store(proxies + i, vf_as_bits(vf_select(is_lone, vi_as_float(lists), vf_splat(0))));
        kept[i / ARC_LANES] = (uint16_t)(vm_bits(is_lone) ^ ARC_ALL_LANES);
    }
    for (size_t i = 0; i < count; i += ARC_LANES) {
        const wide_flight flight = ARC_LANED(load_flight)(&kind, &columns, i, axes);
        const wide_segment segment = ARC_LANED(segment_of_flight)(&kind, &flight, axes);
        vf sphere[4];
        vf_load_rows((const float *)grid->spheres, 4, proxies + i, sphere);
        vm near = ARC_LANED(nears_sphere)(&segment, sphere, axes);
        vf half[4];
        vf_load_rows(grid->proxies->half, sizeof(arc_proxy) / sizeof(float), proxies + i, half);
        ARC_EACH_AXIS (axis, axes) {
            const vf span = vf_add(vf_abs(segment.half[axis]), vf_add(half[axis], segment.pad));
            near =
                vm_and(near, vf_at_most(vf_abs(vf_sub(segment.middle[axis], sphere[axis])), span));
        }
        kept[i / ARC_LANES] |= (uint16_t)vm_bits(near);
    }
    for (size_t i = 0; job->any_noticed && i < count; i += ARC_LANES) {
        kept[i / ARC_LANES] |=
            (uint16_t)ARC_LANED(bits_at)(job->flight->noticed.words, job->indices + i);
    }
    kept[(count - 1) / ARC_LANES] &=
        (uint16_t)arc_first_lanes((count - 1) % ARC_LANES + 1, ARC_LANES);

    const size_t first = queue->count;
    const size_t first_own = queue->count - queue->paired;
    uint32_t left = 0;
    for (size_t i = 0; i < count; i += ARC_LANES) {
        const uint32_t lanes = kept[i / ARC_LANES];
        ARC_EACH_AXIS (column, 2 * axes) {
            ARC_LANED(pack_floats)(&queue->start[column][first], left, i, lanes);
        }
        if (columns.gains) {
            ARC_LANED(pack_floats)(&queue->own[0][first_own], left, i, lanes);
            ARC_LANED(pack_floats)(&queue->own[1][first_own], left, i, lanes);
        }
        if (columns.radii) {
            ARC_LANED(pack_floats)(&queue->own[2][first_own], left, i, lanes);
        }
        left += vi_store_chosen(&queue->entries[first + left], vi_load(&queue->entries[first + i]),
                                lanes);
    }
    return left;
}

// Returns how many it has appended.
static uint32_t ARC_LANED(queue_picks)(const pick_job *job, arc_flight_queue *queue) {
    if (queue->dimensions == 3) {
        ARC_LANED(gather_picks)(job, queue, 3);
        return job->buckets ? ARC_LANED(drop_plain_misses)(job, queue, 3) : job->count;
    }
    ARC_LANED(gather_picks)(job, queue, 2);
    return job->buckets ? ARC_LANED(drop_plain_misses)(job, queue, 2) : job->count;
}

ARC_INLINE void ARC_LANED(describe_on)(const arc_integration *given, arc_flight_queue *queue,
                                       arc_padded_segment *segments, uint32_t *due, uint32_t axes) {
    const arc_integration kind = *given;
    const arc_flight_columns columns = columns_of_queue(queue, queue->paired);
    const size_t stride = sizeof *segments / sizeof(uint32_t);
    uint32_t *entries = queue->entries + queue->paired;
    for (size_t i = 0, count = queue->count - queue->paired; i < count; i += ARC_LANES) {
        const wide_flight flight = ARC_LANED(load_flight)(&kind, &columns, i, axes);
        const wide_segment segment = ARC_LANED(segment_of_flight)(&kind, &flight, axes);
        const vf flat[4] = {segment.middle[0], segment.middle[1], segment.half[0], segment.half[1]};
        const vf rest[4] = {segment.middle[2], segment.half[2], segment.pad,
                            vi_as_float(vi_splat(ARC_SKIPS_NONE))};
        vf_store_rows((float *)(segments + i), stride, flat);
        vf_store_rows((float *)(segments + i) + 4, stride, rest);

        vf end[3];
        ARC_EACH_AXIS (axis, axes) {
            end[axis] =
                vf_add(flight.position[axis], vf_add(segment.half[axis], segment.half[axis]));
        }
        const vi flag = vi_splat(ARC_QUEUED_DUE);
        vf marked = vf_select(ARC_LANED(within)(end, &kind.safe_bounds, axes),
                              vi_as_float(vi_load(entries + i)),
                              vi_as_float(vi_or(vi_load(entries + i), flag)));
        if (kind.rest_speed >= 0) {
            marked = vf_select(ARC_LANED(may_rest)(&kind, &flight, axes),
                               vi_as_float(vi_or(vi_load(entries + i), flag)), marked);
        }
        vi_store(entries + i, vf_as_bits(marked));
        due[i / 32] |= vm_bits(vi_equal(vi_and(vf_as_bits(marked), flag), flag)) << i % 32;
    }
}

// Writes the segment of each entry that is not yet paired, and marks as due any that may leave the
// bounds or come to rest. `due` gets a bit for each that then is, and for some past the end.
static void ARC_LANED(describe_entries)(const arc_integration *integration, arc_flight_queue *queue,
                                        arc_padded_segment *segments, uint32_t *due) {
    if (queue->dimensions == 3) {
        ARC_LANED(describe_on)(integration, queue, segments, due, 3);
    } else {
        ARC_LANED(describe_on)(integration, queue, segments, due, 2);
    }
}
