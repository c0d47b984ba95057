// Walks a tree for many flights at once, a level at a time; see base/lanes/lanes.h. Each lane holds
// one flight and one node, and those that meet are packed into the next level's queue.
//
// Over a span of time T a flight strays from its chord only against its acceleration a, and by at
// most a T^2 / 8. So it stays in a box that moves evenly, which is thin on every other axis. Where
// that box meets a node's gives a shorter span, and so a tighter box.

#define lane_box ARC_LANED(lane_box)
#define lane_flight ARC_LANED(lane_flight)
#define swept_box ARC_LANED(swept_box)
#define lane_span ARC_LANED(lane_span)

typedef struct lane_box {
    vf low[3], high[3];
} lane_box;

typedef struct lane_span {
    vf early, late;
} lane_span;

typedef struct lane_flight {
    vf position[4], velocity[4]; // as in flight_rows
    vf acceleration[3], pad;
} lane_flight;

typedef struct swept_box {
    vf low[4], high[4], per_travel[4]; // likewise
} swept_box;

#define FLIGHT_STRIDE (sizeof(flight_rows) / sizeof(float))
#define NODE_STRIDE (sizeof(arc_node) / sizeof(float))

ARC_INLINE lane_flight ARC_LANED(load_flights)(const pairing_job *job, const uint32_t *flights) {
    lane_flight flight;
    vf_load_rows(job->flights->position, FLIGHT_STRIDE, flights, flight.position);
    vf_load_rows(job->flights->velocity, FLIGHT_STRIDE, flights, flight.velocity);
    vf magnitude = vf_splat(job->radius);
    ARC_EACH_AXIS (axis, 3) {
        const vf pull = vf_splat(job->pull[axis]);
        const vf slowing = vf_mul(flight.velocity[axis], vf_splat(job->drag));
        flight.acceleration[axis] = vf_sub(pull, slowing);
        const vf travel =
            vf_add(vf_mul(vf_abs(flight.velocity[axis]), vf_splat(job->time)),
                   vf_mul(vf_add(vf_abs(pull), vf_abs(slowing)), vf_splat(job->whole_drop)));
        magnitude = vf_max(magnitude, vf_add(vf_abs(flight.position[axis]), travel));
    }
    flight.pad =
        vf_add(vf_mul(magnitude, vf_splat(PAIRING_MARGIN)), vf_splat(job->radius + 1e-15f));
    return flight;
}

ARC_INLINE lane_box ARC_LANED(load_nodes)(const arc_node *tree, size_t stride,
                                          const uint32_t *nodes, vi children[2]) {
    vf first[4];
    vf second[4];
    vf_load_rows(tree->bounds.min, stride, nodes, first);
    vf_load_rows(tree->bounds.max + 1, stride, nodes, second);
    children[0] = vf_as_bits(second[2]);
    children[1] = vf_as_bits(second[3]);
    return (lane_box){{first[0], first[1], first[2]}, {first[3], second[0], second[1]}};
}

// The drop of base/curve.h, from its series over a short time, and then by doubling that time.
ARC_INLINE vf ARC_LANED(drop_in_lanes)(const pairing_job *job, vf time) {
    if (job->drag == 0) {
        return vf_mul(vf_mul(time, time), vf_splat(0.5f));
    }
    const vf drag = vf_splat(job->drag);
    const vf brief = vf_mul(time, vf_splat(job->first_share));
    const vf x = vf_mul(drag, brief);
    const vf inner = vf_sub(vf_splat(1.0f / 6), vf_mul(x, vf_splat(1.0f / 24)));
    vf drop = vf_mul(vf_mul(brief, brief), vf_sub(vf_splat(0.5f), vf_mul(x, inner)));
    vf gain = vf_sub(brief, vf_mul(drag, drop));
    for (uint32_t i = 0; i < job->doublings; i++) {
        drop = vf_add(vf_add(drop, drop), vf_mul(gain, gain));
        gain = vf_mul(gain, vf_sub(vf_splat(2), vf_mul(drag, gain)));
    }
    return drop;
}

