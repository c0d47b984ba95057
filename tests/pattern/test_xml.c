// The XML reader beside expat, on random documents and on damaged copies of them.
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "pattern/load/encoding.h"
#include "pattern/load/xml.h"
#include "pattern/patterns.h"

#define ONE_OF(seed, ...)                                                                          \
    ((const char *[]){__VA_ARGS__}[random_bits(seed) %                                             \
                                   (sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static void write_characters(document *text, uint64_t *seed) {
    for (uint64_t count = random_bits(seed) % 5; count > 0; count--) {
        append(text, "%s",
               ONE_OF(seed, "a", "1 + 2", " ", "\t", "\n", "\r\n", "\r", ">", "] ", "]]&gt;",
                      "&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#65;", "&#x3bB;", "&#10;",
                      "&#13;", "&#x1F680;", "\xc3\xa9", "\xe5\xbc\xbe", "\xf0\x9f\x92\xa5"));
    }
}

static const char *random_aside(uint64_t *seed) {
    return ONE_OF(seed, "", "\n", "<!-- <a> & - -->", "<!---->", "<?target a='>' ?>");
}

static void write_element(document *text, uint64_t *seed, uint32_t depth) {
    const char *name = ONE_OF(seed, "a", "fire", "b:c", "_d-1.e", "\xe5\xbc\xbe");
    append(text, "<%s", name);
    for (uint64_t count = random_bits(seed) % 3; count > 0; count--) {
        const char *quote = ONE_OF(seed, "'", "\"");
        const char *space = ONE_OF(seed, " ", "\n\t");
        append(text, "%sn%u%s%s", space, (unsigned)count, ONE_OF(seed, "=", " = "), quote);
        write_characters(text, seed);
        append(text, "%s%s", *quote == '"' ? "'" : "\"", quote);
    }
    if (depth == 0) {
        append(text, "%s", ONE_OF(seed, "/>", " />"));
        return;
    }
    append(text, ">");
    for (uint64_t count = random_bits(seed) % 4; count > 0; count--) {
        write_characters(text, seed);
        append(text, ".%s", random_aside(seed));
        append(text, "%s", ONE_OF(seed, "", "<![CDATA[<a>&amp;]]]>", "<![CDATA[]]>"));
        write_element(text, seed, (uint32_t)(random_bits(seed) % depth));
    }
    append(text, "</%s%s>", name, ONE_OF(seed, "", " \n"));
}

static document random_document(uint64_t *seed) {
    document text = {0};
    append(&text, "%s", ONE_OF(seed, "", "<?xml version='1.0'?>", "\xef\xbb\xbf"));
    append(&text, "%s", random_aside(seed));
    append(&text, "%s",
           ONE_OF(seed, "", "<!DOCTYPE a>", "<!DOCTYPE a PUBLIC '-//x' \"a>b.dtd\">",
                  "<!DOCTYPE a [<!ELEMENT a ANY><!-- it's > --><?p ' ?>]>"));
    write_element(&text, seed, 4);
    append(&text, "%s", random_aside(seed));
    return text;
}

// Both readers write what they see in one form.
typedef struct expat_log {
    XML_Parser parser;
    document text;
} expat_log;

static void on_open(void *data, const char *name, const char **attributes) {
    expat_log *log = data;
    append(&log->text, "{%s line %lu", name, XML_GetCurrentLineNumber(log->parser));
    for (; *attributes; attributes += 2) {
        append(&log->text, "(%s=%s)", attributes[0], attributes[1]);
    }
}

static void on_close(void *data, const char *name) {
    append(&((expat_log *)data)->text, "%s}", name);
}

static void on_text(void *data, const char *text, int length) {
    append(&((expat_log *)data)->text, "%.*s", length, text);
}

static bool read_with_expat(const document *file, document *seen) {
    expat_log log = {XML_ParserCreate(NULL), {0}};
    XML_SetUserData(log.parser, &log);
    XML_SetElementHandler(log.parser, on_open, on_close);
    XML_SetCharacterDataHandler(log.parser, on_text);
    const bool read = XML_Parse(log.parser, file->bytes, (int)file->length, true) == XML_STATUS_OK;
    XML_ParserFree(log.parser);
    *seen = log.text;
    return read;
}

static bool read_with_ours(const document *file, document *seen, arc_pattern_note *error) {
    static arc_xml xml;
    char *text = malloc(2 * file->length + 1);
    assert_non_null(text);
    arc_xml_begin(&xml, text, arc_decode_file((uint8_t *)file->bytes, (uint32_t)file->length, text),
                  error);
    arc_status status;
    while ((status = arc_xml_next(&xml)) == ARC_OK && xml.token != ARC_XML_DONE) {
        append(seen, "%s%.*s%s", xml.token == ARC_XML_OPEN ? "{" : "", (int)xml.text.length,
               xml.text.start, xml.token == ARC_XML_CLOSE ? "}" : "");
        if (xml.token == ARC_XML_OPEN) {
            append(seen, " line %u", xml.start.line);
            for (const arc_xml_attribute *a = xml.attributes;
                 a < xml.attributes + xml.attribute_count; a++) {
                append(seen, "(%.*s=%.*s)", (int)a->name.length, a->name.start,
                       (int)a->value.length, a->value.start);
            }
        }
    }
    free(text);
    return status == ARC_OK;
}

// Returns whether expat takes the file. If it does, so must we, and see the same. Behind an
// external DTD expat passes over an entity that it does not know, which we refuse.
static bool compare_readers(const document *file, bool *we_refuse) {
    document theirs = {0};
    document ours = {0};
    arc_pattern_note error = {0};
    const bool well_formed = read_with_expat(file, &theirs);
    *we_refuse = !read_with_ours(file, &ours, &error);
    if (well_formed && !*we_refuse) {
        assert_string_equal(ours.bytes, theirs.bytes);
    } else if (well_formed &&
               !(strstr(error.text, "unknown entity") && strstr(file->bytes, ".dtd"))) {
        fail_msg("%u:%u: %s\n%s", error.line, error.column, error.text, file->bytes);
    }
    free(theirs.bytes);
    free(ours.bytes);
    return well_formed;
}

TEST(well_formed_documents_read_as_in_expat) {
    EACH_CASE (i, share_of(3000, 100000)) {
        uint64_t seed = case_seed(1, i);
        const document file = random_document(&seed);
        bool we_refuse = false;
        assert_true(compare_readers(&file, &we_refuse));
        assert_false(we_refuse);
        free(file.bytes);
    }
}

TEST(damaged_documents_that_expat_takes_read_the_same) {
    uint32_t taken = 0;
    uint32_t refused = 0;
    EACH_CASE (i, share_of(20000, 500000)) {
        uint64_t seed = case_seed(2, i);
        const document file = random_document(&seed);
        const size_t place = random_bits(&seed) % file.length;
        file.bytes[place] = *ONE_OF(&seed, "<", ">", "&", "'", "\"", "/", " ", "x", "=", "-", "]");
        bool we_refuse = false;
        taken += compare_readers(&file, &we_refuse);
        refused += we_refuse;
        free(file.bytes);
    }
    assert_coverage(taken > 2000 && refused > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(well_formed_documents_read_as_in_expat),
        cmocka_unit_test(damaged_documents_that_expat_takes_read_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
