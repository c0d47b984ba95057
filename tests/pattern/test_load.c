// Loading: files as people save them, errors with their places, warnings, and the limits.
#include <stdlib.h>
#include <string.h>

#include "pattern/patterns.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A file in parts, each of which a variant can replace.
typedef struct saved_form {
    const char *prologue, *root, *label, *reference, *shot, *wait;
} saved_form;

static document write_form(saved_form form) {
    document text = {0};
    const char *label = form.label ? form.label : "shot";
    append(
        &text, "%s%s\n<action label=\"top\">\n<fire>%s<bulletRef label=\"%s\"/></fire>\n%s\n",
        form.prologue ? form.prologue : "", form.root ? form.root : "<bulletml type=\"vertical\">",
        form.shot ? form.shot : "<direction type=\"sequence\">7</direction><speed>2</speed>",
        form.reference ? form.reference : label, form.wait ? form.wait : "<wait>10+$rank*2</wait>");
    append(&text, "</action>\n<bullet label=\"%s\"/>\n</bulletml>\n", label);
    return text;
}

// The hash covers all the code, so equal hashes mean equal results.
static uint64_t hash_and_free(document text) {
    arc_pattern *pattern = load_bytes(text.bytes, text.length);
    const arc_pattern_info info = info_of(pattern);
    assert_int_equal(info.warnings, 0);
    arc_pattern_destroy(pattern);
    free(text.bytes);
    return info.hash;
}

TEST(every_saved_form_gives_the_clean_files_code) {
    static const saved_form forms[] = {
        {.prologue = "\xef\xbb\xbf<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n"},
        {.prologue = "\n\n  <?xml version=\"1.0\" ?>\n"},
        {.prologue = "<!DOCTYPE bulletml SYSTEM \"bulletml.dtd\">"},
        {.prologue = "<!DOCTYPE other [ <!ELEMENT a (b)> <!-- <!ENTITY --> ]>"},
        {.prologue = "<?xml version='1.0' encoding='Shift_JIS'?><!-- \x92\x65\x96\x8b\x95\x5c -->",
         .label = "\x83\x5c\x83\x5d"},
        {.prologue = "<?xml version='1.0' encoding='EUC-JP'?><!-- \xc3\xc6 -->",
         .label = "\xc3\xc6"},
        {.prologue = "<?xml version='1.0' encoding='ISO-8859-1'?>",
         .label = "\xe9t\xe9",
         .reference = "&#233;t&#xE9;"},
        {.prologue = "<!-- undeclared \xe9 -- and careless --->", .label = "\xe9"},
        {.root = "<bulletml>"},
        {.root = "<bulletml xmlns='http://www.asahi-net.or.jp/~cs8k-cyu/bulletml' type='NONE'>"},
        {.wait = "<b:wait xmlns:b='urn:b'>10+$rank*2</b:wait>"},
        {.wait = "<wait note='x' type='any'>\r\n  10 +\r\n\t$rank * 2\r\n</wait>\r"},
        {.wait = "<wait>1<!-- ten -->0<![CDATA[+$rank]]>&#42;&#x32;</wait>"},
        {.wait = "<wait>+1.0e1 + $rank * 2.</wait>"},
        {.shot = "<speed>2</speed><direction type='Sequence'>7</direction>"},
    };
    const uint64_t clean = hash_and_free(write_form((saved_form){0}));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(hash_and_free(write_form(forms[i])), clean);
    }
    assert_int_not_equal(hash_and_free(write_form((saved_form){.wait = WAIT("10+$rank*3")})),
                         clean);
    assert_int_not_equal(
        hash_and_free(write_form((saved_form){.root = "<bulletml type='horizontal'>"})), clean);
}

TEST(utf_16_reads_in_either_order_with_or_without_a_mark) {
    const uint64_t clean = hash_and_free(write_form((saved_form){0}));
    for (size_t form = 0; form < 4; form++) {
        // Each of these three stands for one unit: a mark, and the halves of U+1F680.
        const document narrow = write_form(
            (saved_form){.prologue = form / 2 ? "^" : "", .label = "{}", .reference = "&#x1F680;"});
        const document wide = {calloc(narrow.length, 2), 2 * narrow.length, 0};
        assert_non_null(wide.bytes);
        for (size_t i = 0; i < narrow.length; i++) {
            static const char stand_ins[] = "^{}";
            static const int units[] = {0xfeff, 0xd83d, 0xde80};
            const char *special = strchr(stand_ins, narrow.bytes[i]);
            const int unit = special ? units[special - stand_ins] : narrow.bytes[i];
            wide.bytes[2 * i + form % 2] = (char)(unit & 0xff);
            wide.bytes[2 * i + 1 - form % 2] = (char)(unit >> 8);
        }
        free(narrow.bytes);
        assert_int_equal(hash_and_free(wide), clean);
    }
}