ARC_INLINE swept_box ARC_LANED(swept_box_over)(const pairing_job *job, const lane_flight *flight,
                                               lane_span span) {
    const vf zero = vf_splat(0);
    const vf duration = vf_sub(span.late, span.early);
    const vf dropped = ARC_LANED(drop_in_lanes)(job, span.early);
    const vf dropping = vf_sub(ARC_LANED(drop_in_lanes)(job, span.late), dropped);
    const vf sag = vf_min(vf_mul(vf_mul(duration, duration), vf_splat(0.125f)), dropping);
    const vf pad = flight->pad;
    swept_box swept;
    ARC_EACH_AXIS (axis, 3) {
        const vf v = flight->velocity[axis];
        const vf a = flight->acceleration[axis];
        const vf start =
            vf_add(flight->position[axis], vf_add(vf_mul(v, span.early), vf_mul(a, dropped)));
        const vf travel = vf_add(vf_mul(v, duration), vf_mul(a, dropping));
        const vf stray = vf_mul(a, sag);
        swept.low[axis] = vf_sub(vf_sub(start, pad), vf_max(stray, zero));
        swept.high[axis] = vf_sub(vf_add(start, pad), vf_min(stray, zero));
        const vf least = vf_splat(1e-18f);
        swept.per_travel[axis] =
            vf_div(vf_splat(1), vf_select(vf_less(vf_abs(travel), least), least, travel));
    }
    return swept;
}

// The shares of the swept box's way between which it meets the box. They are out of order if none.
ARC_INLINE lane_span ARC_LANED(shares_in_box)(const swept_box *swept, const lane_box *box) {
    lane_span shares = {vf_splat(0), vf_splat(1)};
    ARC_EACH_AXIS (axis, 3) {
        const vf a = vf_mul(vf_sub(box->low[axis], swept->high[axis]), swept->per_travel[axis]);
        const vf b = vf_mul(vf_sub(box->high[axis], swept->low[axis]), swept->per_travel[axis]);
        shares.early = vf_max(shares.early, vf_min(a, b));
        shares.late = vf_min(shares.late, vf_max(a, b));
    }
    return shares;
}

// Shortens the span to the part in which the flight may be in the box, and returns the lanes that
// have such a part. The others keep a span of no length.
ARC_INLINE uint32_t ARC_LANED(narrow_to_box)(const pairing_job *job, const lane_flight *flight,
                                             const lane_box *box, lane_span *span) {
    uint32_t met = ARC_ALL_LANES;
    for (int round = 0; round < 2; round++) {
        const swept_box swept = ARC_LANED(swept_box_over)(job, flight, *span);
        const lane_span shares = ARC_LANED(shares_in_box)(&swept, box);
        const vf duration = vf_sub(span->late, span->early);
        const vf first = vf_min(shares.early, vf_splat(1));
        met &= vm_bits(vf_at_most(shares.early, shares.late));
        span->late = vf_add(span->early, vf_mul(duration, vf_max(shares.late, first)));
        span->early = vf_add(span->early, vf_mul(duration, first));
    }
    return met;
}

