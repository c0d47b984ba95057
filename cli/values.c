#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Walks along a value. The first fault sticks, so a caller reads every part and asks once.
typedef struct scanner {
    const char *at;
    const char *form; // the fault for text of the wrong shape
    const char *fault;
    bool saw_z;
} scanner;

static void require(scanner *s, bool condition, const char *fault) {
    if (!condition && !s->fault) {
        s->fault = fault;
    }
}

static bool skip(scanner *s, const char *text) {
    const bool found = strncmp(s->at, text, strlen(text)) == 0;
    s->at += found ? strlen(text) : 0;
    return found;
}

static void expect(scanner *s, const char *text) { require(s, skip(s, text), s->form); }

static const char *finish(scanner *s, reading *value) {
    require(s, *s->at == '\0', s->form);
    value->saw_z = s->saw_z;
    return s->fault;
}

static double scan_number(scanner *s) {
    char *end = NULL;
    const double number = strtod(s->at, &end);
    require(s, end != s->at, s->form);
    require(s, !isnan(number), "NaN is not a number");
    require(s, !isinf(number), "a number must be finite");
    require(s, fabs(number) <= ARC_MAX_MAGNITUDE, "too large; the limit is 1e9");
    s->at = end;
    return s->fault ? 0 : number;
}

static arc_vec3 scan_vector(scanner *s) {
    arc_vec3 v = {(float)scan_number(s), 0, 0};
    expect(s, ",");
    v.y = (float)scan_number(s);
    if (skip(s, ",")) {
        v.z = (float)scan_number(s);
        s->saw_z = true;
    }
    return v;
}

static const char *read_between(reading *value, double low, double high, const char *fault,
                                double *number) {
    scanner s = {.at = value->text, .form = "expected a number"};
    *number = scan_number(&s);
    require(&s, *s.at == '\0', s.form);
    require(&s, *number >= low && *number <= high, fault);
    return s.fault;
}

const char *read_path(reading *value) {
    *(const char **)value->target = value->text;
    return *value->text ? NULL : "expected a file name";
}

const char *read_amount(reading *value) {
    return read_between(value, 0, INFINITY, "cannot be negative", value->target);
}

const char *read_step(reading *value) {
    const char *fault = read_amount(value);
    return !fault && *(double *)value->target == 0 ? "a step must be above 0" : fault;
}

const char *read_elevation(reading *value) {
    double *angle = value->target;
    const char *fault = read_between(value, -90, 90, "must be from -90 to 90 degrees", angle);
    *angle *= RADIANS_PER_DEGREE;
    return fault;
}

const char *read_float_amount(reading *value) {
    double number = 0;
    const char *fault = read_between(value, 0, INFINITY, "cannot be negative", &number);
    *(float *)value->target = (float)number;
    return fault;
}

const char *read_share(reading *value) {
    double number = 0;
    const char *fault = read_between(value, 0, 1, "must be from 0 to 1", &number);
    *(float *)value->target = (float)number;
    return fault;
}

const char *read_ricochet(reading *value) {
    double degrees = 0;
    const char *fault = read_between(value, 0, 90, "must be from 0 to 90 degrees", &degrees);
    *(float *)value->target = (float)(degrees * RADIANS_PER_DEGREE);
    return fault;
}

const char *read_resistance(reading *value) {
    scanner s = {.at = value->text, .form = "expected STRENGTH,DENSITY"};
    arc_material *material = value->target;
    material->strength = (float)scan_number(&s);
    expect(&s, ",");
    material->density = (float)scan_number(&s);
    require(&s, material->strength >= 0 && material->density >= 0, "cannot be negative");
    return finish(&s, value);
}

const char *read_vector(reading *value) {
    scanner s = {.at = value->text, .form = "expected x,y or x,y,z"};
    *(arc_vec3 *)value->target = scan_vector(&s);
    return finish(&s, value);
}

// A flight in the plane spins about z, so it is the other two that need a third dimension.
const char *read_spin(reading *value) {
    const char *fault = read_vector(value);
    const arc_vec3 *spin = value->target;
    value->saw_z = spin->x != 0 || spin->y != 0;
    return fault;
}

const char *read_bullet(reading *value) {
    scanner s = {.at = value->text, .form = "expected g1:BC or g7:BC, as in g7:0.243"};
    bullet_rating *bullet = value->target;
    require(&s, skip(&s, "g") || skip(&s, "G"), s.form);
    bullet->table = *s.at == '1' ? ARC_DRAG_G1 : ARC_DRAG_G7;
    require(&s, skip(&s, "1") || skip(&s, "7"), s.form);
    expect(&s, ":");
    bullet->coefficient = (float)scan_number(&s);
    require(&s, bullet->coefficient > 0, "a ballistic coefficient must be above 0");
    return finish(&s, value);
}