static uint64_t hash_of_text(const char *text) {
    document copy = {0};
    append(&copy, "%s", text);
    return hash_and_free(copy);
}

TEST(children_may_come_in_any_order) {
    assert_int_equal(hash_of_text(DOCUMENT(
                         TOP("<repeat><action><fire><bullet><action/>" SPEED("2") "</bullet>" SPEED(
                             "3") "</fire><changeSpeed>" TERM("4")
                                 SPEED("1") "</changeSpeed></action><times>5</times></repeat>"))),
                     hash_of_text(DOCUMENT(TOP(
                         REPEAT("5", "<fire>" SPEED("3") "<bullet>" SPEED(
                                         "2") "<action/></bullet></fire><changeSpeed>" SPEED("1")
                                         TERM("4") "</changeSpeed>")))));
}

static arc_pattern_note refusal_of(const char *bytes, size_t size, arc_status status,
                                   const char *cause) {
    arc_pattern *pattern = NULL;
    arc_pattern_note error;
    assert_status(arc_pattern_load(bytes, (uint32_t)size, NULL, &pattern, &error), status);
    assert_null(pattern);
    assert_status(error.status, status);
    if (!strstr(error.text, cause)) {
        fail_msg("\"%s\" is not in \"%s\"", cause, error.text);
    }
    return error;
}

#define LINE_2(text) "<bulletml><action label='top'>\r\n" text "</action></bulletml>"

