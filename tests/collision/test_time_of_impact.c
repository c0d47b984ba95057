// The time-of-impact kernel, in batches on every instruction set, against the scalar oracle.
#include <string.h>

#include "collision/narrow_phase/time_of_impact.h"
#include "collision/scene.h"
#include "support/colliders.h"
#include "support/scalar_sweep.h"

typedef struct batch {
    arc_toi_job job;
    arc_primitive primitives[ARC_TOI_BATCH];
    scalar_sweep sweeps[ARC_TOI_BATCH];
} batch;

typedef struct results {
    arc_toi_job job;
    double columns[ARC_TOI_COLUMNS][ARC_TOI_BATCH];
} results;

static dvec random_vector(uint64_t *seed, uint32_t dimensions, double most) {
    const double length = random_between(seed, 0, most);
    return dv_widen(random_direction(seed, dimensions, length));
}

static arc_primitive random_primitive(uint64_t *seed, const arc_toi_job *job) {
    arc_primitive primitive = {.type = job->type};
    primitive.a = random_vector(seed, job->dimensions, 2);
    primitive.b = random_vector(seed, job->dimensions, 1);
    primitive.c = random_vector(seed, job->dimensions, 2);
    if (job->type == ARC_PRIMITIVE_BOX) {
        primitive.a = dv_abs(primitive.a);
        primitive.a.z = job->dimensions == 3 ? primitive.a.z : ARC_ENDLESS;
    } else if (job->type == ARC_PRIMITIVE_PLANE) {
        primitive.a = dv_unit_or(primitive.a, (dvec){0, 1, 0});
    }
    return primitive;
}

// It heads for somewhere near the primitive.
static scalar_sweep random_sweep(uint64_t *seed, const arc_toi_job *job) {
    const uint32_t dimensions = job->dimensions;
    scalar_sweep sweep = {.tolerance = 1e-11, .overlap_depth = 1e-6};
    sweep.path.position = random_vector(seed, dimensions, 6);
    const dvec way = dv_sub(random_vector(seed, dimensions, 1.5), sweep.path.position);
    sweep.path.velocity = dv_scale(way, random_between(seed, 0.3, 2));
    sweep.path.acceleration = random_vector(seed, dimensions, job->straight ? 0 : 3);
    sweep.path.drag = job->drags ? random_between(seed, 0, 2) : 0;
    sweep.reach = random_magnitude(seed, 1e-3, 1);
    sweep.axis = dimensions == 3 ? dv_widen(random_direction(seed, 3, 1)) : (dvec){0, 0, 1};
    sweep.axis = dv_unit_or(sweep.axis, dv_zero());
    sweep.angle = job->turns ? random_between(seed, -0.5, 0.5) : 0;
    return sweep;
}

static void run_kernel(const batch *pairs, arc_isa isa, results *out) {
    const arc_stored_geometry *polygons[ARC_TOI_BATCH];
    memset(out, 0, sizeof *out);
    for (uint32_t i = 0; i < pairs->job.count; i++) {
        const scalar_sweep *sweep = &pairs->sweeps[i];
        double *pair = &out->columns[0][i];
        arc_toi_put(pair, ARC_TOI_BATCH, ARC_TOI_POSITION, sweep->path.position);
        arc_toi_put(pair, ARC_TOI_BATCH, ARC_TOI_VELOCITY, sweep->path.velocity);
        arc_toi_put(pair, ARC_TOI_BATCH, ARC_TOI_ACCELERATION, sweep->path.acceleration);
        arc_toi_put(pair, ARC_TOI_BATCH, ARC_TOI_AXIS, sweep->axis);
        arc_toi_put_primitive(pair, ARC_TOI_BATCH, &pairs->primitives[i]);
        out->columns[ARC_TOI_DRAG][i] = sweep->path.drag;
        out->columns[ARC_TOI_REACH][i] = sweep->reach;
        out->columns[ARC_TOI_TOLERANCE][i] = sweep->tolerance;
        out->columns[ARC_TOI_OVERLAP_DEPTH][i] = sweep->overlap_depth;
        out->columns[ARC_TOI_ANGLE][i] = sweep->angle;
        polygons[i] = pairs->primitives[i].polygon;
    }
    out->job = pairs->job;
    out->job.columns = &out->columns[0][0];
    out->job.polygons = polygons;
    arc_time_of_impact(&out->job, isa);
    out->job.polygons = NULL;
}

