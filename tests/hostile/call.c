#include "hostile/call.h"

#include <stdlib.h>

#define LARGEST_BUFFER (1u << 18)
#define UNWRITTEN 0x5a

// The pointers that are arrays, and the numbers that may count them. The first that is there does.
static const struct {
    const char *arrays, *counts[3];
} pairings[] = {
    {" line ", {"line_count"}},
    {" effects ", {"effect_count"}},
    {" waypoints ", {"waypoint_count"}},
    {" fields ", {"field_count"}},
    {" kinds ", {"kind_count"}},
    {" triggers ", {"trigger_count"}},
    {" speed ", {"speed_count"}},
    {" turn ", {"turn_count"}},
    {" radius ", {"radius_count"}},
    {" children ", {"child_capacity"}},
    {" projectiles strokes ", {"capacity"}},
    {" indices ", {"triangle_count"}},
    {" materials ", {"material_count"}},
    {" cells heights ", {"count", "columns"}},
    {" events ", {"event_capacity"}},
    {" legs ", {"leg_count", "capacity"}},
    {" paths ", {"path_count", "count"}},
    {" points ", {"point_count", "capacity"}},
    {" positions ", {"steps", "count"}},
    {" rest vertices clusters ", {"vertex_count", "capacity"}},
    {" bytes ", {"size", "capacity"}},
    {" shots dots dashes launches keys ids neighbours segments buffer ", {"capacity", "count"}},
    {" items results targets last_targets arrivals projectiles velocities colliders moves hits "
     "tiles starts "
     "last_legs frequencies ratios centres radii counts spins directions ",
     {"count"}},
};

// These have a limit on their counts, so must refuse one past it without reading the array.
static const char limited[] = " waypoints effects points indices cells heights keys launches "
                              "colliders fields triggers speed turn radius ";

static uint32_t whole_at(const void *at) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static void *pointer_at(const void *at) {
    void *pointer;
    memcpy(&pointer, at, sizeof pointer);
    return pointer;
}

static void set_pointer(void *at, const void *pointer) { memcpy(at, &pointer, sizeof pointer); }

// Finds a number among the arguments, or among the fields of `holder` if there is one.
static const void *find_number(const call *c, const buffer *holder, const char *name) {
    const variable *list = holder ? holder->what->type->fields : c->function->parameters;
    for (uint32_t i = 0; name && list[i].name; i++) {
        if (!list[i].stars && is(list[i].name, name)) {
            return holder ? holder->bytes + list[i].offset : c->arguments[i];
        }
    }
    return NULL;
}

// The name of the number that counts a buffer's items; null if it has just one.
static const char *counter_of(const call *c, const buffer *b) {
    if (b->what->constant && is(b->what->name, "ids")) {
        return "count"; // a `capacity` beside it is another buffer's
    }
    for (size_t i = 0; i < sizeof pairings / sizeof pairings[0]; i++) {
        for (int j = 0; j < 3 && is_among(b->what->name, pairings[i].arrays); j++) {
            if (find_number(c, b->holder, pairings[i].counts[j])) {
                return pairings[i].counts[j];
            }
        }
    }
    return NULL;
}

static double item_size(const call *c, const buffer *b) {
    for (uint32_t i = 0; b->what->type->sort == OPAQUE && i < c->buffer_count; i++) {
        if (is(c->buffers[i].what->name, "layout")) {
            return whole_at(find_number(c, &c->buffers[i], "stride"));
        }
    }
    const double size = (double)b->what->type->size;
    if (b->holder && is_among(b->what->name, " cells heights ")) {
        return size * whole_at(find_number(c, b->holder, "rows"));
    }
    if (b->holder && is(b->what->name, "positions") && !is_left_unlinked(&c->stage, "children")) {
        return size * (1.0 + whole_at(find_number(c, b->holder, "child_capacity")));
    }
    return is(b->what->name, "indices") ? 3 * size : size;
}

