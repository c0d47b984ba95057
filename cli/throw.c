#include "throw.h"

#include <inttypes.h>
#include <stdio.h>

#include "output.h"

#define MOST_HITS_IN_TABLE 40

static const struct {
    const char *key;
    const char *words;
} endings[] = {[END_FLYING] = {"flying", "Still going"},
               [END_STOPPED] = {"stopped", "Stopped by a hit"},
               [END_LODGED] = {"lodged", "Lodged in a collider"},
               [END_RESTING] = {"resting", "At rest"},
               [END_JAMMED] = {"jammed", "Jammed"},
               [END_OUT_OF_BOUNDS] = {"out of bounds", "Out of bounds"}};

// False, with a complaint, if a flag would have no effect.
static bool choose_response(const flag_set *flags, const command *self, throw_call *call) {
    const bool bounces = flag_was_given(flags, "--bounce");
    const bool ricochets = flag_was_given(flags, "--ricochet");
    const bool penetrates = flag_was_given(flags, "--resistance");
    if (ricochets && !bounces) {
        complain(self, "--ricochet needs --bounce, which gives the restitution");
        return false;
    }
    if (penetrates && bounces && !ricochets) {
        complain(self, "--resistance with --bounce needs --ricochet, to say which hits bounce");
        return false;
    }
    call->response = bounces ? ARC_RESPONSE_BOUNCE : ARC_RESPONSE_STOP;
    call->response = ricochets || penetrates ? ARC_RESPONSE_PENETRATE : call->response;
    return true;
}

bool parse_throw(flag_set *flags, const command *self, char **arguments, throw_call *call,
                 exit_status *status) {
    arc_motion_init(&call->motion, sizeof call->motion);
    arc_material_init(&call->material, sizeof call->material);
    if (!flags_parse(flags, self, arguments, status)) {
        return false;
    }
    if (!choose_response(flags, self, call) ||
        !link_air(flags, self, &call->air, call->radius, &call->motion)) {
        *status = EXIT_BAD_CALL;
        return false;
    }
    for (size_t i = 0; i < call->colliders.count; i++) {
        call->colliders.items[i].user = i + 1;
        call->colliders.items[i].material = call->response == ARC_RESPONSE_PENETRATE;
    }
    call->with_z = flags->saw_z;
    return true;
}

arc_status furnish_scene(const throw_call *call, arc_scene *scene) {
    uint32_t first = 0;
    const arc_status status = arc_scene_add_material(scene, &call->material, &first);
    return status == ARC_OK && call->colliders.count > 0
               ? arc_scene_add(scene, call->colliders.items, (uint32_t)call->colliders.count, NULL)
               : status;
}

static void print_json_events(const char *key, const event_list *events) {
    printf(", \"%s\": [", key);
    for (size_t i = 0; i < events->count; i++) {
        const arc_event *event = &events->items[i];
        json_double(i == 0 ? "\n  {\"time\": " : ",\n  {\"time\": ", event->time);
        json_vector(", \"position\": ", event->position);
        json_vector(", \"normal\": ", event->normal);
        json_vector(", \"velocity\": ", event->velocity);
        if (event->type == ARC_EVENT_EXITED) {
            json_double(", \"thickness\": ", event->thickness);
        }
        printf(", \"collider\": %" PRIu64 "}", event->collider_user);
    }
    putchar(']');
}

static void print_json(const flight *record) {
    json_vector("{\"position\": ", record->last.position);
    json_vector(", \"velocity\": ", record->last.velocity);
    json_double(", \"time\": ", record->last.time);
    printf(", \"state\": \"%s\", \"jammed_steps\": %zu", endings[record->end].key,
           record->jammed_steps);
    print_json_events("hits", &record->hits);
    print_json_events("exits", &record->exits);
    puts("}");
}

