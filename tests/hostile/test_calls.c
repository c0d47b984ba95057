// Calls every public function with each hostile value in each number that it reads, and then with
// several extreme ones at once. To try one function alone, give its name.
#include <float.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "hostile/call.h"

#define COUNT_OF(array) (uint32_t)(sizeof(array) / sizeof((array)[0]))
#define SECONDS_TO_HANG 120

// The first LEGAL_REALS are within ARC_MAX_MAGNITUDE.
#define LEGAL_REALS 10
static const double reals[] = {0,
                               -0.0,
                               1e9,
                               -1e9,
                               1e-45,
                               -1e-30,
                               1e-6,
                               5e-324,
                               -1,
                               3e4,
                               (double)NAN,
                               (double)INFINITY,
                               -(double)INFINITY,
                               1.0001e9,
                               (double)FLT_MAX,
                               -DBL_MAX};
static const uint64_t wholes[] = {0,         1,          2,         5,           33,
                                  1025,      65536,      INT32_MAX, 0x80000000u, UINT32_MAX,
                                  INT64_MAX, 1ull << 63, UINT64_MAX};

static const char *only_function;
static char attempt[1024]; // says what the call under way has been given
static uint32_t faults;

static void report_hang(int signal_number) {
    (void)signal_number;
    _exit(write(STDERR_FILENO, attempt, sizeof attempt) < 0 ? 2 : 1);
}

