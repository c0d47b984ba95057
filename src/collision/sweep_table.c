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
            primitive = (arc_primitive){.type = job->type};
        }
        arc_toi_put_primitive(job->columns + lane, ARC_TOI_BATCH, &primitive);
        job->polygons[lane] = job->type == ARC_PRIMITIVE_POLYGON ? primitive.polygon : NULL;
    }
    return present;
}

ARC_OUT_OF_LINE void offer_row(const arc_scene *scene, arc_sweep_table *table,
                               const pair_bucket *bucket, const arc_toi_job *job, uint32_t lane) {
    const arc_sweep sweep = arc_sweep_in_row(table, bucket->rows[lane]);
    arc_pair_offer(job, lane, &sweep, &scene->bodies[bucket->slots[lane]], bucket->parts[lane],
                   &table->first[bucket->rows[lane]]);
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
    arc_toi_job job = {.columns = columns[0],
                       .stride = ARC_TOI_BATCH,
                       .polygons = polygons,
                       .count = bucket->count,
                       .type = type,
                       .dimensions = scene->dimensions,
                       .straight = table->straight && type == ARC_PRIMITIVE_POINT,
                       .drags = table->drags,
                       .is_padded = type == ARC_PRIMITIVE_POINT,
                       .limit = 1};
    arc_fill_bytes(bucket->rows + bucket->count, 0, ARC_MAX_LANES * sizeof(uint32_t));
    arc_fill_bytes(bucket->slots + bucket->count, 0, ARC_MAX_LANES * sizeof(uint32_t));
    for (uint32_t lane = bucket->count; lane % (ARC_MAX_LANES / 2); lane++) {
        bucket->rows[lane] = bucket->rows[0];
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
    for (uint32_t lanes = plain; lanes; lanes &= lanes - 1) {
        const size_t lane = arc_lowest_bit(lanes);
        const arc_contact touch =
            arc_result_of_pair(columns[0] + lane, ARC_TOI_BATCH, ARC_CONTACT_TOUCH, false);
        arc_keep_earlier(&touch, bucket->slots[lane], bucket->parts[lane],
                         bodies[bucket->slots[lane]].radius, &table->first[bucket->rows[lane]]);
    }
    for (uint32_t lanes = arc_pairs_of_interest(&job) & present & ~plain; lanes;
         lanes &= lanes - 1) {
        offer_row(scene, table, bucket, &job, arc_lowest_bit(lanes));
    }
    bucket->count = bucket->moving = bucket->rotated = bucket->reports_overlaps = 0;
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
}

void arc_sweep_rows(const arc_scene *scene, arc_isa isa, arc_sweep_table *table,
                    const uint8_t *rows, const uint16_t *lists, uint32_t count,
                    const arc_pair *pairs) {
    const arc_body *bodies = scene->bodies;
    const uint32_t solid = table->layers & ~table->passing_layers;
    pair_bucket buckets[ARC_PRIMITIVE_TYPES];
    ARC_UNROLLED for (size_t type = 0; type < ARC_PRIMITIVE_TYPES; type++) {
        buckets[type].count = buckets[type].moving = buckets[type].rotated =
            buckets[type].reports_overlaps = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows[i];
        size_t number = lists[i];
        if (number == ARC_UNLISTED) {
            sweep_row_alone(scene, table, row, ARC_NO_SLOT, 0);
            continue;
        }
        do {
            const arc_pair pair = pairs[number];
            const arc_body *body = &bodies[pair.slot];
            number = pair.next;
            if (pair.part == ARC_EVERY_PART || !(solid >> body->layer & 1)) {
                sweep_row_alone(scene, table, row, pair.slot, pair.part);
                continue;
            }
            const arc_primitive_type type = arc_primitive_type_of(body);
            pair_bucket *bucket = &buckets[type];
            const uint32_t lane = bucket->count;
            if (body->id == table->ignore[row] ||
                (pair.slot == table->cleared_slot[row] && pair.part == table->cleared_part[row])) {
                continue;
            }
            bucket->rows[lane] = (uint32_t)row;
            bucket->slots[lane] = pair.slot;
            bucket->parts[lane] = pair.part;
            if (body->moving | body->rotated | (pair.slot >= table->overlaps_from[row])) {
                bucket->moving |= (uint32_t)body->moving << lane;
                bucket->rotated |= (uint32_t)(body->rotated | body->turning) << lane;
                bucket->reports_overlaps |= (uint32_t)(pair.slot >= table->overlaps_from[row])
                                            << lane;
            }
            if ((bucket->count = lane + 1) == ARC_TOI_BATCH) {
                sweep_table_bucket(scene, isa, table, bucket, type);
            }
        } while (number != ARC_NO_PAIR);
    }
    for (size_t type = 0; type < ARC_PRIMITIVE_TYPES; type++) {
        if (buckets[type].count) {
            sweep_table_bucket(scene, isa, table, &buckets[type], (arc_primitive_type)type);
        }
    }
}
