// Patterns run in a world, frame by frame beside libBulletML.
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pattern/patterns.h"

extern char **environ;

typedef struct trial {
    const char *path;
    uint32_t frames, stride; // counts are compared in every frame, and positions at this stride
    double rank, rand;
    float target_x, target_y;
} trial;

typedef struct point {
    double x, y;
} point;

static void require_libbulletml(void) {
    if (!LIBBULLETML_HOST[0]) {
        print_message("This build has no libBulletML to compare with.\n");
        skip();
    }
}

static FILE *start_libbulletml(const trial *t, pid_t *child) {
    const double numbers[] = {t->frames, t->stride, t->rank, t->rand, t->target_x, t->target_y};
    char texts[6][32];
    char *words[9] = {LIBBULLETML_HOST, (char *)t->path};
    for (int i = 0; i < 6; i++) {
        snprintf(texts[i], sizeof texts[i], "%.17g", numbers[i]);
        words[i + 2] = texts[i];
    }
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    assert_int_equal(posix_spawn(child, words[0], &actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return fdopen(ends[0], "rb");
}

// Along a slant, on which a row of bullets hardly ever has one value.
static double sort_key(const point *p) { return 0.8432 * p->x + 0.5376 * p->y; }

static int compare_points(const void *a, const void *b) {
    return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

// Pairs each expected point with the nearest of ours that is left, and returns the worst distance
// as a share of the tolerance.
static double worst_mismatch(point *expected, point *ours, uint32_t count) {
    qsort(expected, count, sizeof *expected, compare_points);
    qsort(ours, count, sizeof *ours, compare_points);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        const point wanted = expected[i];
        uint32_t nearest = i;
        double distance = INFINITY;
        for (uint32_t j = i; j < count && sort_key(&ours[j]) - sort_key(&wanted) < distance; j++) {
            const double to_this = hypot(ours[j].x - wanted.x, ours[j].y - wanted.y);
            nearest = to_this < distance ? j : nearest;
            distance = fmin(distance, to_this);
        }
        for (; nearest > i; nearest--) {
            ours[nearest] = ours[nearest - 1];
        }
        worst = fmax(worst, distance / (0.05 + 0.0002 * hypot(wanted.x, wanted.y)));
    }
    return worst;
}

static double compare_positions(const arc_world *world, FILE *theirs) {
    uint32_t count = 0;
    const arc_projectile *bullets = bullets_of(world, 0, &count);
    point *points = calloc(2 * (size_t)count + 1, sizeof *points);
    assert_non_null(points);
    assert_int_equal(fread(points, sizeof *points, count, theirs), count);
    for (uint32_t i = 0; i < count; i++) {
        points[count + i] = (point){bullets[i].position.x, bullets[i].position.y};
    }
    const double worst = worst_mismatch(points, points + count, count);
    free(points);
    return worst;
}

// What the trials of one test came to.
typedef struct verdict {
    uint32_t trials, failures;
    uint64_t positions;
    double worst;
} verdict;

static arc_world *start_trial(const trial *t) {
    const document text = read_document(t->path);
    arc_pattern *pattern = load_bytes(text.bytes, text.length);
    arc_world *world = weightless_world(world_options(2), 1);
    arc_pattern_options options = own_coordinates();
    options.rank = t->rank;
    options.fixed_rand = t->rand;
    options.target = (arc_vec3){t->target_x, t->target_y, 0};
    assert_status(arc_world_start_pattern(world, pattern, &options, NULL),
                  info_of(pattern).top_actions ? ARC_OK : ARC_NO_TOP_ACTION);
    arc_pattern_destroy(pattern);
    free(text.bytes);
    return world;
}

static bool agrees(const trial *t, verdict *all) {
    pid_t child = 0;
    FILE *theirs = start_libbulletml(t, &child);
    arc_world *world = start_trial(t);
    bool same = true;
    for (uint32_t frame = 1; frame <= t->frames && same; frame++) {
        run_frames(world, 1);
        const uint32_t count = arc_world_count(world, 0);
        double their_count = -1;
        same = fread(&their_count, sizeof their_count, 1, theirs) == 1 && their_count == count;
        double mismatch = 0;
        if (same && frame % t->stride == 0) {
            mismatch = compare_positions(world, theirs);
            all->positions += count;
            all->worst = fmax(all->worst, mismatch);
            same = mismatch <= 1;
        }
        if (!same) {
            print_error("%s, rank %g, frame %u: %u bullets against %g, %g of the tolerance\n",
                        t->path, t->rank, frame, count, their_count, mismatch);
        }
    }
    fclose(theirs);
    waitpid(child, NULL, 0);
    arc_world_destroy(world);
    all->trials++;
    all->failures += !same;
    return same;
}

static void compare_text(const char *text, trial t, verdict *all) {
    char path[] = "pattern-XXXXXX";
    const int descriptor = mkstemp(path);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!out) {
        abort();
    }
    fputs(text, out);
    assert_int_equal(fclose(out), 0);
    t.path = path;
    if (agrees(&t, all)) { // else the file stays, to be looked at
        remove(path);
    }
}

static void conclude(const verdict *all, uint64_t least_positions) {
    print_message("%u trials, %llu positions, the worst at %.3f of the tolerance\n", all->trials,
                  (unsigned long long)all->positions, all->worst);
    assert_int_equal(all->failures, 0);
    assert_coverage(all->positions >= least_positions);
}

static void compare_files(const glob_t *files, verdict *all) {
    for (size_t i = 0; i < 3 * files->gl_pathc; i++) {
        const double rank = (double)(i % 3) / 2;
        const trial t = {
            files->gl_pathv[i / 3], 600, case_count(60, 1), rank, 0.37, 37.5f, 211.25f};
        agrees(&t, all);
    }
}

TEST(the_examples_agree) {
    require_libbulletml();
    glob_t files;
    assert_int_equal(glob(PROJECT_DIR "/examples/patterns/*.xml", 0, NULL, &files), 0);
    verdict all = {0};
    compare_files(&files, &all);
    globfree(&files);
    conclude(&all, 10000);
}

// They are other people's work, so they lie outside the project.
TEST(public_patterns_agree) {
    require_libbulletml();
    const char *given = getenv("ARC_TEST_PATTERNS");
    const char *folder = given ? given : PROJECT_DIR "/../shared/bulletml/patterns";
    static const char *const depths[] = {"", "/*", "/*/*", "/*/*/*"};
    glob_t files = {0};
    for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
        document wildcard = {0};
        append(&wildcard, "%s%s/*.xml", folder, depths[i]);
        glob(wildcard.bytes, i ? GLOB_APPEND : 0, NULL, &files);
        free(wildcard.bytes);
    }
    verdict all = {0};
    compare_files(&files, &all);
    globfree(&files);
    if (all.trials == 0) {
        print_message("skipped: there are no patterns in %s\n", folder);
        skip();
    }
    conclude(&all, 1);
}

