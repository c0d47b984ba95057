#include "collision/sweep_table.h"

#include "base/float_mode.h"
#include "collision/narrow_phase/pair.h"
#include "collision/sweep.h"

// Pairs whose primitives have one type. The masks have a bit for each.
typedef struct pair_bucket {
    uint32_t rows[ARC_TOI_BATCH + ARC_MAX_LANES], slots[ARC_TOI_BATCH + ARC_MAX_LANES];
    uint32_t parts[ARC_TOI_BATCH];
    uint32_t count;
    uint32_t moving, rotated, reports_overlaps;
} pair_bucket;

#define ARC_KERNEL_FILE "collision/sweep_table_kernel.h"
#include "base/lanes/for_each.h"

// Returns the pairs whose primitives are there.
static uint32_t put_primitives(const arc_scene *scene, const pair_bucket *bucket,
                               arc_toi_job *job) {
    uint32_t present = 0;
    for (uint32_t lane = 0; lane < bucket->count; lane++) {
        arc_primitive primitive;
        if (arc_body_primitive(&scene->bodies[bucket->slots[lane]], bucket->parts[lane],
                               scene->dimensions, &primitive)) {
            present |= 1u << lane;
        } else {
            primitive.type = job->type;
            primitive.a = primitive.b = primitive.c = dv_zero();
            primitive.polygon = NULL;
        }
        arc_toi_put_primitive(job->columns + lane, ARC_TOI_BATCH, &primitive);
        job->polygons[lane] = job->type == ARC_PRIMITIVE_POLYGON ? primitive.polygon : NULL;
    }
    return present;
}

ARC_INLINE void note_contact(arc_sweep_table *table, size_t row) {
    table->met |= (uint64_t)(table->first[row].type != ARC_CONTACT_NONE) << row;
}

ARC_OUT_OF_LINE void offer_row(const arc_scene *scene, arc_sweep_table *table,
                               const pair_bucket *bucket, const arc_toi_job *job, uint32_t lane) {
    const arc_sweep sweep = arc_sweep_in_row(table, bucket->rows[lane]);
    arc_pair_offer(job, lane, &sweep, &scene->bodies[bucket->slots[lane]], bucket->parts[lane],
                   &table->first[bucket->rows[lane]]);
    note_contact(table, bucket->rows[lane]);
}

// Empties the bucket.
static void sweep_table_bucket(const arc_scene *scene, arc_isa isa, arc_sweep_table *table,
                               pair_bucket *bucket, arc_primitive_type type) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_sweep_table *, const arc_scene *,
                                                const pair_bucket *, double *, bool) =
        ARC_KERNEL_TABLE(gather_pairs);
    _Alignas(64) double columns[ARC_TOI_COLUMNS][ARC_TOI_BATCH];
    const arc_stored_geometry *polygons[ARC_TOI_BATCH];
    const arc_body *bodies = scene->bodies;
    polygons[0] = NULL;
    arc_toi_job job;
    job.columns = columns[0];
    job.stride = ARC_TOI_BATCH;
    job.polygons = polygons;
    job.count = bucket->count;
    job.type = type;
    job.dimensions = scene->dimensions;
    job.straight = table->straight && type == ARC_PRIMITIVE_POINT;
    job.drags = table->drags;
    job.turns = false;
    job.is_padded = type == ARC_PRIMITIVE_POINT;
    job.limit = 1;
    const uint32_t row = bucket->rows[0];
    arc_copy_bytes(bucket->rows + bucket->count,
                   (uint32_t[8]){row, row, row, row, row, row, row, row}, 8 * sizeof(uint32_t));
    arc_fill_bytes(bucket->slots + bucket->count, 0, ARC_MAX_LANES * sizeof(uint32_t));
    bucket->reports_overlaps = 0;
    for (uint32_t lane = 0; table->reports_overlaps && lane < bucket->count; lane++) {
        bucket->reports_overlaps |= (uint32_t)(table->reports_overlaps >> bucket->rows[lane] & 1)
                                    << lane;
    }
    kernels[isa](table, scene, bucket, columns[0], job.straight);
    const uint32_t present =
        type == ARC_PRIMITIVE_POINT ? UINT32_MAX : put_primitives(scene, bucket, &job);
    for (uint32_t lanes = type == ARC_PRIMITIVE_POINT ? 0 : bucket->rotated; lanes;
         lanes &= lanes - 1) {
        const uint32_t lane = arc_lowest_bit(lanes);
        const arc_body *body = &bodies[bucket->slots[lane]];
        const double moment = table->first_moment[bucket->rows[lane]];
        job.turns |=
            arc_body_is_rotated_at(body, moment) &&
            arc_pair_rotate(columns[0] + lane, ARC_TOI_BATCH, moment, table->last_moment, body);
    }
    arc_time_of_impact(&job, isa);

    const uint32_t plain =
        job.touched & present &
        ~(job.on_edge | job.ambiguous | (type == ARC_PRIMITIVE_POINT ? 0 : bucket->rotated));
    uint64_t met = table->met;
    ARC_EACH_ONE (lane, plain) {
        met |= (uint64_t)1 << bucket->rows[lane];
        const arc_contact touch =
            arc_result_of_pair(columns[0] + lane, ARC_TOI_BATCH, ARC_CONTACT_TOUCH, false);
        arc_keep_earlier(&touch, bucket->slots[lane], bucket->parts[lane],
                         bodies[bucket->slots[lane]].radius, &table->first[bucket->rows[lane]]);
    }
    table->met = met;
    for (uint32_t lanes = arc_pairs_of_interest(&job) & present & ~plain; lanes;
         lanes &= lanes - 1) {
        offer_row(scene, table, bucket, &job, arc_lowest_bit(lanes));
    }
    bucket->count = bucket->moving = bucket->rotated = 0;
}