static double size_claimed(const call *c, const buffer *b) {
    const char *counter = counter_of(c, b);
    return item_size(c, b) * (counter ? whole_at(find_number(c, b->holder, counter)) : 1);
}

static void add_site(call *c, const variable *what, const char *within, void *at, bool is_pointer) {
    assert_true(c->site_count < MOST_SITES);
    c->sites[c->site_count++] = (site){what, within, at, is_pointer};
}

static void add_pointer(call *c, const variable *what, const buffer *holder, void *at);

// Of an array's items, the first two and the last are sites.
static void add_sites(call *c, const buffer *b, const variable *what, unsigned char *at,
                      size_t size) {
    const api_type *type = what->type;
    const size_t count = size / type->size;
    for (size_t i = 0; i < count; i = i == 1 && count > 3 ? count - 1 : i + 1) {
        unsigned char *item = at + i * type->size;
        if (type->sort != STRUCTURE) {
            add_site(c, what, b->what->name, item, false);
            continue;
        }
        for (const variable *field = type->fields; field->name; field++) {
            if (field->stars) {
                add_pointer(c, field, b, item + field->offset);
            } else if (!is(field->name, "opaque")) {
                add_sites(c, b, field, item + field->offset, field->size);
            }
        }
    }
}

static void fill_bytes(call *c, buffer *b) {
    if (is(b->what->name, "rest")) {
        for (size_t i = 0; i < b->size / sizeof(float); i++) {
            ((float *)b->bytes)[i] = (float)(i % 7) / 8;
        }
        add_site(c, &api_structs[0]->fields[0], "rest", b->bytes, false); // as a vector's x
    } else if (is(c->function->name, "arc_pattern_load")) {
        memcpy(b->bytes, stage_pattern_text, b->size);
    } else if (is(c->function->name, "arc_dialogue_parse")) {
        memcpy(b->bytes, stage_dialogue_text, b->size);
    } else if (is(c->function->name, "arc_world_apply_replicas")) {
        uint32_t size;
        assert_ok(arc_world_write_replicas(c->stage.world, c->stage.shots, BATCH, b->bytes,
                                           (uint32_t)b->size, &size));
    } else {
        uint32_t size;
        assert_ok(arc_world_save(c->stage.world, b->bytes, (uint32_t)b->size, &size));
    }
}

static bool is_read(const call *c, const variable *what) {
    static const char states[] =
        " arc_spring arc_clock arc_shaker arc_path arc_query arc_joint_end "
        "arc_tile arc_collider arc_kind arc_motion arc_steering "
        "arc_settings arc_material arc_air arc_text_effect arc_emitter_options arc_volley ";
    const char *function = c->function->name;
    if (what->constant) {
        return true;
    }
    if (is_among(function, " arc_motion_advance arc_spring_batch_step arc_spring_batch_follow ")) {
        return true;
    }
    return is_among(what->declared, states) && !strstr(function, "_init") &&
           !strstr(function, "_begin_") && !is(function, "arc_path_start");
}

static void add_buffer(call *c, const variable *what, const buffer *holder, void *at) {
    assert_true(c->buffer_count < MOST_BUFFERS);
    buffer *b = &c->buffers[c->buffer_count++];
    *b = (buffer){.what = what, .holder = holder, .pointer = at, .is_input = is_read(c, what)};
    b->size = what->stars == 2 ? sizeof(void *) : (size_t)size_claimed(c, b);
    b->bytes = malloc(b->size + !b->size);
    memset(b->bytes, UNWRITTEN, b->size);
    set_pointer(at, b->bytes);
    if (b->is_input && what->type->sort == OPAQUE) {
        fill_bytes(c, b);
    } else if (b->is_input) {
        for (uint32_t i = 0; i < b->size / what->type->size; i++) {
            if (!write_sample(&c->stage, what, i, b->bytes + i * what->type->size)) {
                fail_msg("%s: samples.c has no %s", c->function->name, what->declared);
            }
        }
        add_sites(c, b, what, b->bytes, b->size);
    }
}

