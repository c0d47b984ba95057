// The stages of pairs.c that look segments up in the grid, compiled for each instruction set.
// `axes` is always a constant.

ARC_INLINE void ARC_LANED(test_unbounded)(pair_finder *finder, wide_segment segment, uint32_t first,
                                          uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const vi numbers = vi_add(vi_splat(first), vi_load(arc_lane_numbers));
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
            add_pair(finder, first + arc_lowest_bit(near), proxy, 0);
        }
    }
}

// The fewest parts that every lane's segment can be cut into, for one look-up to serve each part.
// It unlists those that need too many, and takes them out of `members`.
ARC_INLINE uint32_t ARC_LANED(count_parts)(pair_finder *finder, const wide_segment *segment,
                                           const uint32_t *numbers, uint32_t *members,
                                           uint32_t axes) {
    const vf room = vf_sub(vf_splat((float)finder->grid->reach), segment->pad);
    const vf room_square = vf_mul(room, vf_abs(room));
    const vf square = ARC_LANED(rough_dot)(segment->half, segment->half, axes);
    const uint32_t too_long =
        *members &
        ~vm_bits(vf_less(square, vf_mul(room_square, vf_splat(ARC_MAX_LOOKUPS * ARC_MAX_LOOKUPS))));
    ARC_EACH_ONE (lane, too_long) {
        unlist_segment(finder, numbers[lane]);
    }
    *members &= ~too_long;
    uint32_t parts = 2;
    while (*members &
           ~vm_bits(vf_less(square, vf_mul(room_square, vf_splat((float)(parts * parts)))))) {
        parts++;
    }
    return parts;
}

// A long segment is cut into equal parts, each with a look-up at its middle. Neighbouring parts
// often find the same list, which is queued just once.
ARC_INLINE void ARC_LANED(look_up_long)(pair_finder *finder, const uint32_t *numbers,
                                        uint32_t members, uint32_t axes) {
    const arc_grid *grid = finder->grid;
    const arc_cells cells = grid->cells;
    const wide_segment segment = ARC_LANED(gather_segments)(finder, numbers, axes);
    const uint32_t parts = ARC_LANED(count_parts)(finder, &segment, numbers, &members, axes);
    const float share = 1 / (float)parts;
    uint32_t runs[ARC_MAX_LOOKUPS][ARC_LANES];
    for (uint32_t part = 0; part < parts; part++) {
        const vf along = vf_splat((float)(2 * part + 1) * share - 1);
        vf point[3];
        ARC_EACH_AXIS (axis, axes) {
            point[axis] = vf_mul_add(segment.half[axis], along, segment.middle[axis]);
        }
        vi_store(runs[part],
                 vi_shift_right(ARC_LANED(bucket_at)(&cells, point, axes), (int)grid->run_bits));
    }

    const vi none = vi_splat(ARC_NO_LIST);
    const vi skipped = finder->job.skipped ? vi_add(vi_gather(finder->job.skipped, numbers),
                                                    vi_splat(grid->first_body))
                                           : none;
    const uint32_t *heads = grid->heads;
    uint32_t count = finder->lists.count;
    vi last = none;
    for (uint32_t part = 0; part < parts; part++) {
        if (count + ARC_LANES > QUEUE_ROOM) {
            finder->lists.count = count;
            ARC_LANED(open_lists)(finder);
            count = 0;
        }
        const vi lists = vi_gather(heads, runs[part]);
        const vm adds_nothing =
            vm_or(vm_or(vi_equal(lists, none), vi_equal(lists, last)), vi_equal(lists, skipped));
        count = ARC_LANED(enqueue)(&finder->lists, count, vi_load(numbers), lists,
                                   members & ~vm_bits(adds_nothing));
        last = lists;
    }
    finder->lists.count = count;
}

// The masks have a vector's lanes in each element.
#define short_segments ARC_LANED(short_segments)
typedef struct short_segments {
    uint32_t items[ARC_MAX_SEGMENTS];   // its run of buckets, and then the list there
    uint32_t offsets[ARC_MAX_SEGMENTS]; // in floats, of that list's sphere if it has just one; or 0
    uint32_t served[ARC_MAX_SEGMENTS / ARC_LANES]; // by one look-up
    uint32_t lone[ARC_MAX_SEGMENTS / ARC_LANES], others[ARC_MAX_SEGMENTS / ARC_LANES];
} short_segments;

ARC_INLINE uint32_t ARC_LANED(members_at)(const arc_pairing *job, size_t i) {
    return job->members[i / 32] >> i % 32 & ARC_ALL_LANES;
}

// Finds each segment's bucket, and returns whether one look-up serves them all.
ARC_INLINE bool ARC_LANED(sort_segments)(pair_finder *finder, short_segments *shorts,
                                         uint32_t axes) {
    const arc_pairing job = finder->job;
    const arc_cells cells = finder->grid->cells;
    const vf reach = vf_splat((float)finder->grid->reach);
    const int run_bits = (int)finder->grid->run_bits;
    uint32_t unserved = 0;
    for (size_t i = 0, n = 0; i < job.count; i += ARC_LANES, n++) {
        const wide_segment segment = ARC_LANED(load_segments)(job.segments, job.stride, i, axes);
        const vf room = vf_sub(reach, segment.pad);
        const uint32_t members = ARC_LANED(members_at)(&job, i);
        shorts->served[n] =
            members & vm_bits(vf_less(ARC_LANED(rough_dot)(segment.half, segment.half, axes),
                                      vf_mul(room, vf_abs(room))));
        unserved |= members ^ shorts->served[n];
        vi_store(&shorts->items[i],
                 vi_shift_right(ARC_LANED(bucket_at)(&cells, segment.middle, axes), run_bits));
    }
    return !unserved;
}