TEST(random_patterns_agree) {
    require_libbulletml();
    verdict all = {0};
    EACH_CASE (i, share_of(200, 5000)) {
        const uint32_t seed = i + 1;
        const document text = random_pattern(seed);
        const trial t = {NULL, 150, 10, (double)(seed % 3) / 2, 0.61, -310.5f, 777.25f};
        compare_text(text.bytes, t, &all);
        free(text.bytes);
    }
    conclude(&all, 100000);
}

// What random numbers hardly ever meet, and what bends the grammar.
TEST(ties_and_oddities_agree) {
    require_libbulletml();
    static const char *const texts[] = {
        DOCUMENT(TOP(FIRE_WITH(TURN("relative", "180", "20")))),
        DOCUMENT(TOP(FIRE_WITH(TURN("relative", "-180", "20")))),
        DOCUMENT(TOP(FIRE_WITH(TURN("relative", "270", "20")))),
        DOCUMENT(
            TOP(FIRE_WITH(TURN("absolute", "360", "9") WAIT("9") TURN("absolute", "180", "9")))),
        DOCUMENT(
            TOP(FIRE_WITH(TURN("sequence", "50", "20") WAIT("20") TURN("absolute", "0", "30")))),
        DOCUMENT(TOP(FIRE_WITH(WAIT("300") FIRE_PLAIN WAIT("256") "<vanish/>" FIRE_PLAIN))),
        DOCUMENT(TOP(REPEAT("(0.1 + 0.7) * 10", FIRE_PLAIN WAIT("0.57 * 100 - 50")))),
        DOCUMENT(TOP("<fire>" SPEED("2") "<bullet/></fire>" WAIT("3") "<bullet/>")),
        DOCUMENT(TOP("<fire><bullet/>" WAIT("5") "</fire>" FIRE_PLAIN)),
        DOCUMENT(TOP("<fire><bullet><vanish/>" SPEED("2") SPEED("3") "</bullet></fire>")),
        DOCUMENT(TOP("<repeat><times>3</times>" FIRE_PLAIN
                     "<action>" WAIT("2") "</action>" FIRE_PLAIN "</repeat>")),
        DOCUMENT(TOP("<vanish/>" FIRE_PLAIN WAIT("1") FIRE_PLAIN)
                     TOP(FIRE_PLAIN WAIT("1") FIRE_PLAIN)),
        DOCUMENT(TOP("<actionRef label='a'/>") "<action label='a'/><action label='a'>" FIRE_PLAIN
                                               "</action>"),
        DOCUMENT(
            TOP("<actionRef label='a'><param>1</param></actionRef>") "<action label='a'>" FIRE_PLAIN
                WAIT("$1") "<actionRef label='a'><param>$1 + 0.1</param></actionRef>" FIRE_PLAIN
                           "</action>"),
    };
    verdict all = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const uint64_t before = all.positions;
        compare_text(texts[i], (trial){NULL, 600, 1, 0.5, 0.5, 0, 100}, &all);
        assert_true(all.positions > before);
    }
    conclude(&all, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_and_oddities_agree),
        cmocka_unit_test(random_patterns_agree),
        cmocka_unit_test(the_examples_agree),
        cmocka_unit_test(public_patterns_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