static void add_pointer(call *c, const variable *what, const buffer *holder, void *at) {
    const bool handle = what->stars == 1;
    if (is_among(what->name, " reserved allocator action ") ||
        (holder && (!holder->what->constant || is_left_unlinked(&c->stage, what->name))) ||
        (holder && !c->stage.has_air &&
         (is(what->name, "air") || is(holder->what->declared, "arc_teleport")))) {
        set_pointer(at, NULL);
        return;
    }
    add_site(c, what, holder ? holder->what->name : "", at, true);
    if (handle && is(what->declared, "arc_world")) {
        set_pointer(at, stage_world(&c->stage));
    } else if (handle && is(what->declared, "arc_scene")) {
        set_pointer(at, stage_scene(&c->stage));
    } else if (handle && is(what->declared, "arc_pattern")) {
        set_pointer(at, stage_pattern(&c->stage));
    } else if (handle && is(what->declared, "arc_dialogue")) {
        set_pointer(at, stage_dialogue(&c->stage));
    } else {
        add_buffer(c, what, holder, at);
    }
}

// Of the argument called `size`.
static uint32_t good_size(call *c) {
    uint32_t size = (uint32_t)c->function->parameters[0].type->size;
    if (is(c->function->name, "arc_pattern_load")) {
        size = (uint32_t)strlen(stage_pattern_text);
    } else if (is(c->function->name, "arc_dialogue_parse")) {
        size = (uint32_t)strlen(stage_dialogue_text);
    } else if (is(c->function->name, "arc_world_restore")) {
        assert_status(arc_world_save(c->stage.world, NULL, 0, &size), ARC_BUFFER_TOO_SMALL);
    } else if (is(c->function->name, "arc_world_apply_replicas")) {
        assert_status(
            arc_world_write_replicas(c->stage.world, c->stage.shots, BATCH, NULL, 0, &size),
            ARC_BUFFER_TOO_SMALL);
    }
    return size;
}

void prepare_call(call *c, const api_function *function, uint32_t variant) {
    c->function = function;
    c->stage = open_stage(function->name, variant);
    c->buffer_count = c->site_count = 0;
    const variable *parameters = function->parameters;
    if (parameters[0].name && parameters[0].stars == 1 &&
        is_among(parameters[0].declared, " arc_world arc_scene ")) {
        stage_world(&c->stage);
    }
    for (uint32_t i = 0; parameters[i].name; i++) {
        assert_true(i < MOST_PARAMETERS);
        c->values[i] = 0;
        c->arguments[i] = &c->values[i];
        if (is(parameters[i].name, "size") && !parameters[i].stars) {
            const uint32_t size = good_size(c);
            memcpy(c->arguments[i], &size, sizeof size);
        } else if (!parameters[i].stars) {
            write_sample(&c->stage, &parameters[i], 0, c->arguments[i]);
        }
    }
    for (uint32_t i = 0; parameters[i].name; i++) {
        if (parameters[i].stars) {
            add_pointer(c, &parameters[i], NULL, c->arguments[i]);
        } else {
            add_site(c, &parameters[i], "", c->arguments[i], false);
        }
    }
}

// An option struct is as long as its size says, if that is shorter.
static size_t size_of_one(const call *c, const buffer *b) {
    const bool sized = b->what->type->sort == STRUCTURE && is(b->what->type->fields->name, "size");
    const void *size = sized ? find_number(c, b->is_input ? b : NULL, "size") : NULL;
    return size && whole_at(size) >= sizeof(uint32_t) && whole_at(size) < b->size ? whole_at(size)
                                                                                  : b->size;
}