// Empties the queue of leaves into the lists.
static void ARC_LANED(list_leaves)(pairing_job *job) {
    arc_flight_pairs *lists = job->lists;
    vi_store(job->leaves + job->leaf_count, vi_splat(job->root << ARC_FLIGHT_BITS));
    for (uint32_t first = 0; first < job->leaf_count; first += ARC_LANES) {
        const vi pairs = vi_load(job->leaves + first);
        uint32_t flights[ARC_MAX_LANES];
        uint32_t nodes[ARC_MAX_LANES];
        vi_store(flights, vi_and(pairs, vi_splat(ARC_FLIGHTS_AT_ONCE - 1)));
        vi_store(nodes, vi_shift_right(pairs, ARC_FLIGHT_BITS));
        vi children[2];
        const lane_box box = ARC_LANED(load_nodes)(job->nodes, NODE_STRIDE, nodes, children);
        const lane_flight flight = ARC_LANED(load_flights)(job, flights);
        lane_span span = {flight.position[3], flight.velocity[3]};
        const uint32_t met = ARC_LANED(narrow_to_box)(job, &flight, &box, &span) &
                             arc_first_lanes(job->leaf_count - first, ARC_LANES);
        const uint32_t count = lists->count;
        vi_store_chosen(lists->flights + count, vi_load(flights), met);
        vi_store_chosen(lists->early + count, vf_as_bits(span.early), met);
        vi_store_chosen(lists->late + count, vf_as_bits(span.late), met);
        lists->count += vi_store_chosen(lists->slots + count, children[0], met);
        if (lists->count > ARC_MOST_FLIGHT_PAIRS) {
            lists->count = count;
            give_up_on_pairs(lists, job->leaves + first, job->leaf_count - first);
            break;
        }
    }
    job->leaf_count = 0;
}

ARC_INLINE lane_box ARC_LANED(splat_bounds)(const arc_aabb *bounds) {
    lane_box box;
    ARC_EACH_AXIS (axis, 3) {
        box.low[axis] = vf_splat(bounds->min[axis]);
        box.high[axis] = vf_splat(bounds->max[axis]);
    }
    return box;
}

// A swept box as it is tested against many others, by their centres and half extents. It is level
// with a centre c at the share c per_travel + level, and meets a half extent h for
// h per_length + spread either side of that.
#define centred_box ARC_LANED(centred_box)
typedef struct centred_box {
    vf per_travel[3], level[3], per_length[3], spread[3];
} centred_box;

ARC_INLINE centred_box ARC_LANED(centre_box)(const swept_box *swept) {
    centred_box box;
    ARC_EACH_AXIS (axis, 3) {
        const vf half = vf_mul(vf_sub(swept->high[axis], swept->low[axis]), vf_splat(0.5f));
        box.per_travel[axis] = swept->per_travel[axis];
        box.level[axis] = vf_mul(vf_sub(half, swept->high[axis]), box.per_travel[axis]);
        box.per_length[axis] = vf_abs(box.per_travel[axis]);
        box.spread[axis] = vf_mul(half, box.per_length[axis]);
    }
    return box;
}

ARC_INLINE uint32_t ARC_LANED(lanes_at_subtree)(const centred_box *box,
                                                const arc_subtree *subtree) {
    lane_span shares = {vf_splat(0), vf_splat(1)};
    ARC_EACH_AXIS (axis, 3) {
        const vf level =
            vf_mul_add(vf_splat(subtree->centre[axis]), box->per_travel[axis], box->level[axis]);
        const vf spread =
            vf_mul_add(vf_splat(subtree->half[axis]), box->per_length[axis], box->spread[axis]);
        shares.early = vf_max(shares.early, vf_sub(level, spread));
        shares.late = vf_min(shares.late, vf_add(level, spread));
    }
    return vm_bits(vf_at_most(shares.early, shares.late));
}

// Queues the subtrees that the `alive` lanes meet: the leaves, and in `met` the others. False if
// there may be no room for them.
ARC_INLINE bool ARC_LANED(try_subtrees)(pairing_job *job, fork_queue *met, const centred_box *swept,
                                        vi flights, uint32_t alive) {
    const arc_subtrees *subtrees = job->subtrees;

    // The tests have a loop of their own, so that the stores need not wait for them.
    uint32_t lanes[ARC_MOST_SUBTREES];
    for (size_t i = 0; i < subtrees->count; i++) {
        lanes[i] = ARC_LANED(lanes_at_subtree)(swept, &subtrees->all[i]) & alive;
    }
    size_t i = 0;
    for (; i < subtrees->leaf_count; i++) {
        const vi pairs = vi_or(vi_splat(subtrees->all[i].pair), flights);
        job->leaf_count += vi_store_chosen(job->leaves + job->leaf_count, pairs, lanes[i]);
        if (job->leaf_count > MOST_PAIRS - ARC_MAX_LANES) {
            ARC_LANED(list_leaves)(job);
        }
    }
    uint32_t count = met->count;
    const size_t end = subtrees->count;
    for (; i < end && count <= MOST_PAIRS; i++) {
        const vi pairs = vi_or(vi_splat(subtrees->all[i].pair), flights);
        count += vi_store_chosen(met->pairs[0] + count, pairs, lanes[i]);
    }
    met->count = count;
    return i == end;
}

