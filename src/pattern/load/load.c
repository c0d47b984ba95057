// Runs the stages of loading, and frees what they leave behind.
#include "base/float_mode.h"
#include "base/hash.h"
#include "pattern/load/encoding.h"
#include "pattern/load/loader.h"

static const arc_text_place start_of_file = {1, 1};

// Covers all that a running script depends on, and no name or place.
static uint64_t hash_of_code(const arc_pattern *pattern) {
    uint64_t hash = arc_hash(pattern->horizontal, pattern->bullets.count);
    for (uint32_t i = 0; i < pattern->code.count; i++) {
        const arc_instruction *at = &pattern->code.items[i];
        hash = arc_hash(hash, (uint64_t)at->opcode << 16 | (uint64_t)at->mode << 8 | at->detail);
        hash = arc_hash(hash, (uint64_t)at->operand << 32 | at->target);
    }
    for (uint32_t i = 0; i < pattern->terms.count; i++) {
        const arc_term *term = &pattern->terms.items[i];
        hash = arc_hash(hash, (uint64_t)term->parameter << 32 | (uint64_t)term->is_last << 16 |
                                  (uint64_t)term->source << 8 | term->operation);
        hash = arc_hash(hash, arc_double_bits(term->number));
    }
    for (uint32_t i = 0; i < pattern->tops.count; i++) {
        hash = arc_hash(hash, pattern->tops.items[i]);
    }
    return hash;
}

static arc_status run_load_stages(arc_loader *loader, const uint8_t *bytes, uint32_t size,
                                  char *text, arc_pattern **pattern) {
    uint64_t salt = 0;
    for (uint32_t i = 0; i < size; i++) {
        salt = arc_hash(salt, bytes[i]);
    }
    arc_xml_begin(&loader->xml, text, arc_decode_file(bytes, size, text), loader->error);
    ARC_TRY(arc_read_elements(loader));
    ARC_TRY(arc_resolve_labels(loader, salt));
    ARC_TRY(arc_compile_elements(loader));
    ARC_TRY(arc_mark_recursion(loader));
    loader->pattern.hash = hash_of_code(&loader->pattern);
    return arc_pattern_copy(&loader->pattern, &loader->pattern.allocator, pattern);
}

static void release_loader(const arc_allocator *allocator, arc_loader *loader) {
    const arc_pattern *draft = &loader->pattern;
    void *const parts[] = {draft->code.items,  draft->places.items,   draft->terms.items,
                           draft->tops.items,  draft->actions.items,  draft->bullets.items,
                           draft->names.items, draft->warnings.items, loader->elements.items};
    for (size_t i = 0; i < ARC_COUNT_OF(parts); i++) {
        arc_release(allocator, parts[i]);
    }
    arc_release(allocator, loader);
}

static arc_status load_bytes(const uint8_t *bytes, uint32_t size, const arc_allocator *given,
                             arc_pattern **pattern, arc_pattern_note *error) {
    if (!pattern || (size && !bytes)) {
        return ARC_NULL_POINTER;
    }
    arc_allocator allocator;
    ARC_TRY(arc_allocator_choose(given, &allocator));
    if (size > ARC_MAX_PATTERN_BYTES) {
        return arc_refuse(error, ARC_TOO_LARGE, start_of_file,
                          "the file is larger than the size limit of % bytes",
                          arc_text_of(ARC_DIGITS(ARC_MAX_PATTERN_BYTES)));
    }
    arc_loader *loader = arc_allocate(&allocator, sizeof *loader + 2 * (size_t)size + 1);
    if (!loader) {
        return ARC_OUT_OF_MEMORY;
    }
    arc_fill_bytes(loader, 0, sizeof *loader);
    loader->pattern.allocator = allocator;
    loader->error = error;
    const arc_status status = run_load_stages(loader, bytes, size, (char *)(loader + 1), pattern);
    release_loader(&allocator, loader);
    return status;
}

ARC_OUT_OF_LINE arc_status load_pattern(const void *bytes, uint32_t size,
                                        const arc_allocator *allocator, arc_pattern **pattern,
                                        arc_pattern_note *error) {
    arc_pattern_note note = {0};
    const arc_status status = load_bytes(bytes, size, allocator, pattern, &note);
    if (status != note.status) {
        arc_refuse(&note, status, start_of_file, "%", arc_text_of(arc_status_text(status)));
    }
    if (error) {
        *error = note;
    }
    return status;
}

arc_status arc_pattern_load(const void *bytes, uint32_t size, const arc_allocator *allocator,
                            arc_pattern **pattern, arc_pattern_note *error) {
    ARC_RETURN_IN_DEFAULT_MODE(load_pattern(bytes, size, allocator, pattern, error));
}