TEST(a_broken_file_gets_its_line_column_and_cause) {
    static const struct {
        const char *text;
        arc_status status;
        uint32_t line, column;
        const char *cause;
    } cases[] = {
        {"", ARC_BAD_XML, 1, 1, "empty"},
        {"{\"json\": 1}", ARC_BAD_XML, 1, 1, "outside the root"},
        {"<bulletml>\n<action>", ARC_BAD_XML, 2, 9, "ends before <action> is closed"},
        {"<bulletml/>\n<bulletml/>", ARC_BAD_XML, 2, 1, "after the root"},
        {"<!DOCTYPE a [\n <!ENTITY b 'c'>]><bulletml/>", ARC_BAD_XML, 2, 2, "entity definitions"},
        {"\n<svg/>", ARC_BAD_PATTERN, 2, 1, "<svg>, not <bulletml>"},
        {"<bulletml type='diagonal'/>", ARC_BAD_PATTERN, 1, 11, "\"diagonal\""},
        {LINE_2("<fire></wait>"), ARC_BAD_XML, 2, 7, "</wait> stands where </fire> should"},
        {LINE_2(" <!-- open"), ARC_BAD_XML, 2, 2, "comment is never closed"},
        {LINE_2("<fire a=b/>"), ARC_BAD_XML, 2, 9, "a quote"},
        {LINE_2("<fire a='1' a='2'/>"), ARC_BAD_XML, 2, 13, "given twice"},
        {LINE_2(WAIT("&nbsp;")), ARC_BAD_XML, 2, 7, "&nbsp;"},
        {LINE_2(WAIT("&#0;")), ARC_BAD_XML, 2, 7, "character reference"},
        {LINE_2("<!--\xe5\xbc\xbe--><explode/>"), ARC_BAD_PATTERN, 2, 9,
         "unknown element <explode>"},
        {LINE_2("<fireRef label='gone'/>"), ARC_UNKNOWN_LABEL, 2, 1,
         "no <fire> has the label \"gone\""},
        {LINE_2("<bulletRef label='top'/>"), ARC_UNKNOWN_LABEL, 2, 1, "no <bullet>"},
        {LINE_2("<actionRef/>"), ARC_BAD_PATTERN, 2, 1, "has no label"},
        {LINE_2("<fire/>"), ARC_BAD_PATTERN, 2, 1, "has no <bullet>"},
        {LINE_2("<accel/>"), ARC_BAD_PATTERN, 2, 1, "has no <term>"},
        {LINE_2("<changeSpeed>" TERM("1") "</changeSpeed>"), ARC_BAD_PATTERN, 2, 1,
         "has no <speed>"},
        {LINE_2("<repeat><action/></repeat>"), ARC_BAD_PATTERN, 2, 1, "has no <times>"},
        {LINE_2("<fire>" DIRECTION("up", "1") "</fire>"), ARC_BAD_PATTERN, 2, 18,
         "unknown type \"up\""},
        {LINE_2(WAIT(" ")), ARC_BAD_EXPRESSION, 2, 1, "<wait> is empty"},
        {LINE_2(WAIT("1 +\n * 2")), ARC_BAD_EXPRESSION, 3, 2, "unexpected \"* 2\""},
        {LINE_2(WAIT("(1 + 2")), ARC_BAD_EXPRESSION, 2, 13, "ends too soon"},
        {LINE_2(WAIT("1,5")), ARC_BAD_EXPRESSION, 2, 8, "unexpected \",5\""},
        {LINE_2(WAIT("2 * $level")), ARC_BAD_EXPRESSION, 2, 11, "unknown variable $level"},
        {LINE_2(WAIT("$0")), ARC_BAD_EXPRESSION, 2, 7, "unknown variable $0"},
        {LINE_2("<fireRef label='a&#10;\xc2\x9b\xff\xc3\xa9%s'/>"), ARC_UNKNOWN_LABEL, 2, 1,
         "\"a\\x0a\\xc2\\x9b\\xff\xc3\xa9%s\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const arc_pattern_note error =
            refusal_of(cases[i].text, strlen(cases[i].text), cases[i].status, cases[i].cause);
        if (error.line != cases[i].line || error.column != cases[i].column) {
            fail_msg("%u:%u: %s", error.line, error.column, error.text);
        }
    }
}

TEST(what_does_nothing_gets_a_warning) {
    arc_pattern *pattern = load_text("<bulletml><bullet label='b'>\n<vanish/></bullet>\n"
                                     "<bullet label='b'>stray</bullet></bulletml>");
    static const char *const causes[] = {"\"stray\"", "labelled \"b\" too", "\"top\"", "<vanish>"};
    static const uint32_t lines[] = {3, 3, 1, 2};
    arc_pattern_note warning;
    for (uint32_t i = 0; i < 4; i++) {
        assert_ok(arc_pattern_warning(pattern, i, &warning));
        assert_non_null(strstr(warning.text, causes[i]));
        assert_int_equal(warning.line, lines[i]);
    }
    assert_status(arc_pattern_warning(pattern, 4, &warning), ARC_OUT_OF_RANGE);
    assert_int_equal(info_of(pattern).top_actions, 0);
    assert_string_equal(arc_pattern_bullet_label(pattern, 0), "b");
    assert_null(arc_pattern_bullet_label(pattern, 1));
    assert_null(arc_pattern_action_label(pattern, 0));
    arc_pattern_destroy(pattern);
}

TEST(an_empty_direction_or_change_of_speed_is_zero) {
    const saved_form empty = {.shot = "<direction type='aim'/><speed type='relative'> </speed>"};
    const saved_form zero = {
        .shot = "<direction type='aim'>0</direction><speed type='relative'>0</speed>"};
    assert_int_equal(hash_and_free(write_form(empty)), hash_and_free(write_form(zero)));
}

TEST(an_element_in_another_namespace_is_skipped_with_a_warning) {
#define NAMED_ROOT                                                                                 \
    "<bulletml xmlns='http://www.asahi-net.or.jp/~cs8k-cyu/bulletml' xmlns:e='urn:e'>"
    static const saved_form forms[] = {
        {.root = "<bulletml xmlns:e='urn:e'><e:about>Any <wait/> at all</e:about>"},
        {.wait = "<note xmlns='urn:e'><wait>1</wait></note>" WAIT("10+$rank*2")},
        {.root = NAMED_ROOT, .wait = "<e:wait>1</e:wait>" WAIT("10+$rank*2")},
        {.root = NAMED_ROOT, .wait = WAIT("10+<e:hint/>$rank*2")}};
    const uint64_t clean = hash_and_free(write_form((saved_form){0}));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const document text = write_form(forms[i]);
        arc_pattern *pattern = load_bytes(text.bytes, text.length);
        arc_pattern_note warning;
        assert_int_equal(info_of(pattern).hash, clean);
        assert_int_equal(info_of(pattern).warnings, 1);
        assert_ok(arc_pattern_warning(pattern, 0, &warning));
        assert_non_null(strstr(warning.text, "another namespace"));
        arc_pattern_destroy(pattern);
        free(text.bytes);
    }
}