// A count that no buffer here could match is given a null pointer, unless the call has no reason to
// go far into the buffer: it has a limit, or the count is only the room for its results.
static size_t size_to_give(const call *c, const buffer *b) {
    const char *counter = counter_of(c, b);
    if (!counter) {
        return size_of_one(c, b);
    }
    const double claimed = size_claimed(c, b);
    if (claimed <= LARGEST_BUFFER) {
        return (size_t)claimed;
    }
    const bool past_limit = claimed / (double)b->what->type->size >= INT32_MAX &&
                            (is_among(b->what->name, limited) || is(counter, "steps") ||
                             is_among(c->function->name, " arc_pattern_load arc_dialogue_parse "));
    const bool only_room = strstr(counter, "capacity") && item_size(c, b) < 256;
    if (past_limit || only_room) {
        return LARGEST_BUFFER;
    }
    set_pointer(b->pointer, NULL);
    return b->size;
}

// A longer buffer repeats what the old one held.
static void resize(buffer *b, size_t size) {
    unsigned char *bytes = malloc(size + !size);
    memset(bytes, b->is_input ? 0 : UNWRITTEN, size);
    for (size_t done = 0; b->size && done < size; done += b->size) {
        memcpy(bytes + done, b->bytes, size - done < b->size ? size - done : b->size);
    }
    if (pointer_at(b->pointer)) {
        set_pointer(b->pointer, bytes);
    }
    free(b->bytes);
    b->bytes = bytes;
    b->size = size;
}

static void destroy_what_was_made(const buffer *b) {
    void *made = pointer_at(b->bytes);
    if (is(b->what->declared, "arc_world")) {
        arc_world_destroy(made);
    } else if (is(b->what->declared, "arc_scene")) {
        arc_scene_destroy(made);
    } else if (is(b->what->declared, "arc_dialogue")) {
        arc_dialogue_destroy(made);
    } else {
        arc_pattern_destroy(made);
    }
}

arc_status make_call(call *c) {
    size_t sizes[MOST_BUFFERS] = {0};
    for (uint32_t i = 0; i < c->buffer_count; i++) {
        sizes[i] = size_to_give(c, &c->buffers[i]);
    }
    for (uint32_t i = c->buffer_count; i-- > 0;) { // each before the one that points to it
        buffer *b = &c->buffers[i];
        if (sizes[i] != b->size) {
            resize(b, sizes[i]);
        }
        b->before = malloc(b->size + !b->size);
        memcpy(b->before, b->bytes, b->size);
    }
    const arc_status status = c->function->call(c->arguments);
    for (uint32_t i = 0; status == ARC_OK && i < c->buffer_count; i++) {
        if (c->buffers[i].what->stars == 2) {
            destroy_what_was_made(&c->buffers[i]);
        }
    }
    if (is(c->function->name, "arc_world_destroy") && pointer_at(c->arguments[0])) {
        c->stage.world = NULL;
    } else if (is(c->function->name, "arc_pattern_destroy") && pointer_at(c->arguments[0])) {
        c->stage.pattern = NULL;
    } else if (is(c->function->name, "arc_dialogue_destroy") && pointer_at(c->arguments[0])) {
        c->stage.dialogue = NULL;
    }
    return status;
}

void release_call(call *c) {
    for (uint32_t i = 0; i < c->buffer_count; i++) {
        free(c->buffers[i].bytes);
        free(c->buffers[i].before);
    }
    close_stage(&c->stage);
}

static bool changes_are_finite(const buffer *b, const api_type *type, size_t from, size_t size) {
    bool finite = true;
    for (size_t at = from; at + type->size <= from + size; at += type->size) {
        if (memcmp(b->bytes + at, b->before + at, type->size) == 0) {
            continue;
        }
        if (type->sort == REAL) {
            const void *number = b->bytes + at;
            finite = finite && (type->size == sizeof(float) ? isfinite(*(const float *)number)
                                                            : isfinite(*(const double *)number));
        }
        for (const variable *field = type->fields; field && field->name; field++) {
            finite =
                finite && (field->stars ||
                           changes_are_finite(b, field->type, at + field->offset, field->size));
        }
    }
    return finite;
}

bool wrote_finite_numbers(const buffer *b) {
    const bool floats = is(b->what->declared, "void") && !is(b->what->name, "bytes");
    return changes_are_finite(b, floats ? api_structs[0]->fields[0].type : b->what->type, 0,
                              b->size);
}