const char *read_ball(reading *value) {
    static const char *const names[] = {[ARC_BALL_GOLF] = "golf",
                                        [ARC_BALL_BASEBALL] = "baseball",
                                        [ARC_BALL_FOOTBALL] = "football",
                                        [ARC_BALL_TENNIS] = "tennis"};
    for (size_t ball = 0; ball < COUNT_OF(names); ball++) {
        if (strcmp(value->text, names[ball]) == 0) {
            *(arc_ball *)value->target = (arc_ball)ball;
            return NULL;
        }
    }
    return "no such preset; expected golf, baseball, football or tennis";
}

static float scan_radius(scanner *s) {
    expect(s, ":");
    const double radius = scan_number(s);
    require(s, radius >= 0, "a radius cannot be negative");
    return (float)radius;
}

static void scan_sphere(scanner *s, arc_collider *sphere) {
    sphere->position = scan_vector(s);
    sphere->radius = scan_radius(s);
}

static void scan_box(scanner *s, arc_collider *box) {
    const arc_vec3 low = scan_vector(s);
    expect(s, ":");
    const arc_vec3 high = scan_vector(s);
    require(s, low.x <= high.x && low.y <= high.y && low.z <= high.z,
            "a box's MIN cannot be above its MAX");
    box->position = (arc_vec3){(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    box->half_extents =
        (arc_vec3){(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
}

static void scan_capsule(scanner *s, arc_collider *capsule) {
    capsule->a = scan_vector(s);
    expect(s, ":");
    capsule->b = scan_vector(s);
    capsule->radius = scan_radius(s);
}

static void scan_plane(scanner *s, arc_collider *plane) {
    plane->position = scan_vector(s);
    expect(s, ":");
    const arc_vec3 normal = scan_vector(s);
    require(s, normal.x != 0 || normal.y != 0 || normal.z != 0, "a plane's normal cannot be zero");
    plane->normal = normal;
}

const char *read_collider(reading *value) {
    static const struct {
        const char *name;
        const char *form;
        arc_shape shape;
        void (*scan)(scanner *, arc_collider *);
    } shapes[] = {{"sphere:", "expected sphere:CENTRE:RADIUS", ARC_SHAPE_SPHERE, scan_sphere},
                  {"box:", "expected box:MIN:MAX", ARC_SHAPE_BOX, scan_box},
                  {"capsule:", "expected capsule:A:B:RADIUS", ARC_SHAPE_CAPSULE, scan_capsule},
                  {"plane:", "expected plane:POINT:NORMAL", ARC_SHAPE_PLANE, scan_plane}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scanner s = {.at = value->text, .form = shapes[i].form};
        if (skip(&s, shapes[i].name)) {
            arc_collider collider;
            arc_collider_init(&collider, sizeof collider);
            collider.shape = shapes[i].shape;
            shapes[i].scan(&s, &collider);
            collider_list *colliders = value->target;
            list_add(*colliders, collider);
            return finish(&s, value);
        }
    }
    return "expected sphere:CENTRE:RADIUS, box:MIN:MAX, capsule:A:B:RADIUS or plane:POINT:NORMAL";
}

const char *read_isa(reading *value) {
    for (arc_isa isa = 0; isa < ARC_ISA_COUNT; isa++) {
        if (strcmp(value->text, arc_isa_name(isa)) == 0) {
            *(arc_isa *)value->target = isa;
            return arc_isa_supported(isa) ? NULL : arc_status_text(ARC_UNSUPPORTED_ISA);
        }
    }
    return "expected best, scalar, sse, avx2, avx512, neon or wasm";
}

const char *read_integrator(reading *value) {
    for (arc_integrator integrator = 0; integrator < ARC_INTEGRATOR_COUNT; integrator++) {
        if (strcmp(value->text, arc_integrator_name(integrator)) == 0) {
            *(arc_integrator *)value->target = integrator;
            return NULL;
        }
    }
    return "expected exact, physx, jolt, box2d-2, box2d-3, godot, rapier or bullet";
}

const char *read_engine_step(reading *value) {
    const char *fault = read_step(value);
    const bool too_short = !fault && *(double *)value->target < ARC_MIN_ENGINE_STEP;
    return too_short ? "an engine's step must be at least 1e-6" : fault;
}

const char *read_substeps(reading *value) {
    const char *const form = "must be a whole number from 1 to 64";
    double number = 0;
    const char *fault = read_between(value, 1, ARC_MAX_SUBSTEPS, form, &number);
    if (fault || number != floor(number)) {
        return fault ? fault : form;
    }
    *(uint32_t *)value->target = (uint32_t)number;
    return NULL;
}
