// The stages of pairs.c that work on queues of candidates, compiled for each instruction set.
// `axes` is always a constant.

ARC_INLINE wide_segment ARC_LANED(load_segments)(const float *columns, size_t stride, size_t i,
                                                 uint32_t axes) {
    wide_segment segment;
    segment.middle[2] = segment.half[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        segment.middle[axis] = vf_load(columns + (ARC_SEGMENT_MIDDLE + axis) * stride + i);
        segment.half[axis] = vf_load(columns + (ARC_SEGMENT_HALF + axis) * stride + i);
    }
    segment.pad = vf_load(columns + ARC_SEGMENT_PAD * stride + i);
    return segment;
}

// Copies the segments as rows, which are quicker to gather, if `count` gathers will repay that.
static void ARC_LANED(expect_gathers)(pair_finder *finder, uint32_t count) {
    const arc_pairing job = finder->job;
    if (finder->has_rows || (count < job.count && !ARC_SMALL_MODULE)) {
        return;
    }
    finder->has_rows = true;
    for (size_t i = 0; i < job.count; i += ARC_LANES) {
        const wide_segment segment = ARC_LANED(load_segments)(job.segments, job.stride, i, 3);
        const vf flat[4] = {segment.middle[0], segment.middle[1], segment.half[0], segment.half[1]};
        const vf rest[4] = {segment.middle[2], segment.half[2], segment.pad, segment.pad};
        vf_store_rows(finder->rows[i], ROW_FLOATS, flat);
        vf_store_rows(finder->rows[i] + 4, ROW_FLOATS, rest);
    }
}

ARC_INLINE vf ARC_LANED(gather_of_segments)(const arc_pairing *job, size_t column,
                                            const uint32_t *numbers) {
    return vi_as_float(vi_gather((const uint32_t *)job->segments + column * job->stride, numbers));
}

// Call expect_gathers first.
ARC_INLINE wide_segment ARC_LANED(gather_segments)(const pair_finder *finder,
                                                   const uint32_t *numbers, uint32_t axes) {
    if (finder->has_rows || ARC_SMALL_MODULE) {
        vf flat[4];
        vf rest[4];
        vf_load_rows(finder->rows[0], ROW_FLOATS, numbers, flat);
        vf_load_rows(finder->rows[0] + 4, ROW_FLOATS, numbers, rest);
        return (wide_segment){{flat[0], flat[1], rest[0]}, {flat[2], flat[3], rest[1]}, rest[2]};
    }
    const arc_pairing *job = &finder->job;
    wide_segment segment;
    segment.middle[2] = segment.half[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        segment.middle[axis] =
            ARC_LANED(gather_of_segments)(job, ARC_SEGMENT_MIDDLE + axis, numbers);
        segment.half[axis] = ARC_LANED(gather_of_segments)(job, ARC_SEGMENT_HALF + axis, numbers);
    }
    segment.pad = ARC_LANED(gather_of_segments)(job, ARC_SEGMENT_PAD, numbers);
    return segment;
}

ARC_INLINE uint32_t ARC_LANED(enqueue)(candidate_queue *queue, uint32_t count, vi segments,
                                       vi items, uint32_t chosen) {
    vi_store_chosen(&queue->segments[count], segments, chosen);
    return count + vi_store_chosen(&queue->items[count], items, chosen);
}

// Empties `queue`, and passes on to `kept` the candidates whose segment nears the proxy's sphere,
// or with `by_box`, its box and slab.
ARC_INLINE void ARC_LANED(keep_near)(pair_finder *finder, candidate_queue *queue,
                                     candidate_queue *kept, bool by_box, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const float *rows = (const float *)grid->proxies;
    const uint32_t count = queue->count;
    if (count == 0) {
        return;
    }
    uint16_t close[QUEUE_ROOM / ARC_LANES + 1];
    ARC_LANED(expect_gathers)(finder, count + finder->lists.count);
    vi_store(&queue->segments[count], vi_splat(queue->segments[0]));
    vi_store(&queue->items[count], vi_splat(queue->items[0]));
    for (uint32_t i = 0; grid->proxy_count > ARC_CACHED_PROXIES && i < count; i++) {
        arc_prefetch(by_box ? (const void *)&grid->proxies[queue->items[i]]
                            : &grid->spheres[queue->items[i]]);
    }
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const wide_segment segment = ARC_LANED(gather_segments)(finder, &queue->segments[i], axes);
        wide_proxy proxy;
        vf_load_rows((const float *)grid->spheres, 4, &queue->items[i], proxy.centre_radius);
        vf span[2] = {vf_splat(-1), vf_splat(1)};
        if (by_box) {
            vf_load_rows(rows + 4, PROXY_FLOATS, &queue->items[i], proxy.half_low);
            vf_load_rows(rows + 8, PROXY_FLOATS, &queue->items[i], proxy.normal_high);
            ARC_LANED(clip_to_box_and_slab)(&segment, &proxy, axes, span);
        }
        close[i / ARC_LANES] = (uint16_t)(by_box ? vm_bits(vf_at_most(span[0], span[1]))
                                                 : vm_bits(ARC_LANED(misses_sphere)(
                                                       &segment, proxy.centre_radius, axes)) ^
                                                       ARC_ALL_LANES);
    }
    close[(count - 1) / ARC_LANES] &=
        (uint16_t)arc_first_lanes((count - 1) % ARC_LANES + 1, ARC_LANES);
    uint32_t left = kept->count;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        left = ARC_LANED(enqueue)(kept, left, vi_load(&queue->segments[i]),
                                  vi_load(&queue->items[i]), close[i / ARC_LANES]);
    }
    kept->count = left;
    queue->count = 0;
}

