// The kernels behind queue.c, compiled for each instruction set. `axes` is always a constant.

static uint32_t ARC_LANED(list_picks)(const arc_bitset *picked, uint32_t *indices) {
    size_t count = 0;
    vi index = vi_load(arc_lane_numbers);
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t bits = picked->words[word];
        if (bits) {
            ARC_EACH_VECTOR_OF_WORD (lane) {
                count += vi_store_chosen(indices + count, vi_add(index, vi_splat(lane)),
                                         bits >> lane & ARC_ALL_LANES);
            }
        }
        index = vi_add(index, vi_splat(32));
    }
    return (uint32_t)count;
}

ARC_INLINE void ARC_LANED(gather_column)(const float *from, const uint32_t *indices, float *to) {
    vf_store(to, vi_as_float(vi_gather((const uint32_t *)from, indices)));
}

// Appends the picks to the queue's columns and entries, and the rest of the last vector too.
ARC_INLINE void ARC_LANED(gather_picks)(const pick_job *job, arc_flight_queue *queue,
                                        uint32_t axes) {
    const arc_flight_columns from = job->flight->before;
    const uint32_t *indices = job->indices;
    const arc_grid *grid = job->grid;
    const uint32_t *buckets = job->flight->buckets;
    const vi first_index = vi_splat(job->first_index);
    const size_t first = queue->count;
    const size_t first_own = queue->count - queue->paired;
    for (size_t i = 0, count = grid && !ARC_SMALL_MODULE ? job->count : 0; i < count;
         i += ARC_LANES) {
        ARC_UNROLLED for (size_t lane = 0; lane < ARC_LANES; lane++) {
            arc_prefetch_far(arc_head_of(grid, buckets[indices[i + lane]]));
        }
    }
    for (size_t i = 0, count = job->count; i < count; i += ARC_LANES) {
        uint32_t lanes[ARC_LANES];
        ARC_UNROLLED for (size_t lane = 0; lane < ARC_LANES; lane++) {
            lanes[lane] = indices[i + lane];
        }
        ARC_EACH_AXIS (column, 2 * axes) {
            ARC_LANED(gather_column)(from.start[column], lanes, &queue->start[column][first + i]);
        }
        vi_store(&queue->entries[first + i], vi_add(vi_load(indices + i), first_index));
    }
    for (size_t i = 0; from.gains && i < job->count; i += ARC_LANES) {
        ARC_LANED(gather_column)(from.gains, job->indices + i, &queue->own[0][first_own + i]);
        ARC_LANED(gather_column)(from.drops, job->indices + i, &queue->own[1][first_own + i]);
    }
    for (size_t i = 0; from.radii && i < job->count; i += ARC_LANES) {
        ARC_LANED(gather_column)(from.radii, job->indices + i, &queue->own[2][first_own + i]);
    }
}

static void ARC_LANED(queue_picks)(const pick_job *job, arc_flight_queue *queue) {
    if (ARC_SMALL_MODULE || queue->dimensions == 3) {
        ARC_LANED(gather_picks)(job, queue, ARC_SMALL_MODULE ? queue->dimensions : 3);
    } else {
        ARC_LANED(gather_picks)(job, queue, 2);
    }
}
