// Six weapons. Each is only data: once it is equipped, the game runs no code for it.
#include "game.h"

static const arc_volley_level single = {ARC_VOLLEY_SINGLE, 1, 0};

// A weightless kind that pierces enemies.
static arc_kind kind_of(float radius, double lifetime) {
    static arc_motion weightless;
    check(arc_motion_init(&weightless, sizeof weightless));
    weightless.gravity = (arc_vec3){0, 0, 0};
    arc_kind kind;
    check(arc_kind_init(&kind, sizeof kind));
    kind.motion = &weightless;
    kind.radius = radius;
    kind.lifetime = lifetime;
    kind.responses[ENEMY_LAYER] = ARC_RESPONSE_PIERCE;
    return kind;
}

// Each volley heads `spin` radians on from the last.
static arc_volley volley_of(float speed, arc_volley_level level, float spin) {
    arc_volley volley;
    check(arc_volley_init(&volley, sizeof volley));
    volley.speed = speed;
    volley.levels[0] = level;
    volley.spin = spin;
    return volley;
}

static void start_gun(game *g, weapon which, const arc_kind *kind, double interval,
                      arc_volley volley) {
    arc_emitter_options gun;
    check(arc_emitter_options_init(&gun, sizeof gun));
    check(arc_world_add_kind(g->world, kind, &gun.kind));
    gun.user = (uint64_t)which;
    gun.ignore = g->player;
    gun.position = g->position;
    gun.interval = interval;
    gun.volley = &volley;
    check(arc_world_start_emitter(g->world, &gun, &g->guns[which]));
}

// Each bolt finds an enemy, leads it, and goes on to the next, until it has hit four.
static void equip_wand(game *g) {
    arc_steering seeker;
    check(arc_steering_init(&seeker, sizeof seeker));
    seeker.homing_rate = 12;
    seeker.leads = 1;
    seeker.seek_layers = 1u << ENEMY_LAYER;
    seeker.seek_cone = PI;
    arc_kind bolt = kind_of(0.12f, 2);
    bolt.steering = &seeker;
    bolt.repeat = ARC_ONCE_PER_LIFE;
    bolt.max_pierces = 3;
    start_gun(g, WAND, &bolt, 1.5, volley_of(8, (arc_volley_level){ARC_VOLLEY_RING, 3, 0}, 1));
}

// Three books spiral out to 3.5 m, and circle the player wherever they go.
static void equip_books(game *g) {
    arc_orbit orbit;
    check(arc_orbit_init(&orbit, sizeof orbit));
    orbit.anchor = ARC_AT_SHOOTER;
    orbit.radius = 3.5f;
    orbit.angular_speed = 2.5f;
    arc_kind book = kind_of(0.35f, 4);
    book.orbit = &orbit;
    start_gun(g, BOOKS, &book, 4, volley_of(5, (arc_volley_level){ARC_VOLLEY_RING, 3, 0}, 0));
}

// It flies over the crowd, bursts, and throws a ring of bomblets that burst in their turn.
static void equip_bomb(game *g) {
    const arc_volley ring = volley_of(6, (arc_volley_level){ARC_VOLLEY_RING, 5, 0}, 0);
    arc_trigger fuse;
    check(arc_trigger_init(&fuse, sizeof fuse));
    fuse.on = ARC_ON_EXPIRY;
    fuse.burst_radius = 1;
    arc_kind bomb = kind_of(0.15f, 0.4);
    bomb.responses[ENEMY_LAYER] = ARC_RESPONSE_IGNORE;
    bomb.triggers = &fuse;
    bomb.trigger_count = 1;
    check(arc_world_add_kind(g->world, &bomb, &fuse.kind)); // the bomblet, which has no children
    fuse.volley = &ring;
    start_gun(g, BOMB, &bomb, 2, volley_of(9, single, 2.4f));
}

// After a warning it sweeps round, and burns each enemy in it five times a second.
static void equip_beam(game *g) {
    arc_beam beam;
    arc_steering sweep;
    check(arc_beam_init(&beam, sizeof beam));
    check(arc_steering_init(&sweep, sizeof sweep));
    beam.anchor = ARC_AT_SHOOTER;
    beam.length = 6;
    beam.warning = 0.25;
    beam.interval = 0.2;
    sweep.turn_rate = 2;
    arc_kind ray = kind_of(0.15f, 1.5);
    ray.beam = &beam;
    ray.steering = &sweep;
    start_gun(g, BEAM, &ray, 2.5, volley_of(1, single, PI));
}

// They weave through the crowd, and their bodies hit as their heads do.
static void equip_snakes(game *g) {
    arc_wave wave;
    check(arc_wave_init(&wave, sizeof wave));
    wave.amplitude = 0.55f;
    wave.frequency = 1.75f;
    arc_kind snake = kind_of(0.14f, 3);
    snake.wave = &wave;
    snake.tail = 0.8f;
    start_gun(g, SNAKES, &snake, 2, volley_of(4.5f, (arc_volley_level){ARC_VOLLEY_RING, 3, 0}, 1));
}

// It slows as it turns, and comes back to where it was thrown.
static void equip_boomerang(game *g) {
    const arc_key speed[] = {{0, 1, 0, 0}, {0.8f, 0.5f, 0, 0}, {1.6f, 1, 0, 0}};
    const arc_key turn[] = {{0, 0, 0, 0}, {0.8f, 5, 0, 0}, {1.6f, 0, 0, 0}};
    arc_tracks tracks;
    check(arc_tracks_init(&tracks, sizeof tracks));
    tracks.speed = speed;
    tracks.turn = turn;
    tracks.speed_count = tracks.turn_count = 3;
    arc_kind blade = kind_of(0.3f, 1.6);
    blade.tracks = &tracks;
    start_gun(g, BOOMERANG, &blade, 2, volley_of(12, (arc_volley_level){ARC_VOLLEY_RING, 2, 0}, 1));
}

void equip(game *g, weapon which) {
    static void (*const equippers[WEAPONS])(game *) = {equip_wand, equip_books,  equip_bomb,
                                                       equip_beam, equip_snakes, equip_boomerang};
    equippers[which](g);
}