// Replaces each pair that try_subtrees queued with its fork.
ARC_INLINE void ARC_LANED(open_subtrees)(const pairing_job *job, fork_queue *forks) {
    vi_store(forks->pairs[0] + forks->count, vi_splat(job->root << ARC_FLIGHT_BITS));
    for (uint32_t first = 0; first < forks->count; first += ARC_LANES) {
        const vi pairs = vi_load(forks->pairs[0] + first);
        const vi flights = vi_and(pairs, vi_splat(ARC_FLIGHTS_AT_ONCE - 1));
        uint32_t nodes[ARC_MAX_LANES];
        vi_store(nodes, vi_shift_right(pairs, ARC_FLIGHT_BITS));
        vf children[4];
        vf_load_rows((const float *)job->nodes->children, NODE_STRIDE, nodes, children);
        ARC_EACH_AXIS (side, 2) {
            const vi child = vi_shift_left(vf_as_bits(children[side]), ARC_FLIGHT_BITS);
            vi_store(forks->pairs[side] + first, vi_or(child, flights));
        }
    }
}

// Fits each flight's swept box to the time that it spends in the root's box.
ARC_INLINE void ARC_LANED(enter_root)(pairing_job *job, fork_queue *next) {
    const lane_box root = ARC_LANED(splat_bounds)(&job->nodes[job->root].bounds);
    for (uint32_t first = 0; first < job->count; first += ARC_LANES) {
        const uint32_t used = job->count - first < ARC_LANES ? job->count - first : ARC_LANES;
        uint32_t flights[ARC_MAX_LANES];
        vi_store(flights, vi_add(vi_load(arc_lane_numbers), vi_splat(first)));
        for (uint32_t lane = used; lane < ARC_LANES; lane++) {
            flights[lane] = first;
        }
        const lane_flight flight = ARC_LANED(load_flights)(job, flights);
        lane_span span = {flight.position[3], flight.velocity[3]};
        const uint32_t met = ARC_LANED(narrow_to_box)(job, &flight, &root, &span);
        const swept_box swept = ARC_LANED(swept_box_over)(job, &flight, span);

        float columns[11][ARC_MAX_LANES];
        ARC_EACH_AXIS (axis, 3) {
            vf_store(columns[axis], swept.low[axis]);
            vf_store(columns[3 + axis], swept.high[axis]);
            vf_store(columns[6 + axis], swept.per_travel[axis]);
        }
        vf_store(columns[9], span.early);
        vf_store(columns[10], span.late);
        for (uint32_t lane = 0; lane < used; lane++) {
            flight_rows *rows = &job->flights[first + lane];
            ARC_EACH_AXIS (axis, 3) {
                rows->low[axis] = columns[axis][lane];
                rows->high[axis] = columns[3 + axis][lane];
                rows->per_travel[axis] = columns[6 + axis][lane];
            }
            rows->early = columns[9][lane];
            rows->late = columns[10][lane];
        }
        const uint32_t alive = met & arc_first_lanes(used, ARC_LANES);
        const centred_box centred = ARC_LANED(centre_box)(&swept);
        if (!ARC_LANED(try_subtrees)(job, next, &centred, vi_load(flights), alive)) {
            give_up_on_pairs(job->lists, flights, used);
        }
    }
}

