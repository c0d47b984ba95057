#include "support/testing.h"

#include <string.h>

#include "flight/instances.h"

typedef struct instance {
    arc_vec3 position, velocity;
    float age;
    arc_id id;
    uint64_t user;
} instance;

static void write_on(arc_isa isa, const arc_instances *layout, uint32_t dimensions,
                     const instance *items, uint32_t count, void *buffer) {
    static arc_instance_batch batch;
    for (batch.count = 0; batch.count < count; batch.count++) {
        const instance *item = &items[batch.count];
        arc_place_instance(&batch, batch.count, item->position, item->velocity);
        batch.ages[batch.count] = item->age;
        batch.ids[batch.count] = item->id;
        batch.users[batch.count] = item->user;
    }
    const transform_model model = arc_model_of_layout(layout, dimensions);
    arc_instances_write(layout, &model, isa, &batch, buffer);
}

static const instance samples[] = {{{1, 2, 3}, {0, 5, 0}, 0.5f, 7, 70},
                                   {{4, 5, 6}, {0, 0, 0}, 1.5f, 8, 80}};

static arc_instances default_layout(void) {
    arc_instances layout;
    assert_ok(arc_instances_init(&layout, sizeof layout));
    return layout;
}

static arc_status check_layout(arc_instances layout) {
    arc_instances copy;
    return arc_instances_read(&layout, &copy);
}

static void assert_floats(const void *bytes, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)bytes + i * sizeof value, sizeof value);
        assert_near(value, expected[i], 1e-6);
    }
}

static void write_transform(arc_transform_format format, uint32_t dimensions, instance item,
                            float matrix[16]) {
    arc_instances layout = default_layout();
    layout.stride = 64;
    layout.transform_offset = 0;
    layout.transform_format = format;
    layout.scale = 2;
    assert_ok(check_layout(layout));
    write_on(arc_isa_best(), &layout, dimensions, &item, 1, matrix);
}

TEST(the_default_is_packed_positions) {
    const arc_instances layout = default_layout();
    float buffer[6];
    write_on(arc_isa_best(), &layout, 3, samples, 2, buffer);
    assert_floats(buffer, (float[]){1, 2, 3, 4, 5, 6}, 6);
}

TEST(fields_land_unaligned_and_other_bytes_are_kept) {
    arc_instances layout = default_layout();
    layout.stride = 39;
    layout.components = 2;
    layout.position_offset = 1;
    layout.heading_offset = 9;
    layout.age_offset = 17;
    layout.id_offset = 21;
    layout.user_offset = 29;
    assert_ok(check_layout(layout));
    unsigned char buffer[2][39];
    memset(buffer, 0xab, sizeof buffer);
    write_on(arc_isa_best(), &layout, 2, samples, 2, buffer);

    assert_floats(&buffer[0][1], (float[]){1, 2, 0, 1, 0.5f}, 5);
    assert_floats(&buffer[1][1], (float[]){4, 5, 1, 0, 1.5f}, 5); // still, so it faces forward
    for (size_t i = 0; i < 2; i++) {
        assert_memory_equal(&buffer[i][21], &samples[i].id, 8);
        assert_memory_equal(&buffer[i][29], &samples[i].user, 8);
        assert_true(buffer[i][0] == 0xab && buffer[i][37] == 0xab && buffer[i][38] == 0xab);
    }
}

TEST(a_quarter_turn_has_each_engines_layout) {
    float m[16];
    write_transform(ARC_TRANSFORM_UNITY, 3, samples[0], m);
    assert_floats(m, (float[]){0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1}, 16);
    write_transform(ARC_TRANSFORM_GODOT_3D, 3, samples[0], m);
    assert_floats(m, (float[]){0, -2, 0, 1, 2, 0, 0, 2, 0, 0, 2, 3}, 12);
    m[8] = 99;
    write_transform(ARC_TRANSFORM_GODOT_2D, 2, samples[0], m);
    assert_floats(m, (float[]){0, -2, 0, 1, 2, 0, 0, 2, 99}, 9);
}