ARC_INLINE void ARC_LANED(set_fields_aside)(pair_finder *finder) {
    candidate_queue *queue = &finder->proxies;
    if (finder->fields.count + queue->count > QUEUE_ROOM) {
        pair_with_fields(finder);
    }
    const vi less_fields = vi_splat(0 - finder->grid->field_count);
    const uint32_t count = queue->count;
    uint32_t fields = finder->fields.count;
    uint32_t others = 0;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const uint32_t members = arc_first_lanes(count - i, ARC_LANES);
        const vi segments = vi_load(&queue->segments[i]);
        const vi proxies = vi_load(&queue->items[i]);
        const uint32_t other =
            vm_bits(vi_equal(vi_shift_right(vi_add(proxies, less_fields), 31), vi_splat(0)));
        fields = ARC_LANED(enqueue)(&finder->fields, fields, segments, proxies, members & ~other);
        others = ARC_LANED(enqueue)(queue, others, segments, proxies, members & other);
    }
    finder->fields.count = fields;
    queue->count = others;
}

static void ARC_LANED(test_boxes)(pair_finder *finder) {
    if (finder->accepted.count + finder->near.count > QUEUE_ROOM) {
        accept_candidates(finder);
    }
    if (finder->scene->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(keep_near)(finder, &finder->near, &finder->accepted, true, 3);
    } else {
        ARC_LANED(keep_near)(finder, &finder->near, &finder->accepted, true, 2);
    }
}

static void ARC_LANED(test_proxies)(pair_finder *finder) {
    if (finder->grid->field_count) {
        ARC_LANED(set_fields_aside)(finder);
    }
    if (finder->near.count + finder->proxies.count > QUEUE_ROOM) {
        ARC_LANED(test_boxes)(finder);
    }
    if (finder->scene->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(keep_near)(finder, &finder->proxies, &finder->near, false, 3);
    } else {
        ARC_LANED(keep_near)(finder, &finder->proxies, &finder->near, false, 2);
    }
}

// Empties a short queue of lists, testing their spheres one by one. The stages in lanes would take
// longer to start than this takes to finish.
ARC_INLINE void ARC_LANED(walk_lists)(pair_finder *finder, uint32_t axes) {
    const arc_pairing *job = &finder->job;
    const arc_link *links = finder->grid->links;
    const arc_proxy_sphere *spheres = finder->grid->spheres;
    candidate_queue *near = &finder->near;
    uint32_t count = near->count;
    for (uint32_t i = 0; i < finder->lists.count; i++) {
        const uint32_t number = finder->lists.segments[i];
        const uint32_t skipped =
            job->skipped ? job->skipped[number] + finder->grid->first_body : ARC_NO_LIST;
        const wide_segment_scalar segment =
            load_segments_scalar(job->segments, job->stride, number, axes);
        for (uint32_t list = finder->lists.items[i]; list != ARC_NO_LIST;) {
            const arc_link link =
                list < ARC_LINKED ? (arc_link){list, ARC_NO_LIST} : links[list - ARC_LINKED];
            if (count == QUEUE_ROOM) {
                near->count = count;
                ARC_LANED(test_boxes)(finder);
                count = 0;
            }
            near->segments[count] = number;
            near->items[count] = link.proxy;
            count +=
                (misses_sphere_scalar(&segment, (const float *)&spheres[link.proxy], axes) ^ 1) &
                (link.proxy != skipped);
            list = link.rest;
        }
    }
    near->count = count;
    finder->lists.count = 0;
}

// Empties the queue of lists. A lone proxy goes straight on, and the others give up one link each
// at a time.
static void ARC_LANED(open_lists)(pair_finder *finder) {
    const uint32_t *links = (const uint32_t *)finder->grid->links;
    candidate_queue *lists = &finder->lists;
    candidate_queue *proxies = &finder->proxies;
    uint32_t left = lists->count;
    while (left) {
        if (proxies->count + left > QUEUE_ROOM) {
            ARC_LANED(test_proxies)(finder);
        }
        uint32_t lone = proxies->count;
        uint32_t linked = 0;
        for (uint32_t i = 0; i < left; i += ARC_LANES) {
            const uint32_t members = arc_first_lanes(left - i, ARC_LANES);
            const vi owners = vi_load(&lists->segments[i]);
            const vi items = vi_load(&lists->items[i]);
            const uint32_t is_lone = vm_bits(vi_equal(vi_shift_right(items, 31), vi_splat(0)));
            const uint32_t is_empty = vm_bits(vi_equal(items, vi_splat(ARC_NO_LIST)));
            lone = ARC_LANED(enqueue)(proxies, lone, owners, items, members & is_lone);

            // The shift drops ARC_LINKED, and leaves the link's offset in words.
            linked = ARC_LANED(enqueue)(lists, linked, owners, vi_shift_left(items, 1),
                                        members & ~(is_lone | is_empty));
        }
        vi_store(&lists->items[linked], vi_splat(0));
        for (uint32_t i = 0; i < linked; i += ARC_LANES) {
            const vi firsts = vi_gather(links, &lists->items[i]);
            const vi rests = vi_gather(links + 1, &lists->items[i]);
            vi_store(&proxies->segments[lone + i], vi_load(&lists->segments[i]));
            vi_store(&proxies->items[lone + i], firsts);
            vi_store(&lists->items[i], rests);
        }
        proxies->count = lone + linked;
        left = linked;
    }
    lists->count = 0;
}