// Turns a level's pairs into offsets in floats. In a pass of its own, the look-ups that follow read
// them from memory, which is faster than taking them out of a register one by one.
ARC_INLINE void ARC_LANED(unpack_forks)(const pairing_job *job, fork_queue *forks,
                                        fork_offsets *offsets) {
    ARC_EACH_AXIS (side, 2) {
        vi_store(forks->pairs[side] + forks->count, vi_splat(job->root << ARC_FLIGHT_BITS));
    }
    for (uint32_t first = 0; first < forks->count; first += ARC_LANES) {
        const vi flights =
            vi_and(vi_load(forks->pairs[0] + first), vi_splat(ARC_FLIGHTS_AT_ONCE - 1));
        vi_store(offsets->flights + first, vi_mul(flights, vi_splat(FLIGHT_STRIDE)));
        ARC_EACH_AXIS (side, 2) {
            const vi nodes = vi_shift_right(vi_load(forks->pairs[side] + first), ARC_FLIGHT_BITS);
            vi_store(offsets->nodes[side] + first, vi_mul(nodes, vi_splat(NODE_STRIDE)));
        }
    }
}

static void ARC_LANED(descend_level)(pairing_job *job, fork_queue *forks, fork_queue *next) {
    fork_offsets offsets;
    ARC_LANED(unpack_forks)(job, forks, &offsets);
    const arc_node *tree = job->nodes;
    const uint32_t count = forks->count;
    uint32_t queued = 0;
    for (uint32_t first = 0; first < count; first += ARC_LANES) {
        if (queued > MOST_PAIRS - ARC_MAX_LANES) {
            give_up_on_pairs(job->lists, forks->pairs[0] + first, count - first);
            break;
        }
        if (job->leaf_count > MOST_PAIRS - ARC_MAX_LANES) {
            ARC_LANED(list_leaves)(job);
        }
        swept_box swept;
        vf_load_rows(job->flights->low, 1, offsets.flights + first, swept.low);
        vf_load_rows(job->flights->high, 1, offsets.flights + first, swept.high);
        vf_load_rows(job->flights->per_travel, 1, offsets.flights + first, swept.per_travel);
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t *nodes = offsets.nodes[side] + first;
            vi children[2];
            const lane_box box = ARC_LANED(load_nodes)(tree, 1, nodes, children);
            const uint32_t leaves = vm_bits(vi_equal(children[1], vi_splat(ARC_NO_NODE)));
            const lane_span shares = ARC_LANED(shares_in_box)(&swept, &box);
            const uint32_t met = vm_bits(vf_at_most(shares.early, shares.late)) &
                                 arc_first_lanes(count - first, ARC_LANES);

            const vi pairs = vi_load(forks->pairs[side] + first);
            const vi flights = vi_and(pairs, vi_splat(ARC_FLIGHTS_AT_ONCE - 1));
            const vi left = vi_or(vi_shift_left(children[0], ARC_FLIGHT_BITS), flights);
            const vi right = vi_or(vi_shift_left(children[1], ARC_FLIGHT_BITS), flights);
            job->leaf_count += vi_store_chosen(job->leaves + job->leaf_count, pairs, met & leaves);
            vi_store_chosen(next->pairs[0] + queued, left, met & ~leaves);
            queued += vi_store_chosen(next->pairs[1] + queued, right, met & ~leaves);
        }
    }
    next->count = queued;
}

static void ARC_LANED(pair_flights)(pairing_job *job) {
    job->leaf_count = job->forks[0].count = 0;
    ARC_LANED(enter_root)(job, &job->forks[0]);
    ARC_LANED(open_subtrees)(job, &job->forks[0]);
    for (uint32_t level = 0; job->forks[level % 2].count > 0; level++) {
        ARC_LANED(descend_level)(job, &job->forks[level % 2], &job->forks[(level + 1) % 2]);
    }
    ARC_LANED(list_leaves)(job);
}