// For what the buckets cannot take: a geometry that moves, a collider that sweeps go through, or
// with `slot` ARC_NO_SLOT, the whole scene.
ARC_OUT_OF_LINE void sweep_row_alone(const arc_scene *scene, arc_sweep_table *table, size_t row,
                                     uint32_t slot, uint32_t part) {
    arc_sweep sweep = arc_sweep_in_row(table, row);
    sweep.end = arc_curve_after(&sweep.path, 1).position;
    if (slot == ARC_NO_SLOT) {
        arc_sweep_scene(scene, &sweep, &table->first[row]);
    } else {
        arc_sweep_body(scene, &sweep, ARC_WHOLE_SWEEP, slot, part, &table->first[row]);
    }
    note_contact(table, row);
}

// Whether the pair goes in a bucket. If it needs more than that, it gets it here.
static bool sort_unusual_pair(const arc_scene *scene, arc_sweep_table *table, size_t row,
                              const arc_pair *pair, pair_bucket *bucket) {
    const arc_body *body = &scene->bodies[pair->slot];
    const arc_sweep sweep = arc_sweep_in_row(table, row);
    if (!arc_sweep_heeds(&sweep, body) || arc_sweep_clears(&sweep, pair->slot, pair->part)) {
        return false;
    }
    if (pair->part == ARC_EVERY_PART || table->passing_layers >> body->layer & 1) {
        sweep_row_alone(scene, table, row, pair->slot, pair->part);
        return false;
    }
    bucket->moving |= (uint32_t)body->moving << bucket->count;
    bucket->rotated |= (uint32_t)(body->rotated | body->turning) << bucket->count;
    return true;
}

uint64_t arc_sweep_rows(const arc_scene *scene, arc_isa isa, arc_sweep_table *table, uint64_t rows,
                        const uint16_t *lists, const arc_pair *pairs) {
    const arc_body *bodies = scene->bodies;
    const uint32_t solid = table->layers & ~table->passing_layers;
    pair_bucket buckets[ARC_PRIMITIVE_TYPES];
    table->met = 0;
    ARC_UNROLLED for (size_t type = 0; type < ARC_PRIMITIVE_TYPES; type++) {
        buckets[type].count = buckets[type].moving = buckets[type].rotated = 0;
    }
    ARC_EACH_ONE (row, rows) {
        size_t number = lists[row];
        if (number == ARC_UNLISTED) {
            sweep_row_alone(scene, table, row, ARC_NO_SLOT, 0);
            continue;
        }
        do {
            const arc_pair *pair = &pairs[number];
            const arc_body *body = &bodies[pair->slot];
            pair_bucket *bucket = &buckets[arc_primitive_type_of(body)];
            number = pair->next;
            if ((pair->part == ARC_EVERY_PART || body->moving || body->rotated ||
                 !(solid >> body->layer & 1) || body->id == table->ignore[row] ||
                 pair->slot == table->cleared_slot[row]) &&
                !sort_unusual_pair(scene, table, row, pair, bucket)) {
                continue;
            }
            const size_t lane = bucket->count;
            bucket->rows[lane] = (uint32_t)row;
            bucket->slots[lane] = pair->slot;
            bucket->parts[lane] = pair->part;
            bucket->count = (uint32_t)lane + 1;
            if (lane + 1 == ARC_TOI_BATCH) {
                sweep_table_bucket(scene, isa, table, bucket, arc_primitive_type_of(body));
            }
        } while (number != ARC_NO_PAIR);
    }
    for (size_t type = 0; type < ARC_PRIMITIVE_TYPES; type++) {
        if (buckets[type].count) {
            sweep_table_bucket(scene, isa, table, &buckets[type], (arc_primitive_type)type);
        }
    }
    return table->met;
}