// It counts the processor's time, which a busy machine does not stretch. 0 turns it off.
static void watch_for_hang(int seconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static int report_attempt(void **state) {
    (void)state;
    watch_for_hang(0);
    if (attempt[0]) {
        print_error("stopped in %s\n", attempt);
    }
    return 0;
}

static void hold(bool condition, const char *fault, const char *where, arc_status status) {
    if (!condition) {
        print_error("%s: %s %s (%s)\n", attempt, fault, where, arc_status_text(status));
        faults++;
    }
}

static void begin_attempt(call *c, const api_function *function, uint32_t variant) {
    snprintf(attempt, sizeof attempt, "%s, variant %u", function->name, variant);
    prepare_call(c, function, variant);
}

static void note_change(const site *s, double value) {
    const size_t used = strlen(attempt);
    snprintf(attempt + used, sizeof attempt - used, ", %s.%s = %.10g", s->within, s->what->name,
             value);
}

static bool is_real(const site *s) { return !s->is_pointer && s->what->type->sort == REAL; }

static void set_real(const site *s, double value) {
    const float narrow = fabs(value) == DBL_MAX ? -FLT_MAX : (float)value;
    memcpy(s->at, s->what->type->size == sizeof narrow ? (const void *)&narrow : &value,
           s->what->type->size);
    note_change(s, value);
}

static void set_whole(const site *s, uint64_t value) {
    memcpy(s->at, &value, s->is_pointer ? sizeof(void *) : s->what->type->size);
    note_change(s, (double)value);
}

// Gives a site its `number`-th hostile value, if it has so many. A size takes every short one too.
static bool make_hostile(const site *s, uint32_t number) {
    if (is_real(s)) {
        if (number < COUNT_OF(reals)) {
            set_real(s, reals[number]);
        }
        return number < COUNT_OF(reals);
    }
    const uint32_t listed =
        s->is_pointer ? 1 : COUNT_OF(wholes) - (s->what->type->size < 8 ? 3 : 0);
    const uint32_t sizes = !s->is_pointer && is(s->what->name, "size") ? 52 : 0;
    if (number < listed + sizes) {
        set_whole(s, number < listed ? wholes[number] : (uint64_t)4 * (number - listed + 1));
    }
    return number < listed + sizes;
}

// The statuses that come with results, as the headers say.
static bool gives_results(arc_status status) {
    return status == ARC_OK || status == ARC_BUFFER_TOO_SMALL || status == ARC_OUT_OF_REACH ||
           status == ARC_OUTSIDE_LIMITS || status == ARC_BLOCKED || status == ARC_TRACE_TOO_LONG;
}

// What a query was given shows in the segments that it goes on to ask for.
static bool query_goes_on(const buffer *b) {
    arc_query query;
    memcpy(&query, b->bytes, sizeof query);
    bool finite = true;
    for (int round = 0; round < 4; round++) {
        arc_segment segments[4];
        uint32_t count;
        assert_ok(arc_query_segments(&query, segments, 4, &count));
        for (uint32_t i = 0; i < count; i++) {
            finite = finite && isfinite(length_of(segments[i].from) + length_of(segments[i].to));
        }
        const arc_hit hit = {.collider = 1, .fraction = 0.5, .normal = V2(0, 1)};
        arc_query_answer(&query, &hit, 1, NULL, 0);
    }
    return finite;
}

// `untouched` is the hash that the stage plays on to if no call is made. With `floats_moved`, the
// layout no longer says where a buffer's floats are.
static arc_status finish_attempt(call *c, uint64_t untouched, bool floats_moved) {
    watch_for_hang(SECONDS_TO_HANG);
    const arc_status status = make_call(c);
    for (uint32_t i = 0; i < c->buffer_count; i++) {
        const buffer *b = &c->buffers[i];
        const char *name = b->what->name;
        if (b->what->constant || (!gives_results(status) && !is(name, "error"))) {
            hold(memcmp(b->bytes, b->before, b->size) == 0, "changed", name, status);
        } else if (is(b->what->declared, "arc_query")) {
            hold(query_goes_on(b), "not finite:", "segments", status);
        } else if (!floats_moved || b->what->type->sort != OPAQUE) {
            hold(wrote_finite_numbers(b), "not finite:", name, status);
        }
    }
    // A world that a call cannot change need not be played on.
    if (c->stage.world && !c->function->parameters[0].constant) {
        bool finite = true;
        const uint64_t hash = play_stage_on(&c->stage, &finite);
        hold(finite, "not finite:", "the world", status);
        hold(status == ARC_OK || hash == untouched, "changed", "the world", status);
    }
    release_call(c);
    return status;
}

// Whether it takes an air, or flies or launches a world's shots through one.
static bool meets_air(const call *c) {
    bool meets =
        is_among(c->function->name,
                 " arc_world_step arc_world_spawn arc_world_predict arc_world_redirect "
                 "arc_world_place arc_world_read_spin arc_world_set_spin arc_world_start_emitter ");
    for (uint32_t i = 0; i < c->buffer_count; i++) {
        meets |= is(c->buffers[i].what->declared, "arc_air") && c->buffers[i].holder;
    }
    return meets;
}

// Whether what it is given goes on to act on the weapon of that variant.
static bool meets_weapon(const char *function, uint32_t variant) {
    if (is(function, "arc_world_predict")) {
        return open_stage(function, variant).weapon != BEAM;
    }
    return is_among(function,
                    " arc_world_create arc_kind_bad_field arc_world_set_kind arc_world_read_kind "
                    "arc_world_step arc_world_spawn arc_world_redirect arc_world_place "
                    "arc_world_set arc_world_release arc_world_collect arc_world_shift "
                    "arc_world_write_instances arc_world_start_emitter arc_world_set_emitter "
                    "arc_world_move_emitter arc_scene_move arc_scene_set ");
}

typedef void trial(const api_function *function, uint32_t variant, uint64_t untouched);

static void try_every_function(trial *run) {
    uint32_t tried = 0;
    faults = 0;
    for (const api_function *function = api_functions; function->name; function++) {
        if (only_function && !is(function->name, only_function)) {
            continue;
        }
        for (uint32_t variant = 0; variant < FIRST_WEAPON_VARIANT + WEAPON_VARIANTS; variant++) {
            const bool is_armed = variant >= FIRST_WEAPON_VARIANT;
            if (is_armed && !meets_weapon(function->name, variant)) {
                continue;
            }
            static call c;
            bool finite = true;
            begin_attempt(&c, function, variant);
            const uint64_t untouched = play_stage_on(&c.stage, &finite);
            const bool differs = variant < VARIANTS || is_armed || meets_air(&c);
            release_call(&c);
            if (differs) {
                run(function, variant, untouched);
            }
        }
        tried++;
    }
    attempt[0] = 0;
    assert_true(tried > 0);
    assert_int_equal(faults, 0);
}

static void try_good_call(const api_function *function, uint32_t variant, uint64_t untouched) {
    static call c;
    begin_attempt(&c, function, variant);
    const arc_status status = finish_attempt(&c, untouched, false);
    hold(status == ARC_OK, "refused", "a good call", status);
}

// A quick run gives each site its values in one variant, and a third of them in one other. Half
// of the sites get a third of them in one of the air's variants too, and each site gets a third of
// them in each weapon's. The run's share picks which.
static bool is_left_to_full_runs(uint32_t variant, uint32_t place, uint32_t number) {
    place += share_of(1, 2 * VARIANTS * AIR_VARIANTS * WEAPON_VARIANTS).first;
    if (variant >= FIRST_WEAPON_VARIANT) {
        return case_count(1, 0) && number && (variant + place + number) % WEAPON_VARIANTS;
    }
    if (variant >= VARIANTS) {
        return case_count(1, 0) && ((variant + place) % (2 * AIR_VARIANTS) || number % 3);
    }
    const uint32_t turn = (variant + place) % VARIANTS;
    return case_count(1, 0) && turn != 0 && (turn != 3 || number % 3);
}

// Each such call flies thousands of shots: a bank shot's, or an aim's among fields.
static bool is_search(const call *c) {
    const char *name = c->function->name;
    const bool aims =
        strstr(name, "arc_aim_") || strstr(name, "arc_zero_") || strstr(name, "_clear_shot");
    return is(name, "arc_bank_shots") || (aims && c->stage.has_air && c->stage.variant == 3);
}

// Outside a world's short steps, a huge number makes a flight through air take up to seconds.
static bool has_long_flights(const call *c) {
    return c->stage.has_air && !strstr(c->function->name, "arc_world_");
}

// A quick run gives those no huge numbers, and a search few values besides nulls and bad numbers.
// Bad numbers in a search's air are left to the other calls that take one.
static bool is_too_slow(const call *c, const site *s, uint32_t place, uint32_t number) {
    if (!case_count(1, 0) || s->is_pointer) {
        return false;
    }
    const bool is_bad = is_real(s) && number >= LEGAL_REALS;
    if (is_real(s) && !is_bad && fabs(reals[number]) > 1 && has_long_flights(c)) {
        return true;
    }
    return is_search(c) && (!is_bad || c->stage.has_air) && (place + 7 * number) % 97 != 0;
}

static void try_each_value(const api_function *function, uint32_t variant, uint64_t untouched) {
    static call c;
    for (uint32_t place = 0, sites = 1; place < sites; place++) {
        for (uint32_t number = 0;; number++) {
            if (place > 0 && is_left_to_full_runs(variant, place, number)) {
                if (is_left_to_full_runs(variant, place, 0)) {
                    break;
                }
                continue;
            }
            begin_attempt(&c, function, variant);
            sites = c.site_count;
            const site *s = &c.sites[place];
            if (place >= sites || !make_hostile(s, number)) {
                release_call(&c);
                break;
            }
            if (is_too_slow(&c, s, place, number)) {
                release_call(&c);
                continue;
            }
            const bool must_refuse = is_real(s) && !s->within[0] && number >= LEGAL_REALS;
            const bool floats_moved = !is_real(s) && is(s->within, "layout");
            const arc_status status = finish_attempt(&c, untouched, floats_moved);
            hold(!must_refuse || !gives_results(status), "took", "a bad number", status);
        }
    }
}

static void try_mixtures(const api_function *function, uint32_t variant, uint64_t untouched) {
    static call c;
    EACH_CASE (i, share_of(20, 1000)) {
        uint64_t seed = case_seed(variant, i);
        begin_attempt(&c, function, variant);
        const site *real_sites[MOST_SITES];
        uint32_t count = 0;
        for (uint32_t place = 0; place < c.site_count; place++) {
            const bool rolls = is_among(c.sites[place].what->name, " inertia rolling_resistance ");
            if (is_real(&c.sites[place]) && (c.stage.has_air || !rolls)) {
                real_sites[count++] = &c.sites[place];
            }
        }
        const bool is_slow = is_search(&c) || has_long_flights(&c);
        if (count < 2 || (is_slow && i >= case_count(0, 20))) {
            release_call(&c);
            return;
        }
        for (uint32_t changes = 2 + i % 5; changes > 0; changes--) {
            const site *s = real_sites[random_bits(&seed) % count];
            const double value = reals[random_bits(&seed) % LEGAL_REALS];
            set_real(s, i % 2 ? fabs(value) : value);
        }
        finish_attempt(&c, untouched, false);
    }
}

TEST(the_tables_hold_every_byte_of_every_struct) {
    for (const api_type *const *type = api_structs; *type; type++) {
        size_t size = 0;
        for (const variable *field = (*type)->fields; field->name; field++) {
            assert_int_equal(field->offset, size);
            assert_true(field->stars || field->type->sort != OPAQUE || is(field->declared, "char"));
            size += field->size;
        }
        assert_int_equal(size, (*type)->size);
    }
}

TEST(every_function_has_a_good_call) { try_every_function(try_good_call); }

TEST(one_hostile_value_does_no_harm) { try_every_function(try_each_value); }

TEST(several_extreme_values_do_no_harm) { try_every_function(try_mixtures); }

int main(int count, char **arguments) {
    only_function = count > 1 ? arguments[1] : NULL;
    signal(SIGVTALRM, report_hang);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_hold_every_byte_of_every_struct),
        cmocka_unit_test_teardown(every_function_has_a_good_call, report_attempt),
        cmocka_unit_test_teardown(one_hostile_value_does_no_harm, report_attempt),
        cmocka_unit_test_teardown(several_extreme_values_do_no_harm, report_attempt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
