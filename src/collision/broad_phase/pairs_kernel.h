// The kernels behind pairs.c, compiled for each instruction set. `axes` is always a constant.

ARC_INLINE wide_segment ARC_LANED(load_segments)(const arc_padded_segment *segments,
                                                 const uint32_t *numbers) {
    vf flat[4];
    vf rest[4];
    vf_load_rows((const float *)segments, SEGMENT_FLOATS, numbers, flat);
    vf_load_rows((const float *)segments + 4, SEGMENT_FLOATS, numbers, rest);
    return (wide_segment){{flat[0], flat[1], rest[0]}, {flat[2], flat[3], rest[1]}, rest[2]};
}

ARC_INLINE uint32_t ARC_LANED(enqueue)(candidate_queue *queue, uint32_t count, vi segments,
                                       vi items, uint32_t chosen) {
    vi_store_chosen(&queue->segments[count], segments, chosen);
    return count + vi_store_chosen(&queue->items[count], items, chosen);
}

// Keeps the candidates whose segment nears the proxy's sphere, or with `by_box`, its box and slab.
ARC_INLINE void ARC_LANED(keep_near)(const pair_finder *finder, candidate_queue *queue, bool by_box,
                                     uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const float *rows = (const float *)grid->proxies;
    const uint32_t count = queue->count;
    if (count == 0) {
        return;
    }
    uint16_t close[QUEUE_ROOM / ARC_LANES + 1];
    vi_store(&queue->segments[count], vi_splat(queue->segments[0]));
    vi_store(&queue->items[count], vi_splat(queue->items[0]));
    for (uint32_t i = 0; grid->proxy_count > CACHED_PROXIES && i < count; i++) {
        arc_prefetch(by_box ? (const void *)&grid->proxies[queue->items[i]]
                            : &grid->spheres[queue->items[i]]);
    }
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const wide_segment segment =
            ARC_LANED(load_segments)(finder->job.segments, &queue->segments[i]);
        wide_proxy proxy;
        vf_load_rows((const float *)grid->spheres, 4, &queue->items[i], proxy.centre_radius);
        vf span[2] = {vf_splat(-1), vf_splat(1)};
        if (by_box) {
            vf_load_rows(rows + 4, PROXY_FLOATS, &queue->items[i], proxy.half_low);
            vf_load_rows(rows + 8, PROXY_FLOATS, &queue->items[i], proxy.normal_high);
            ARC_LANED(clip_to_box_and_slab)(&segment, &proxy, axes, span);
        }
        close[i / ARC_LANES] = (uint16_t)vm_bits(
            by_box ? vf_at_most(span[0], span[1])
                   : ARC_LANED(nears_sphere)(&segment, proxy.centre_radius, axes));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        kept =
            ARC_LANED(enqueue)(queue, kept, vi_load(&queue->segments[i]), vi_load(&queue->items[i]),
                               close[i / ARC_LANES] & arc_first_lanes(count - i, ARC_LANES));
    }
    queue->count = kept;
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

// Empties the queue of proxies.
static void ARC_LANED(test_proxies)(pair_finder *finder) {
    candidate_queue *queue = &finder->proxies;
    if (finder->grid->field_count) {
        ARC_LANED(set_fields_aside)(finder);
    }
    if (finder->scene->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(keep_near)(finder, queue, false, 3);
        ARC_LANED(keep_near)(finder, queue, true, 3);
    } else {
        ARC_LANED(keep_near)(finder, queue, false, 2);
        ARC_LANED(keep_near)(finder, queue, true, 2);
    }
    accept_candidates(finder, queue);
}

