// The stages of pairs.c that look segments up in the grid, compiled for each instruction set.
// `axes` is always a constant.

ARC_INLINE void ARC_LANED(test_unbounded)(pair_finder *finder, wide_segment segment, uint32_t first,
                                          uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const vi numbers = vi_add(vi_splat(first), vi_load(arc_lane_numbers));
    if (grid->extent.giants) {
        ARC_LANED(keep_rows)(finder, first, &segment);
    }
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
        for (; near; near &= near - 1) {
            add_pair(finder, first + arc_lowest_bit(near), proxy->slot, 0);
        }
    }
}

// Turns the buckets that are queued into their lists.
static void ARC_LANED(fetch_lists)(pair_finder *finder) {
    candidate_queue *lists = &finder->lists;
    const uint32_t *heads = finder->grid->heads;
    const uint32_t *skipped = finder->job.skipped;
    const uint32_t first_body = finder->grid->first_body;
    const uint32_t count = lists->count;
    vi_store(&lists->items[count], vi_splat(0));
    vi_store(&lists->segments[count], vi_splat(0));
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const vi list = vi_gather(heads, &lists->items[i]);
        const vi skip = skipped
                            ? vi_add(vi_gather(skipped, &lists->segments[i]), vi_splat(first_body))
                            : vi_splat(ARC_NO_LIST);
        vi_store(&lists->items[i],
                 vf_as_bits(vf_select(vi_equal(list, skip), vi_as_float(vi_splat(ARC_NO_LIST)),
                                      vi_as_float(list))));
    }
}

// A long segment is cut into equal parts, each with a look-up at its middle. Most find an empty
// cell, which the bits tell sooner than the lists do.
ARC_INLINE void ARC_LANED(look_up_long)(pair_finder *finder, const uint32_t *numbers,
                                        uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const wide_segment segment = ARC_LANED(gather_segments)(finder, numbers);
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
        if (finder->lists.count + ARC_LANES > QUEUE_ROOM) {
            ARC_LANED(fetch_lists)(finder);
            ARC_LANED(open_lists)(finder);
        }
        finder->lists.count =
            ARC_LANED(enqueue)(&finder->lists, finder->lists.count, vi_load(numbers),
                               vi_load(buckets[part]), looking[part]);
    }
}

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

// The segments that one look-up serves.
#define short_segments ARC_LANED(short_segments)
typedef struct short_segments {
    uint32_t items[ARC_MAX_SEGMENTS];   // its bucket, and then the list there
    uint32_t offsets[ARC_MAX_SEGMENTS]; // in floats, of that list's proxy if it has just one; or 0
    uint32_t served[ARC_MAX_SEGMENTS / ARC_LANES]; // a vector's lanes
    uint32_t near[ARC_MAX_SEGMENTS / ARC_LANES], round[ARC_MAX_SEGMENTS / ARC_LANES];
} short_segments;

// Returns how many it has listed as long.
ARC_INLINE uint32_t ARC_LANED(sort_segments)(pair_finder *finder, short_segments *shorts,
                                             uint32_t *long_ones, uint32_t axes) {
    const arc_pairing job = finder->job;
    const arc_grid *grid = finder->grid;
    const arc_cells cells = grid->cells;
    const vf reach = vf_splat((float)grid->reach);
    const uint32_t looks = grid->has_cells ? ARC_ALL_LANES : 0;
    const bool any_unbounded = grid->extent.unbounded;
    uint32_t long_count = 0;
    for (size_t i = 0; i < job.count; i += ARC_LANES) {
        const uint32_t members = job.members[i / 32] >> i % 32 & ARC_ALL_LANES;
        const wide_segment segment = ARC_LANED(load_segments)(job.segments, job.stride, i, axes);
        const vf room = vf_sub(reach, segment.pad);
        const vm serves =
            vm_and(vm_from_bits(members), vf_less(ARC_LANED(dot)(segment.half, segment.half, axes),
                                                  vf_mul(room, vf_abs(room))));
        const uint32_t served = shorts->served[i / ARC_LANES] = vm_bits(serves);
        vi_store(&finder->newest[i], vi_splat(ARC_NO_LIST));
        vi_store(&shorts->items[i],
                 vf_as_bits(vf_select(
                     serves, vi_as_float(ARC_LANED(bucket_at)(&cells, segment.middle, axes)),
                     vf_splat(0))));
        if (members & ~served & looks) {
            ARC_LANED(keep_rows)(finder, i, &segment);
            long_count += vi_store_chosen(&long_ones[long_count],
                                          vi_add(vi_splat((uint32_t)i), vi_load(arc_lane_numbers)),
                                          members & ~served);
        }
        if (any_unbounded && members) {
            ARC_LANED(test_unbounded)(finder, segment, (uint32_t)i, members, axes);
        }
    }
    return long_count;
}

// The lanes that near their lone proxy's sphere and box. `round` gets those whose proxy is no more
// than its sphere, and needs no other test.
ARC_INLINE uint32_t ARC_LANED(nears_lone_proxy)(const arc_grid *grid, const wide_segment *segment,
                                                const uint32_t *offsets, uint32_t *round,
                                                uint32_t axes) {
    vf sphere[4];
    vf half[4];
    vf_load_rows((const float *)grid->proxies, 1, offsets, sphere);
    vf_load_rows((const float *)grid->proxies + 4, 1, offsets, half);
    vm near = ARC_LANED(nears_sphere)(segment, sphere, axes);
    vf least = half[0];
    ARC_EACH_AXIS (axis, axes) {
        const vf span = vf_add(vf_abs(segment->half[axis]), vf_add(half[axis], segment->pad));
        near = vm_and(near, vf_at_most(vf_abs(vf_sub(segment->middle[axis], sphere[axis])), span));
        least = vf_min(least, half[axis]);
    }
    *round = vm_bits(vf_less(vf_mul(sphere[3], vf_splat(0.9f)), least));
    return vm_bits(near);
}