// Returns how many touch.
static uint32_t compare_with_oracle(const batch *pairs, const results *got) {
    uint32_t touches = 0;
    for (uint32_t i = 0; i < pairs->job.count; i++) {
        const scalar_contact expected = sweep_scalar(&pairs->primitives[i], &pairs->sweeps[i]);
        const double fraction = got->columns[ARC_TOI_FRACTION][i];
        if (got->job.stalled >> i & 1) {
            assert_true(fraction <= expected.fraction);
            continue;
        }
        assert_int_equal(got->job.touched >> i & 1, expected.outcome == TOUCHES);
        assert_int_equal(got->job.overlapped >> i & 1, expected.outcome == OVERLAPS);
        if (expected.outcome != MISSES) {
            const dvec normal = arc_toi_get(&got->columns[0][i], ARC_TOI_BATCH, ARC_TOI_NORMAL);
            assert_near(fraction, expected.fraction, 1e-8);
            assert_near(got->columns[ARC_TOI_DISTANCE][i], expected.separation.distance, 1e-10);
            assert_near(dv_length(dv_sub(normal, expected.separation.normal)), 0, 1e-5);
        }
        touches += expected.outcome == TOUCHES;
    }
    return touches;
}

static void compare_bits(const results *got, const results *scalar) {
    assert_int_equal(got->job.touched, scalar->job.touched);
    assert_int_equal(got->job.overlapped, scalar->job.overlapped);
    assert_int_equal(got->job.stalled, scalar->job.stalled);
    ARC_EACH_ONE (i, got->job.touched | got->job.overlapped) {
        for (size_t column = ARC_TOI_FRACTION; column < ARC_TOI_LEVEL; column++) {
            assert_true(got->columns[column][i] == scalar->columns[column][i]);
        }
    }
}

static void try_type(arc_primitive_type type, uint32_t dimensions,
                     const arc_stored_geometry *polygon) {
    static batch pairs;
    static results scalar;
    static results wide;
    uint32_t touches = 0;
    const case_share batches = share_of(200, 20000);
    EACH_CASE (n, batches) {
        uint64_t seed = case_seed(7 + type, n);
        const bool straight = type == ARC_PRIMITIVE_POINT && n % 8 == 0;
        pairs.job = (arc_toi_job){.stride = ARC_TOI_BATCH,
                                  .count = 1 + (uint32_t)(random_bits(&seed) % ARC_TOI_BATCH),
                                  .type = type,
                                  .dimensions = dimensions,
                                  .straight = straight,
                                  .drags = n & 1,
                                  .turns = n & 2,
                                  .limit = 1};
        for (uint32_t i = 0; i < pairs.job.count; i++) {
            pairs.primitives[i] = random_primitive(&seed, &pairs.job);
            pairs.primitives[i].polygon = polygon;
            pairs.sweeps[i] = random_sweep(&seed, &pairs.job);
        }
        run_kernel(&pairs, ARC_ISA_SCALAR, &scalar);
        touches += compare_with_oracle(&pairs, &scalar);
        for (arc_isa isa = ARC_ISA_SCALAR + 1; isa < ARC_ISA_COUNT; isa++) {
            if (arc_isa_supported(isa)) {
                run_kernel(&pairs, isa, &wide);
                compare_bits(&wide, &scalar);
            }
        }
    }
    assert_coverage(touches > batches.count / 2);
}

TEST(simple_shapes_are_met_where_the_oracle_meets_them) {
    for (arc_primitive_type type = ARC_PRIMITIVE_POINT; type <= ARC_PRIMITIVE_PLANE; type++) {
        try_type(type, 2, NULL);
        try_type(type, 3, NULL);
    }
}

TEST(so_are_triangles) { try_type(ARC_PRIMITIVE_TRIANGLE, 3, NULL); }

TEST(so_are_polygons) {
    const arc_vec3 points[] = {{-1, -1, 0}, {0, -1, 0}, {2, -1, 0}, {0.5f, 1, 0}, {-1.5f, 0.2f, 0}};
    arc_scene *scene = new_scene(2);
    arc_geometry geometry;
    assert_ok(arc_geometry_init(&geometry, sizeof geometry));
    geometry.type = ARC_GEOMETRY_POLYGON;
    geometry.points = points;
    geometry.point_count = ARC_COUNT_OF(points);
    arc_collider collider = sphere_at(V2(0, 0), 0);
    collider.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(scene, &geometry, &collider.geometry));
    add_collider(scene, collider);
    try_type(ARC_PRIMITIVE_POLYGON, 2, scene->bodies[0].geometry);
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_shapes_are_met_where_the_oracle_meets_them),
        cmocka_unit_test(so_are_triangles),
        cmocka_unit_test(so_are_polygons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