// Empties the queue of buckets. A lone proxy goes straight on, and the other lists give up one link
// each at a time.
static void ARC_LANED(open_buckets)(pair_finder *finder) {
    const arc_grid *grid = finder->grid;
    candidate_queue *lists = &finder->buckets;
    candidate_queue *proxies = &finder->proxies;
    if (lists->count == 0) {
        return;
    }
    const uint32_t *heads = grid->heads;
    const uint32_t first_body = grid->first_body;
    uint32_t left = lists->count;
    vi_store(&lists->items[left], vi_splat(0));
    vi_store(&lists->segments[left], vi_splat(0));
    for (uint32_t i = 0; i < left; i += ARC_LANES) {
        const vi list = vi_gather(heads, &lists->items[i]);
        const vm skips = vi_equal(
            list, vi_add(vi_gather(finder->skipped, &lists->segments[i]), vi_splat(first_body)));
        vi_store(&lists->items[i], vf_as_bits(vf_select(skips, vi_as_float(vi_splat(ARC_NO_LIST)),
                                                        vi_as_float(list))));
    }
    while (left) {
        if (proxies->count + left > QUEUE_ROOM) {
            ARC_LANED(test_proxies)(finder);
        }
        vi_store(&lists->items[left], vi_splat(ARC_NO_LIST));
        uint32_t lone = proxies->count;
        uint32_t linked = 0;
        for (uint32_t i = 0; i < left; i += ARC_LANES) {
            const vi owners = vi_load(&lists->segments[i]);
            const vi items = vi_load(&lists->items[i]);
            const uint32_t is_lone = vm_bits(vi_equal(vi_shift_right(items, 31), vi_splat(0)));
            const uint32_t is_empty = vm_bits(vi_equal(items, vi_splat(ARC_NO_LIST)));
            lone = ARC_LANED(enqueue)(proxies, lone, owners, items, is_lone);
            linked = ARC_LANED(enqueue)(lists, linked, owners, items,
                                        (is_lone | is_empty) ^ ARC_ALL_LANES);
        }
        const arc_link *links = grid->links;
        for (uint32_t i = 0; i < linked; i++) {
            const arc_link link = links[lists->items[i] - ARC_LINKED];
            proxies->segments[lone + i] = lists->segments[i];
            proxies->items[lone + i] = link.proxy;
            lists->items[i] = link.rest;
        }
        proxies->count = lone + linked;
        left = linked;
    }
    lists->count = 0;
}

ARC_INLINE void ARC_LANED(test_unbounded)(pair_finder *finder, wide_segment segment, vi numbers,
                                          uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    ARC_LANED(pad_for_unbounded)(&segment, axes);
    for (uint32_t n = 0; n < grid->extent.unbounded; n++) {
        const arc_proxy *proxy = &grid->proxies[grid->unbounded[n]];
        uint32_t near = finder->job.layers & proxy->layer_bit
                            ? ARC_LANED(nears_proxy)(&segment, proxy, axes) & members
                            : 0;
        if (near && !proxy->is_plane) {
            if (finder->proxies.count + ARC_LANES > QUEUE_ROOM) {
                ARC_LANED(test_proxies)(finder);
            }
            finder->proxies.count = ARC_LANED(enqueue)(&finder->proxies, finder->proxies.count,
                                                       numbers, vi_splat(grid->unbounded[n]), near);
            continue;
        }
        uint32_t lanes[ARC_LANES];
        for (vi_store(lanes, numbers); near; near &= near - 1) {
            add_pair(finder, lanes[arc_lowest_bit(near)], proxy->slot, 0);
        }
    }
}