// `format` may take the number of the copy, and then that of the next.
static document repeated(const char *before, const char *format, unsigned count,
                         const char *after) {
    document text = {0};
    append(&text, "%s", before);
    for (unsigned i = 0; i < count; i++) {
        append(&text, format, i, i + 1);
    }
    append(&text, "%s", after);
    return text;
}

static void expect_limit(document text, arc_status status, const char *limit) {
    refusal_of(text.bytes, text.length, status, limit);
    free(text.bytes);
}

TEST(each_limit_is_named) {
    expect_limit(repeated("<bulletml>", "<action>", 100000, ""), ARC_NESTED_TOO_DEEP,
                 "limit of 256");
    expect_limit(
        repeated("<bulletml><action label='a'><wait>", "(", 100000, "</wait></action></bulletml>"),
        ARC_NESTED_TOO_DEEP, "limit of 64");
    expect_limit(repeated("<bulletml>", "<action label='%u'><actionRef label='%u'/></action>",
                          20000, "<action label='20000'/></bulletml>"),
                 ARC_NESTED_TOO_DEEP, "references nest deeper than the depth limit of 256");
    expect_limit(repeated("<bulletml", " a%u=''", 100000, "/>"), ARC_TOO_LARGE,
                 "limit of 64 attributes");
    expect_limit(repeated("<bulletml><action label='a'><actionRef label='a'>", "<param>1</param>",
                          65, "</actionRef></action></bulletml>"),
                 ARC_TOO_LARGE, "limit of 64 parameters");
    expect_limit((document){calloc(100000000, 1), 100000000, 0}, ARC_TOO_LARGE,
                 "limit of 16777216 bytes");
}

TEST(a_file_of_very_many_labels_or_terms_loads) {
    document text = repeated("<bulletml>", "<bullet label='%u'/>x", 100000, "</bulletml>");
    arc_pattern *pattern = load_bytes(text.bytes, text.length);
    assert_int_equal(info_of(pattern).bullet_labels, 100000);
    assert_int_equal(info_of(pattern).warnings, 100001);
    assert_string_equal(arc_pattern_bullet_label(pattern, 99999), "99999");
    arc_pattern_destroy(pattern);
    free(text.bytes);
    assert_int_equal(hash_and_free(repeated("<bulletml><action label='top'><wait>", "--1+<!---->",
                                            200000, "0</wait></action></bulletml>")),
                     hash_of_text(DOCUMENT(TOP(WAIT("200000")))));
}

TEST(a_file_cut_short_anywhere_is_refused) {
    const document text = read_document(PROJECT_DIR "/examples/patterns/hunters.xml");
    for (size_t size = 0; size < text.length - 1; size++) {
        assert_true(refusal_of(text.bytes, size, ARC_BAD_XML, "").line >= 1);
    }
    free(text.bytes);
}

TEST(a_refused_allocation_leaks_nothing) {
    const document text = random_pattern(7);
    arc_status status = ARC_OUT_OF_MEMORY;
    uint32_t refusals = 0;
    while (status == ARC_OUT_OF_MEMORY) {
        counting_allocator counter;
        counting_allocator_init(&counter, ++refusals);
        arc_pattern *pattern = NULL;
        status =
            arc_pattern_load(text.bytes, (uint32_t)text.length, &counter.allocator, &pattern, NULL);
        arc_pattern_destroy(pattern);
        assert_int_equal(counter.bytes_held, 0);
    }
    assert_ok(status);
    assert_true(refusals > 10);
    free(text.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_saved_form_gives_the_clean_files_code),
        cmocka_unit_test(utf_16_reads_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(children_may_come_in_any_order),
        cmocka_unit_test(a_broken_file_gets_its_line_column_and_cause),
        cmocka_unit_test(what_does_nothing_gets_a_warning),
        cmocka_unit_test(an_empty_direction_or_change_of_speed_is_zero),
        cmocka_unit_test(an_element_in_another_namespace_is_skipped_with_a_warning),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(a_file_of_very_many_labels_or_terms_loads),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_refused_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
