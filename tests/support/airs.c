#include "support/airs.h"

#include "flight/air/drag_tables.h"

#define FINE_STEPS 2000

arc_air air_with_drag(float air_drag) {
    arc_air air;
    assert_ok(arc_air_init(&air, sizeof air));
    air.air_drag = air_drag;
    return air;
}

arc_motion motion_in(const arc_air *air, float gravity) {
    arc_motion motion;
    assert_ok(arc_motion_init(&motion, sizeof motion));
    motion.gravity = V2(0, -gravity);
    motion.air = air;
    return motion;
}

arc_field field_between(arc_vec3 low, arc_vec3 high) {
    arc_field field;
    assert_ok(arc_field_init(&field, sizeof field));
    field.half_extents = plus_scaled(V2(0, 0), plus_scaled(high, low, -1), 0.5);
    field.centre = plus_scaled(low, field.half_extents, 1);
    return field;
}

arc_field planet_of(float attraction, float reach) {
    arc_field field = field_between(V2(0, 0), V2(0, 0));
    field.radius = reach;
    field.attraction = attraction;
    field.falloff = ARC_FALLOFF_INVERSE_SQUARE;
    return field;
}

random_flight random_flight_in_air(uint64_t *seed, uint32_t dimensions) {
    static const arc_drag_point own_table[] = {{0.02f, 2}, {0.05f, 0.8f}, {0.2f, 1}};
    random_flight flight = {.air = air_with_drag(0), .time = random_between(seed, 1, 5)};
    const uint64_t sort = random_bits(seed) % 4;
    double speed = random_between(seed, 10, 70);
    if (sort == 0) {
        assert_ok(arc_air_for_bullet(&flight.air, random_bits(seed) % 2 ? ARC_DRAG_G1 : ARC_DRAG_G7,
                                     (float)random_between(seed, 0.12, 0.6), 1));
        speed = random_between(seed, 300, 1000);
    } else if (sort == 1) {
        flight.air.air_drag = (float)random_magnitude(seed, 1e-4, 0.1);
        flight.air.points = own_table;
        flight.air.point_count = random_bits(seed) % 2 ? 3 : 0;
        flight.drag = random_bits(seed) % 2 ? 0.2f : 0;
    } else {
        assert_ok(arc_air_for_ball(&flight.air, (arc_ball)(random_bits(seed) % 4)));
        const arc_vec3 spin =
            random_direction(seed, 3, random_between(seed, 0, 8 / flight.air.radius));
        flight.air.spin = dimensions == 3 ? spin : V(0, 0, spin.z);
    }
    flight.wind = random_direction(seed, dimensions, random_between(seed, 0, 10));
    flight.velocity = random_direction(seed, dimensions, speed);
    return flight;
}

arc_motion motion_of_flight(const random_flight *flight) {
    arc_motion motion = motion_in(&flight->air, 9.81f);
    motion.wind = flight->wind;
    motion.drag = flight->drag;
    return motion;
}

uint32_t add_kind_in(arc_world *world, arc_kind kind, const arc_motion *motion) {
    uint32_t number = 0;
    kind.motion = motion;
    assert_ok(arc_world_add_kind(world, &kind, &number));
    return number;
}

static double table_at(const arc_air *air, double speed) {
    const arc_drag_rows table = arc_drag_rows_of(air);
    const double mach = speed / air->speed_of_sound;
    for (uint32_t i = 0; i < table.count; i++) {
        const arc_drag_point high = table.points[i];
        if (high.mach > mach) {
            const arc_drag_point low = table.points[i ? i - 1 : 0];
            const double share = i ? (mach - low.mach) / ((double)high.mach - low.mach) : 0;
            return low.coefficient * (1 - share) + high.coefficient * share;
        }
    }
    return table.count ? table.points[table.count - 1].coefficient : 1;
}