static void print_events(const event_list *events, bool are_exits, bool with_z) {
    const size_t count = events->count;
    const size_t half = MOST_HITS_IN_TABLE / 2;
    const int width = with_z ? 32 : 22;
    if (count == 0) {
        return;
    }
    printf("%7s %11s %9s  %-*s %s\n", are_exits ? "exit" : "hit", "time", "collider", width,
           "position", are_exits ? "thickness   velocity" : "normal");
    for (size_t i = 0; i < count; i++) {
        if (i == half && count > MOST_HITS_IN_TABLE) {
            printf("%7s  %zu more, which --json lists\n", "...", count - MOST_HITS_IN_TABLE);
            i = count - half;
        }
        const arc_event *event = &events->items[i];
        printf("%7zu %11g %9" PRIu64 "  %-*s ", i + 1, event->time, event->collider_user, width,
               show_vector(event->position, with_z).text);
        if (are_exits) {
            printf("%-11g ", event->thickness);
        }
        puts(show_vector(are_exits ? event->velocity : event->normal, with_z).text);
    }
    putchar('\n');
}

static void describe_end(char *text, size_t size, const flight *record) {
    snprintf(text, size, "%s after %g s, with %zu hit%s.", endings[record->end].words,
             record->last.time, record->hits.count, record->hits.count == 1 ? "" : "s");
}

static void print_table(const flight *record, bool with_z) {
    print_events(&record->hits, false, with_z);
    print_events(&record->exits, true, with_z);
    char end[80];
    describe_end(end, sizeof end, record);
    printf("%s\nposition  %s\nvelocity  %s\n", end, show_vector(record->last.position, with_z).text,
           show_vector(record->last.velocity, with_z).text);
    if (record->jammed_steps > 0) {
        printf("Steps cut short at %d contacts: %zu. A smaller --dt keeps more of the travel.\n",
               ARC_MAX_CONTACTS, record->jammed_steps);
    }
}

static plot draw(const throw_call *call, const flight *record) {
    plot picture = {
        .three_d = call->with_z, .gravity = call->motion.gravity, .radius = call->radius};
    snprintf(picture.title, sizeof picture.title, "Flight from %s with velocity %s",
             show_vector(call->launch.position, call->with_z).text,
             show_vector(call->launch.velocity, call->with_z).text);
    describe_end(picture.note, sizeof picture.note, record);
    for (size_t i = 0; i < call->colliders.count; i++) {
        list_add(picture.colliders, call->colliders.items[i]);
    }

    plot_path *path = plot_add_path(&picture);
    const size_t drawn = draw_flight(path, &call->motion, record);
    if (drawn < record->hits.count) {
        snprintf(path->label, sizeof path->label, "path, as far as hit %zu", drawn);
    } else {
        snprintf(path->label, sizeof path->label, "path");
    }
    plot_add_mark(&picture, MARK_START, call->launch.position, 0);
    for (size_t i = 0; i < drawn; i++) {
        plot_add_mark(&picture, MARK_HIT, record->hits.items[i].position, i + 1);
    }
    for (size_t i = 0; i < record->exits.count && i < drawn; i++) {
        plot_add_mark(&picture, MARK_EXIT, record->exits.items[i].position, 0);
    }
    if (record->end != END_STOPPED && drawn == record->hits.count) {
        plot_add_mark(&picture, MARK_END, record->last.position, 0);
    }
    return picture;
}

exit_status report_throw(const command *self, const throw_call *call, const flight *record,
                         arc_status status) {
    if (record->hits.count > MAX_HITS) {
        complain(self, "--time %g: more than the limit of %d hits, after %g s", call->time,
                 MAX_HITS, record->last.time);
        return EXIT_BAD_CALL;
    }
    if (status != ARC_OK) {
        complain(self, "the flight failed: %s", arc_status_text(status));
        return EXIT_NO_RESULT;
    }
    if (call->output.svg) {
        plot picture = draw(call, record);
        if (!save_picture(self, &picture, call->output.svg)) {
            return EXIT_NO_RESULT;
        }
    }
    if (call->output.json) {
        print_json(record);
    } else {
        print_table(record, call->with_z);
    }
    return EXIT_DONE;
}