TEST(a_model_flying_backwards_does_not_flip_at_the_apex) {
    for (int tenths = 50; tenths >= -50; tenths--) {
        const instance shot = {.velocity = {-3, (float)tenths / 10, 0}};
        const float x = -6 / hypotf(3, shot.velocity.y);
        const float y = 2 * shot.velocity.y / hypotf(3, shot.velocity.y);
        float m[16];
        write_transform(ARC_TRANSFORM_UNITY, 3, shot, m); // upright
        assert_floats(m, (float[]){x, y, 0, 0, y, -x, 0, 0, 0, 0, -2, 0}, 12);
        write_transform(ARC_TRANSFORM_UNITY, 2, shot, m); // still facing the viewer
        assert_floats(m, (float[]){x, y, 0, 0, -y, x, 0, 0, 0, 0, 2, 0}, 12);
    }
}

#define assert_layout_refused(field, value, status)                                                \
    do {                                                                                           \
        arc_instances layout = default_layout();                                                   \
        layout.field = value;                                                                      \
        assert_status(check_layout(layout), status);                                               \
    } while (0)

TEST(a_bad_layout_gets_its_status) {
    arc_instances copy;
    assert_status(arc_instances_read(NULL, &copy), ARC_NULL_POINTER);
    assert_layout_refused(size, 0, ARC_BAD_SIZE);
    assert_layout_refused(stride, 11, ARC_BAD_LAYOUT);
    assert_layout_refused(age_offset, 9, ARC_BAD_LAYOUT);
    assert_layout_refused(id_offset, -2, ARC_BAD_LAYOUT);
    assert_layout_refused(user_offset, INT32_MAX, ARC_BAD_LAYOUT);
    assert_layout_refused(transform_offset, 0, ARC_BAD_LAYOUT);
    assert_layout_refused(components, 4, ARC_OUT_OF_RANGE);
    assert_layout_refused(transform_format, -1, ARC_UNKNOWN_OPTION);
    assert_layout_refused(forward.x, 0, ARC_ZERO_DIRECTION);
    assert_layout_refused(up.z, NAN, ARC_NOT_A_NUMBER);
    assert_layout_refused(scale, INFINITY, ARC_INFINITE);
    assert_layout_refused(fraction, 1.5f, ARC_OUT_OF_RANGE);
}

// Speeds from the least float to the greatest that a world holds, some straight up.
TEST(every_kernel_writes_the_same_rotations_at_any_speed_and_alignment) {
    enum {
        COUNT = 75,
        STRIDE = 64
    };
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 120; round++) {
        instance items[COUNT];
        arc_instances layout = default_layout();
        layout.forward = random_direction(&seed, 3, 2);
        layout.up = random_direction(&seed, 3, 1);
        for (uint32_t i = 0; i < COUNT; i++) {
            const double speed = random_magnitude(&seed, 1e-37, 1e24);
            const arc_vec3 way =
                random_direction(&seed, 3, i % 2 ? 1 : random_magnitude(&seed, 1e-9, 1));
            const double rise = i % 2 ? 0 : speed;
            items[i] = (instance){.velocity = {(float)(way.x * speed + layout.up.x * rise),
                                               (float)(way.y * speed + layout.up.y * rise),
                                               (float)(way.z * speed + layout.up.z * rise)}};
        }
        layout.stride = STRIDE;
        layout.transform_offset = 0;
        layout.transform_format = (arc_transform_format)(round % 3);
        const uint32_t dimensions = 2 + round / 3 % 2;
        float expected[COUNT][16] = {0};
        write_on(ARC_ISA_SCALAR, &layout, dimensions, items, COUNT, expected);
        for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
            _Alignas(16) char bytes[COUNT * STRIDE + 1] = {0};
            if (arc_isa_supported(isa)) {
                write_on(isa, &layout, dimensions, items, COUNT, bytes + round / 6 % 2);
                assert_memory_equal(bytes + round / 6 % 2, expected, sizeof expected);
            }
        }
        for (uint32_t i = 0; layout.transform_format == ARC_TRANSFORM_UNITY && i < COUNT * 9; i++) {
            const float *a = &expected[i / 9][(size_t)4 * (i % 3)];
            const float *b = &expected[i / 9][(size_t)4 * (i / 3 % 3)];
            assert_near(a[0] * b[0] + a[1] * b[1] + a[2] * b[2], a == b, 2e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_packed_positions),
        cmocka_unit_test(fields_land_unaligned_and_other_bytes_are_kept),
        cmocka_unit_test(a_quarter_turn_has_each_engines_layout),
        cmocka_unit_test(a_model_flying_backwards_does_not_flip_at_the_apex),
        cmocka_unit_test(a_bad_layout_gets_its_status),
        cmocka_unit_test(every_kernel_writes_the_same_rotations_at_any_speed_and_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