// A long segment is cut into equal parts, each with a look-up at its middle. Most find an empty
// cell, which the bits tell sooner than the lists do.
ARC_INLINE void ARC_LANED(look_up_long)(pair_finder *finder, const uint32_t *numbers,
                                        uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const wide_segment segment = ARC_LANED(load_segments)(finder->job.segments, numbers);
    const vf room = vf_max(vf_sub(vf_splat((float)grid->reach), segment.pad), vf_splat(1e-30f));
    const vf length =
        vf_add(vf_sqrt(ARC_LANED(dot)(segment.half, segment.half, axes)), vf_splat(1e-20f));
    const vf needed = vf_min(vf_div(length, room), vf_splat(2 * ARC_MAX_LOOKUPS));
    const vf rounder = vf_splat(ARC_CELL_ROUNDER);
    const vf parts = vf_sub(vf_add(vf_add(needed, vf_splat(0.501f)), rounder), rounder);
    const vf share = vf_div(vf_splat(1), parts);
    const uint32_t too_long = members & vm_bits(vf_less(vf_splat(ARC_MAX_LOOKUPS), parts));
    for (uint32_t bits = too_long; bits; bits &= bits - 1) {
        unlist_segment(finder, numbers[arc_lowest_bit(bits)]);
    }
    members &= ~too_long;

    uint32_t buckets[ARC_MAX_LOOKUPS][ARC_LANES];
    uint32_t looking[ARC_MAX_LOOKUPS];
    uint32_t count = 0;
    for (; members; members &= vm_bits(vf_less(vf_splat((float)++count), parts))) {
        const vf along = vf_sub(vf_mul(vf_splat((float)(2 * count + 1)), share), vf_splat(1));
        vf point[3];
        ARC_EACH_AXIS (axis, axes) {
            point[axis] = vf_add(segment.middle[axis], vf_mul(segment.half[axis], along));
        }
        vi_store(buckets[count], ARC_LANED(bucket_at)(&grid->cells, point, axes));
        looking[count] = members;
    }
    for (uint32_t part = 0; part < count; part++) {
        looking[part] &= ARC_LANED(bits_at)(grid->occupied, buckets[part]);
    }
    for (uint32_t part = 0; part < count; part++) {
        if (finder->buckets.count + ARC_LANES > QUEUE_ROOM) {
            ARC_LANED(open_buckets)(finder);
        }
        finder->buckets.count =
            ARC_LANED(enqueue)(&finder->buckets, finder->buckets.count, vi_load(numbers),
                               vi_load(buckets[part]), looking[part]);
    }
}

ARC_INLINE void ARC_LANED(find_pairs_on)(pair_finder *finder, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const uint32_t count = finder->job.count;
    uint32_t long_ones[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    uint32_t long_count = 0;
    uint32_t short_count = 0;
    arc_fill_bytes(finder->job.segments + count, 0, ARC_LANES * sizeof(arc_padded_segment));
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const uint32_t members = arc_first_lanes(count - i, ARC_LANES);
        vf rest[4];
        const wide_segment segment =
            ARC_LANED(load_segments)(finder->job.segments + i, arc_lane_numbers);
        vf_load_rows((const float *)(finder->job.segments + i) + 4, SEGMENT_FLOATS,
                     arc_lane_numbers, rest);
        vi_store(&finder->skipped[i], vf_as_bits(rest[3]));
        const vi numbers = vi_add(vi_splat(i), vi_load(arc_lane_numbers));
        vi_store(&finder->newest[i], vi_splat(ARC_NO_LIST));
        if (grid->extent.unbounded) {
            ARC_LANED(test_unbounded)(finder, segment, numbers, members, axes);
        }
        if (grid->has_cells) {
            const vf room = vf_sub(vf_splat((float)grid->reach), segment.pad);
            const uint32_t served = vm_bits(vf_less(
                ARC_LANED(dot)(segment.half, segment.half, axes), vf_mul(room, vf_abs(room))));
            long_count += vi_store_chosen(&long_ones[long_count], numbers, members & ~served);
            short_count = ARC_LANED(enqueue)(
                &finder->buckets, short_count, numbers,
                ARC_LANED(bucket_at)(&grid->cells, segment.middle, axes), members & served);
        }
    }
    finder->buckets.count = short_count;
    vi_store(&long_ones[long_count], vi_splat(0));
    for (uint32_t i = 0; i < long_count; i += ARC_LANES) {
        ARC_LANED(look_up_long)(finder, &long_ones[i], arc_first_lanes(long_count - i, ARC_LANES),
                                axes);
    }
}

static void ARC_LANED(find_pairs)(pair_finder *finder) {
    if (finder->scene->dimensions == 3) {
        ARC_LANED(find_pairs_on)(finder, 3);
    } else {
        ARC_LANED(find_pairs_on)(finder, 2);
    }
    ARC_LANED(open_buckets)(finder);
    if (finder->proxies.count) {
        ARC_LANED(test_proxies)(finder);
    }
}