// Turns the buckets into lists. It sorts the served lanes that have one into those where that is a
// lone proxy, and the others.
ARC_INLINE void ARC_LANED(fetch_short_lists)(const pair_finder *finder, short_segments *shorts) {
    const uint32_t *heads = finder->grid->heads;
    const uint32_t *skipped = finder->job.skipped;
    const vi first_body = vi_splat(finder->grid->first_body);
    const uint32_t may_be_lone = finder->grid->field_count ? 0 : ARC_ALL_LANES;
    for (size_t i = 0, n = 0, count = finder->job.count; i < count; i += ARC_LANES, n++) {
        const vi lists = vi_gather(heads, &shorts->items[i]);
        const vm is_lone = vi_equal(vi_shift_right(lists, 31), vi_splat(0));
        vm is_empty = vi_equal(lists, vi_splat(ARC_NO_LIST));
        if (skipped) {
            is_empty = vm_or(is_empty, vi_equal(lists, vi_add(vi_load(skipped + i), first_body)));
        }
        vi_store(&shorts->items[i], lists);
        vi_store(&shorts->offsets[i],
                 vf_as_bits(vf_select(is_lone, vi_as_float(vi_shift_left(lists, 2)), vf_splat(0))));
        const uint32_t listed = shorts->served[n] & ~vm_bits(is_empty);
        shorts->lone[n] = listed & vm_bits(is_lone) & may_be_lone;
        shorts->others[n] = listed ^ shorts->lone[n];
    }
}

// Most cells hold one proxy, and most segments miss it. Those are tested where they stand.
ARC_INLINE void ARC_LANED(look_up_short)(pair_finder *finder, short_segments *shorts,
                                         uint32_t axes) {
    const arc_pairing job = finder->job;
    const float *spheres = (const float *)finder->grid->spheres;
    ARC_LANED(fetch_short_lists)(finder, shorts);
    for (size_t i = 0;
         !ARC_SMALL_MODULE && finder->grid->proxy_count > ARC_CACHED_PROXIES && i < job.count;
         i++) {
        arc_prefetch(spheres + shorts->offsets[i]);
    }
    for (size_t i = 0, n = 0; i < job.count; i += ARC_LANES, n++) {
        if (shorts->lone[n]) {
            const wide_segment segment =
                ARC_LANED(load_segments)(job.segments, job.stride, i, axes);
            vf sphere[4];
            vf_load_rows(spheres, 1, &shorts->offsets[i], sphere);
            shorts->lone[n] &= ~vm_bits(ARC_LANED(misses_sphere)(&segment, sphere, axes));
        }
    }
    uint32_t near = 0;
    uint32_t others = 0;
    vi numbers = vi_load(arc_lane_numbers);
    for (size_t i = 0, n = 0; i < job.count; i += ARC_LANES, n++) {
        const vi lists = vi_load(&shorts->items[i]);
        near = ARC_LANED(enqueue)(&finder->near, near, numbers, lists, shorts->lone[n]);
        others = ARC_LANED(enqueue)(&finder->lists, others, numbers, lists, shorts->others[n]);
        numbers = vi_add(numbers, vi_splat(ARC_LANES));
    }
    finder->near.count = near;
    finder->lists.count = others;
    if (!ARC_SMALL_MODULE && others <= FEW_LISTS && !finder->grid->field_count &&
        finder->grid->proxy_count <= ARC_CACHED_PROXIES) {
        ARC_LANED(walk_lists)(finder, axes);
    } else if (others) {
        ARC_LANED(open_lists)(finder);
    }
}

ARC_INLINE void ARC_LANED(look_up_unserved)(pair_finder *finder, const short_segments *shorts,
                                            uint32_t axes) {
    uint32_t numbers[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    uint32_t count = 0;
    for (uint32_t i = 0, n = 0; i < finder->job.count; i += ARC_LANES, n++) {
        count += vi_store_chosen(&numbers[count], vi_add(vi_splat(i), vi_load(arc_lane_numbers)),
                                 ARC_LANED(members_at)(&finder->job, i) ^ shorts->served[n]);
    }
    vi_store(&numbers[count], vi_splat(numbers[0]));
    ARC_LANED(expect_gathers)(finder, 3 * count);
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        ARC_LANED(look_up_long)(finder, &numbers[i], arc_first_lanes(count - i, ARC_LANES), axes);
    }
    ARC_LANED(open_lists)(finder);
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
    const arc_pairing *job = &finder->job;
    arc_fill_bytes(finder->newest, 0xff, job->count * sizeof *finder->newest);
    if (finder->grid->has_cells) {
        short_segments shorts;
        const bool all_served = ARC_LANED(sort_segments)(finder, &shorts, axes);
        uint32_t any_served = 0;
        for (size_t n = 0; !all_served && n * ARC_LANES < job->count; n++) {
            any_served |= shorts.served[n];
        }
        if (ARC_SMALL_MODULE || all_served || any_served) {
            ARC_LANED(look_up_short)(finder, &shorts, axes);
        }
        if (!all_served) {
            ARC_LANED(look_up_unserved)(finder, &shorts, axes);
        }
    }
    for (uint32_t i = 0; finder->grid->extent.unbounded && i < job->count; i += ARC_LANES) {
        const uint32_t members = ARC_LANED(members_at)(job, i);
        if (members) {
            ARC_LANED(test_unbounded)(finder,
                                      ARC_LANED(load_segments)(job->segments, job->stride, i, axes),
                                      i, members, axes);
        }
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