static true_flight rates_of(const arc_motion *motion, const true_flight *now) {
    const arc_air *air = motion->air;
    const double gravity[3] = {motion->gravity.x, motion->gravity.y, motion->gravity.z};
    const double *w = now->spin;
    const double u[3] = {now->velocity[0] - motion->wind.x, now->velocity[1] - motion->wind.y,
                         now->velocity[2] - motion->wind.z};
    const double speed = fmax(sqrt(dot3(u, u)), 1e-30);
    const double ratio = air->radius * sqrt(dot3(w, w)) / speed;
    const double drag =
        motion->drag + (air->air_drag * table_at(air, speed) + air->spin_drag * ratio) * speed;
    true_flight rates = {.distance = sqrt(dot3(now->velocity, now->velocity))};
    for (int i = 0; i < 3; i++) {
        const double cross = w[(i + 1) % 3] * u[(i + 2) % 3] - w[(i + 2) % 3] * u[(i + 1) % 3];
        rates.position[i] = now->velocity[i];
        rates.velocity[i] =
            gravity[i] - drag * u[i] + air->lift * cross / (1 + air->saturation * ratio);
        rates.spin[i] = -air->spin_decay * w[i];
    }
    return rates;
}

static true_flight moved_by(true_flight flight, const true_flight *rates, double time) {
    for (int i = 0; i < 3; i++) {
        flight.position[i] += rates->position[i] * time;
        flight.velocity[i] += rates->velocity[i] * time;
        flight.spin[i] += rates->spin[i] * time;
    }
    flight.distance += rates->distance * time;
    return flight;
}

static true_flight launched(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity) {
    const arc_vec3 spin = motion->air->spin;
    return (true_flight){.position = {from.x, from.y, from.z},
                         .velocity = {velocity.x, velocity.y, velocity.z},
                         .spin = {spin.x, spin.y, spin.z},
                         .highest = from.y};
}

static true_flight stepped(const arc_motion *motion, const true_flight *start, double step) {
    true_flight now = *start;
    true_flight probe = now;
    for (int stage = 0; stage < 4; stage++) {
        const true_flight rates = rates_of(motion, &probe);
        now = moved_by(now, &rates, step / (stage % 3 ? 3 : 6));
        probe = moved_by(*start, &rates, stage < 2 ? step / 2 : step);
    }
    const double climb = start->velocity[1];
    const double rise =
        climb > 0 && now.velocity[1] < 0 ? climb * climb / (climb - now.velocity[1]) * step / 2 : 0;
    now.highest = fmax(now.highest, fmax(now.position[1], start->position[1] + rise));
    return now;
}

true_flight integrate_finely(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                             double time) {
    true_flight now = launched(motion, from, velocity);
    for (int i = 0; i < FINE_STEPS; i++) {
        now = stepped(motion, &now, time / FINE_STEPS);
    }
    return now;
}

// It changes the flow by a fiftieth at most. It stops just short of a row of the drag table, so
// that the step over that corner is a tiny one.
static double fitted_step(const arc_motion *motion, const true_flight *now) {
    const true_flight rates = rates_of(motion, now);
    const double u[3] = {now->velocity[0] - motion->wind.x, now->velocity[1] - motion->wind.y,
                         now->velocity[2] - motion->wind.z};
    const double speed = sqrt(dot3(u, u)) + 0.01;
    const double change = sqrt(dot3(rates.velocity, rates.velocity)) + length_of(motion->gravity);
    const double gain = dot3(u, rates.velocity) / speed;
    const arc_drag_rows table = arc_drag_rows_of(motion->air);
    double step = speed / change / 50;
    const double tiny = step / 200;
    for (uint32_t i = 0; i < table.count; i++) {
        const double gap =
            (double)table.points[i].mach * motion->air->speed_of_sound - (speed - 0.01);
        if (gap * gain > 0 && fabs(gap) * 0.98 < fabs(gain) * step) {
            step = fmax(0.98 * gap / gain, tiny);
        }
    }
    return step;
}

true_flight integrate_in_fitted_steps(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                                      double time) {
    true_flight now = launched(motion, from, velocity);
    while (time > 0) {
        const double step = fmin(fitted_step(motion, &now), time);
        now = stepped(motion, &now, step);
        time -= step;
    }
    return now;
}
