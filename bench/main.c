// arcshot-bench: times Arcshot beside its peers, in one process and on the same input.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "contest.h"

// Each is one or the other.
static const struct {
    const workload *work;
    const report *figures;
} workloads[] = {
#define WORKLOAD(name) {&name##_workload, NULL},
#define REPORT(name) {NULL, &name##_report},
#include "workloads.def"
#undef WORKLOAD
#undef REPORT
};

#define WORKLOAD_COUNT (sizeof workloads / sizeof workloads[0])
#define DEFAULT_TURNS 5
#define MAX_TURNS 1000
#define EXIT_BAD_CALL 2

typedef struct request {
    contest_rules rules;
    bool json;
    bool any_named;
    bool named[WORKLOAD_COUNT];
} request;

static const char *name_of(size_t i) {
    return workloads[i].work ? workloads[i].work->name : workloads[i].figures->name;
}

static void print_usage(void) {
    printf("usage: arcshot-bench [--json] [--isa NAME] [--alone] [--turns N] [WORKLOAD...]\n\n"
           "  --json      one line of JSON for each workload\n"
           "  --isa NAME  force Arcshot's kernel: scalar, sse, avx2, avx512 or neon\n"
           "  --alone     leave the peers out, for profiling\n"
           "  --turns N   keep the best run of N turns, of four runs each; default %d\n\n"
           "workloads, all by default:\n",
           DEFAULT_TURNS);
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        printf("  %-12s  %s\n", name_of(i),
               workloads[i].work ? workloads[i].work->summary : workloads[i].figures->summary);
    }
}

static _Noreturn void refuse(const char *fault, const char *text) {
    fprintf(stderr, "arcshot-bench: %s \"%s\"; try --help\n", fault, text);
    exit(EXIT_BAD_CALL);
}

static arc_isa parse_isa(const char *name) {
    for (arc_isa isa = 0; isa < ARC_ISA_COUNT; isa++) {
        if (strcmp(name, arc_isa_name(isa)) == 0 && arc_isa_supported(isa)) {
            return isa == ARC_ISA_BEST ? arc_isa_best() : isa;
        }
    }
    refuse("--isa: this machine has no instruction set", name);
}

static uint32_t parse_turns(const char *text) {
    char *end = NULL;
    const long turns = strtol(text, &end, 10);
    if (*end != '\0' || turns < 1 || turns > MAX_TURNS) {
        refuse("--turns takes a whole number from 1 to 1000, not", text);
    }
    return (uint32_t)turns;
}

static size_t find_workload(const char *name) {
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        if (strcmp(name, name_of(i)) == 0) {
            return i;
        }
    }
    refuse(name[0] == '-' ? "there is no flag" : "there is no workload", name);
}

static request parse_arguments(int count, char **arguments) {
    request asked = {.rules = {.isa = arc_isa_best(), .turns = DEFAULT_TURNS}};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        if (strcmp(word, "--help") == 0) {
            print_usage();
            exit(EXIT_SUCCESS);
        } else if (strcmp(word, "--json") == 0) {
            asked.json = true;
        } else if (strcmp(word, "--alone") == 0) {
            asked.rules.alone = true;
        } else if (strcmp(word, "--isa") == 0) {
            asked.rules.isa = parse_isa(++i < count ? arguments[i] : "");
        } else if (strcmp(word, "--turns") == 0) {
            asked.rules.turns = parse_turns(++i < count ? arguments[i] : "");
        } else {
            asked.named[find_workload(word)] = true;
            asked.any_named = true;
        }
    }
    return asked;
}

static void print_json(const workload *work, arc_isa isa, const contest *result) {
    const double ns = result->scores[0].ns;
    const score *peer = contest_fastest_peer(result);
    printf("{\"workload\": \"%s\", \"isa\": \"%s\", \"ns\": %.3f", work->name, arc_isa_name(isa),
           ns);
    if (peer) {
        printf(", \"peer\": \"%s\", \"peer_ns\": %.3f, \"ratio\": %.2f", peer->name, peer->ns,
               peer->ns / ns);
    }
    printf("}\n");
}

static void print_table(const workload *work, arc_isa isa, const contest *result) {
    printf("%s: %s\n", work->name, work->summary);
    printf("  %-15s %10s %10s %8s\n", "", "ns each", "hit rate", "ratio");
    for (uint32_t i = 0; i < result->count; i++) {
        const score *row = &result->scores[i];
        printf("  %-15s %10.2f %9.3f%% %8.2f\n", row->name, row->ns, 100 * row->hit_rate,
               row->ns / result->scores[0].ns);
    }
    const score *peer = contest_fastest_peer(result);
    printf("  Arcshot ran on %s", arc_isa_name(isa));
    if (peer) {
        printf(", %.2f times as fast as %s", peer->ns / result->scores[0].ns, peer->name);
    }
    printf(".\n\n");
}

// False if the contenders disagree about the hits.
static bool measure(const workload *work, const request *asked) {
    const contest result = contest_run(work, &asked->rules);
    (asked->json ? print_json : print_table)(work, asked->rules.isa, &result);
    fflush(stdout);
    const score *dissenter = contest_dissenter(&result);
    if (dissenter) {
        fprintf(stderr, "arcshot-bench: %s: the hit rates differ: %.3f%% here, %.3f%% in %s\n",
                work->name, 100 * result.scores[0].hit_rate, 100 * dissenter->hit_rate,
                dissenter->name);
    }
    return !dissenter;
}

static void print_figure_json(const figure *shown) {
    printf(", \"%s\": %.3f", shown->key, shown->value);
    if (shown->limit != NO_LIMIT) {
        printf(", \"%s_limit\": %.3f", shown->key, shown->limit);
    }
}

static void print_figure_row(const figure *shown) {
    printf("  %10.2f  %s", shown->value, shown->meaning);
    if (shown->limit != NO_LIMIT) {
        printf(" (%s %.3g)", shown->value > shown->limit ? "OVER the limit of" : "at most",
               shown->limit);
    }
    putchar('\n');
}

static void print_report(const report *subject, const request *asked) {
    figure figures[MAX_FIGURES];
    const uint32_t count = subject->measure(asked->rules.isa, figures);
    if (asked->json) {
        printf("{\"workload\": \"%s\", \"isa\": \"%s\"", subject->name,
               arc_isa_name(asked->rules.isa));
    } else {
        printf("%s: %s\n", subject->name, subject->summary);
    }
    for (uint32_t i = 0; i < count; i++) {
        (asked->json ? print_figure_json : print_figure_row)(&figures[i]);
    }
    puts(asked->json ? "}" : "");
    fflush(stdout);
}

int main(int count, char **arguments) {
    const request asked = parse_arguments(count, arguments);
    bool agreed = true;
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        if (asked.any_named && !asked.named[i]) {
            continue;
        }
        if (workloads[i].work) {
            agreed = measure(workloads[i].work, &asked) && agreed;
        } else {
            print_report(workloads[i].figures, &asked);
        }
    }
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
