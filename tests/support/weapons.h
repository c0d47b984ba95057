// Short ways to describe weapons.
#ifndef TESTS_SUPPORT_WEAPONS_H
#define TESTS_SUPPORT_WEAPONS_H

#include "support/worlds.h"

#define PI 3.14159265358979323846
#define NO_GRAVITY V(0, 0, 0)

// Steps of these do not end on round times together.
#define EACH_RATE(rate) for (const double *(rate) = weapon_rates; *(rate) > 0; (rate)++)
static const double weapon_rates[] = {24, 50, 60, 144, 240, 0};

arc_world *new_wrapping_world(arc_vec3 low, arc_vec3 high, uint32_t wraps); // in 2D
arc_steering steering_at(float homing_rate);
arc_wave wave_of(float amplitude, float frequency);
arc_orbit orbit_of(float angular_speed, float radius);
arc_tracks no_tracks(void);
arc_beam beam_of(float length);
arc_trigger trigger_on(uint32_t occasions, uint32_t child, const arc_volley *volley);
arc_volley volley_of(arc_volley_shape shape, uint32_t count, float extent, float speed);
arc_kind with_trigger(arc_kind kind, const arc_trigger *trigger);
arc_collider on_layer(arc_collider collider, uint32_t layer);
arc_settings shot_by(arc_id shooter);
arc_settings aimed_at(arc_id target);
double distance_between(arc_vec3 a, arc_vec3 b);

// How many of the log's events are of a type, and the `number`-th of those, which must exist.
uint32_t count_of(const event_log *log, arc_event_type type);
const arc_event *event_of(const event_log *log, arc_event_type type, uint32_t number);

// Lists a kind's projectiles, of which there are at most `capacity`.
uint32_t list_kind(const arc_world *world, uint32_t kind, arc_id *ids, uint32_t capacity);

#endif
