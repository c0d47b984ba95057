#include "collision/batch_sweep.h"

#include "base/float_mode.h"
#include "collision/narrow_phase/pair.h"

// One more bucket than there are types, for the pairs that have the closed form.
#define STRAIGHT_BUCKET ARC_PRIMITIVE_TYPES

// Where the sweeps are. Which of the two is null is a constant at each use.
typedef struct sweep_source {
    arc_search *const *searches;
    arc_sweep_table *table;
    bool is_table;
} sweep_source;

ARC_INLINE arc_sweep sweep_of_owner(sweep_source source, size_t owner) {
    return source.is_table ? arc_sweep_in_row(source.table, owner) : source.searches[owner]->sweep;
}

ARC_INLINE arc_contact *contact_of_owner(sweep_source source, size_t owner) {
    return source.is_table ? &source.table->first[owner] : &source.searches[owner]->first;
}

typedef struct pair_batch {
    _Alignas(64) double columns[ARC_TOI_COLUMNS][ARC_TOI_BATCH];
    const arc_stored_geometry *polygons[ARC_TOI_BATCH];
    const arc_pair *pairs[ARC_TOI_BATCH];
    arc_toi_job job;
} pair_batch;

// Fills the batch from a bucket's list, and returns the rest of that. `straight` is a constant.
ARC_INLINE uint32_t fill_batch(const arc_scene *scene, sweep_source source, const arc_pair *pairs,
                               uint32_t list, bool straight, pair_batch *batch) {
    const arc_body *bodies = scene->bodies;
    const bool has_corners = !straight && batch->job.type != ARC_PRIMITIVE_POINT;
    uint32_t count = 0;
    bool drags = false;
    bool turns = false;
    for (; list != ARC_NO_PAIR && count < ARC_TOI_BATCH; list = pairs[list].next_in_bucket) {
        const arc_pair *pair = &pairs[list];
        const arc_body *body = &bodies[pair->slot];
        double *lane = &batch->columns[0][count];
        if (has_corners) {
            arc_primitive primitive;
            if (!arc_body_primitive(body, pair->part, scene->dimensions, &primitive)) {
                continue;
            }
            arc_toi_put_primitive(lane, ARC_TOI_BATCH, &primitive);
            batch->polygons[count] =
                primitive.type == ARC_PRIMITIVE_POLYGON ? primitive.polygon : NULL;
        }
        const arc_sweep sweep = sweep_of_owner(source, pair->owner);
        turns |= arc_pair_enter_frame(lane, ARC_TOI_BATCH, &sweep, body, straight);
        drags |= !straight && sweep.path.drag != 0;
        batch->pairs[count++] = pair;
    }
    batch->job.count = count;
    batch->job.drags = drags;
    batch->job.turns = turns;
    return list;
}

ARC_INLINE void sweep_bucket(const arc_scene *scene, arc_isa isa, sweep_source source,
                             const arc_pair *pairs, uint32_t bucket, uint32_t list) {
    pair_batch batch;
    arc_toi_job *job = &batch.job;
    batch.polygons[0] = NULL;
    job->columns = batch.columns[0];
    job->stride = ARC_TOI_BATCH;
    job->polygons = batch.polygons;
    job->straight = bucket == STRAIGHT_BUCKET;
    job->type = job->straight ? ARC_PRIMITIVE_POINT : (arc_primitive_type)bucket;
    job->dimensions = scene->dimensions;
    job->limit = 1;
    while (list != ARC_NO_PAIR) {
        list = job->straight ? fill_batch(scene, source, pairs, list, true, &batch)
                             : fill_batch(scene, source, pairs, list, false, &batch);
        if (job->count == 0) {
            return;
        }
        arc_time_of_impact(job, isa);
        for (uint32_t lanes = arc_pairs_of_interest(job); lanes; lanes &= lanes - 1) {
            const uint32_t lane = arc_lowest_bit(lanes);
            const arc_pair *pair = batch.pairs[lane];
            const arc_sweep sweep = sweep_of_owner(source, pair->owner);
            arc_pair_offer(job, lane, &sweep, &scene->bodies[pair->slot], pair->part,
                           contact_of_owner(source, pair->owner));
        }
    }
}

// For what the broad phase could not take apart: a geometry that moves, or with `slot` ARC_NO_SLOT,
// the whole scene.
ARC_OUT_OF_LINE void sweep_alone(const arc_scene *scene, sweep_source source, size_t owner,
                                 uint32_t slot) {
    arc_sweep sweep = sweep_of_owner(source, owner);
    sweep.end = arc_curve_after(&sweep.path, 1).position;
    if (slot == ARC_NO_SLOT) {
        arc_sweep_scene(scene, &sweep, contact_of_owner(source, owner));
    } else {
        arc_sweep_body(scene, &sweep, ARC_WHOLE_SWEEP, slot, ARC_EVERY_PART,
                       contact_of_owner(source, owner));
    }
}

ARC_INLINE void sweep_pairs(const arc_scene *scene, arc_isa isa, sweep_source source,
                            const uint8_t *rows, const uint16_t *lists, uint32_t count,
                            arc_pair *pairs) {
    const arc_body *bodies = scene->bodies;
    uint32_t buckets[STRAIGHT_BUCKET + 1];
    for (uint32_t bucket = 0; bucket <= STRAIGHT_BUCKET; bucket++) {
        buckets[bucket] = ARC_NO_PAIR;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t owner = source.is_table ? rows[i] : i;
        uint32_t number = lists[i];
        if (number == ARC_UNLISTED) {
            sweep_alone(scene, source, owner, ARC_NO_SLOT);
            continue;
        }
        do {
            arc_pair *pair = &pairs[number];
            const arc_body *body = &bodies[pair->slot];
            const arc_sweep sweep = sweep_of_owner(source, owner);
            if (pair->part == ARC_EVERY_PART) {
                sweep_alone(scene, source, owner, pair->slot);
            } else if (arc_sweep_heeds(&sweep, body) &&
                       !arc_sweep_clears(&sweep, pair->slot, pair->part)) {
                const arc_primitive_type type = arc_primitive_type_of(body);
                uint32_t *bucket =
                    &buckets[arc_pair_is_straight(&sweep, type) ? STRAIGHT_BUCKET : type];
                pair->owner = (uint16_t)owner;
                pair->next_in_bucket = (uint16_t)*bucket;
                *bucket = number;
            }
            number = pair->next;
        } while (number != ARC_NO_PAIR);
    }
    for (uint32_t bucket = 0; bucket <= STRAIGHT_BUCKET; bucket++) {
        if (buckets[bucket] != ARC_NO_PAIR) {
            sweep_bucket(scene, isa, source, pairs, bucket, buckets[bucket]);
        }
    }
}

void arc_sweep_batch(const arc_scene *scene, arc_search *const *searches, const uint16_t *lists,
                     uint32_t count, arc_pair *pairs) {
    sweep_pairs(scene, scene->isa, (sweep_source){searches, NULL, false}, NULL, lists, count,
                pairs);
}

void arc_sweep_rows(const arc_scene *scene, arc_isa isa, arc_sweep_table *table,
                    const uint8_t *rows, const uint16_t *lists, uint32_t count, arc_pair *pairs) {
    sweep_pairs(scene, isa, (sweep_source){NULL, table, true}, rows, lists, count, pairs);
}