// Most cells hold one proxy, and most segments miss it. Those are tested where they stand.
ARC_INLINE void ARC_LANED(look_up_short)(pair_finder *finder, short_segments *shorts,
                                         uint32_t axes) {
    const arc_pairing job = finder->job;
    const arc_grid grid = *finder->grid;
    for (size_t i = 0; i < job.count; i += ARC_LANES) {
        const vi lists = vi_gather(grid.heads, &shorts->items[i]);
        vi_store(&shorts->items[i], lists);
        const vi proxies = vi_and(lists, vi_add(vi_shift_right(lists, 31), vi_splat(UINT32_MAX)));
        vi_store(&shorts->offsets[i], vi_mul(proxies, vi_splat(PROXY_FLOATS)));
    }
    for (size_t i = 0; i < job.count; i += ARC_LANES) {
        const vi lists = vi_load(&shorts->items[i]);
        const vi skipped = job.skipped ? vi_add(vi_load(job.skipped + i), vi_splat(grid.first_body))
                                       : vi_splat(ARC_NO_LIST);
        const uint32_t listed =
            shorts->served[i / ARC_LANES] &
            ~vm_bits(vm_or(vi_equal(lists, vi_splat(ARC_NO_LIST)), vi_equal(lists, skipped)));
        const uint32_t lone =
            grid.field_count ? 0
                             : listed & vm_bits(vi_equal(vi_shift_right(lists, 31), vi_splat(0)));
        const wide_segment segment = ARC_LANED(load_segments)(job.segments, job.stride, i, axes);
        uint32_t round = 0;
        const uint32_t near = lone ? lone & ARC_LANED(nears_lone_proxy)(
                                                &grid, &segment, &shorts->offsets[i], &round, axes)
                                   : 0;
        shorts->served[i / ARC_LANES] = listed & ~lone;
        shorts->near[i / ARC_LANES] = near & ~round;
        shorts->round[i / ARC_LANES] = near & round;
    }
    uint32_t counts[3] = {0, finder->near.count, finder->accepted.count};
    for (size_t i = 0; i < job.count; i += ARC_LANES) {
        const vi numbers = vi_add(vi_splat((uint32_t)i), vi_load(arc_lane_numbers));
        const vi lists = vi_load(&shorts->items[i]);
        counts[2] = ARC_LANED(enqueue)(&finder->accepted, counts[2], numbers, lists,
                                       shorts->round[i / ARC_LANES]);
        if (shorts->served[i / ARC_LANES] | shorts->near[i / ARC_LANES]) {
            const wide_segment segment =
                ARC_LANED(load_segments)(job.segments, job.stride, i, axes);
            ARC_LANED(keep_rows)(finder, i, &segment);
            counts[0] = ARC_LANED(enqueue)(&finder->lists, counts[0], numbers, lists,
                                           shorts->served[i / ARC_LANES]);
            counts[1] = ARC_LANED(enqueue)(&finder->near, counts[1], numbers, lists,
                                           shorts->near[i / ARC_LANES]);
        }
    }
    finder->lists.count = counts[0];
    finder->near.count = counts[1];
    finder->accepted.count = counts[2];
}

static void ARC_LANED(finish_tests)(pair_finder *finder) {
    if (finder->proxies.count) {
        ARC_LANED(test_proxies)(finder);
    }
    if (finder->near.count) {
        ARC_LANED(test_boxes)(finder);
    }
    if (finder->accepted.count) {
        accept_candidates(finder);
    }
}

ARC_INLINE void ARC_LANED(find_pairs_on)(pair_finder *finder, uint32_t axes) {
    short_segments shorts;
    uint32_t long_ones[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    const uint32_t long_count = ARC_LANED(sort_segments)(finder, &shorts, long_ones, axes);
    if (finder->near.count | finder->accepted.count) { // with giants
        ARC_LANED(finish_tests)(finder);
    }
    if (finder->grid->has_cells && long_count < finder->job.count) {
        ARC_LANED(look_up_short)(finder, &shorts, axes);
        if (finder->lists.count) {
            ARC_LANED(open_lists)(finder);
        }
    }
    if (long_count) {
        vi_store(&long_ones[long_count], vi_splat(long_ones[0]));
        for (uint32_t i = 0; i < long_count; i += ARC_LANES) {
            ARC_LANED(look_up_long)(finder, &long_ones[i],
                                    arc_first_lanes(long_count - i, ARC_LANES), axes);
        }
        ARC_LANED(fetch_lists)(finder);
        ARC_LANED(open_lists)(finder);
    }
}

static void ARC_LANED(find_pairs)(pair_finder *finder) {
    if (finder->scene->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(find_pairs_on)(finder, 3);
    } else {
        ARC_LANED(find_pairs_on)(finder, 2);
    }
    ARC_LANED(finish_tests)(finder);
}
