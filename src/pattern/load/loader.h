// Loading goes from text to a tree of BulletML's elements, numbers their labels, and compiles each
// labelled element and each bullet's script into a routine.
#ifndef ARC_PATTERN_LOAD_LOADER_H
#define ARC_PATTERN_LOAD_LOADER_H

#include "pattern/load/xml.h"

typedef enum arc_tag {
    // What can be labelled, then the references to each in the same order, then the other commands.
    ARC_TAG_ACTION,
    ARC_TAG_BULLET,
    ARC_TAG_FIRE,
    ARC_TAG_ACTION_REF,
    ARC_TAG_BULLET_REF,
    ARC_TAG_FIRE_REF,
    ARC_TAG_REPEAT,
    ARC_TAG_CHANGE_DIRECTION,
    ARC_TAG_CHANGE_SPEED,
    ARC_TAG_ACCEL,
    ARC_TAG_VANISH,
    ARC_TAG_WAIT, // the last command, and the first that holds an expression

    ARC_TAG_TERM,
    ARC_TAG_TIMES,
    ARC_TAG_PARAM,
    ARC_TAG_DIRECTION, // from here they have a type
    ARC_TAG_SPEED,
    ARC_TAG_HORIZONTAL,
    ARC_TAG_VERTICAL,

    ARC_TAG_BULLETML,
    ARC_TAG_COUNT
} arc_tag;

// The root is element 0, so 0 also means "none" in a link.
typedef struct arc_element {
    arc_text text; // its label, or its expression
    arc_text_place place, text_place;
    uint32_t first_child, next_sibling;
    uint32_t definition; // the element that a reference names
    uint32_t label;      // a labelled action's or bullet's number among those
    uint32_t entry;      // the first instruction of its routine, if it has a label
    uint8_t tag, mode;
    bool verbatim; // its expression stands in the file just so
    bool used;     // some instruction comes from it
} arc_element;

typedef struct arc_loader {
    arc_pattern pattern; // as it grows
    arc_pattern_note *error;
    ARC_ARRAY_OF(arc_element) elements;
    arc_xml xml;
} arc_loader;

ARC_INLINE bool arc_is_labelled(const arc_element *element) {
    return element->tag <= ARC_TAG_FIRE && element->text.start;
}

arc_text arc_tag_name(uint32_t tag);

static inline arc_status arc_loader_warn(arc_loader *loader, arc_status status,
                                         arc_text_place place, const char *format, arc_text first,
                                         arc_text second) {
    arc_pattern *pattern = &loader->pattern;
    if (pattern->warning_total++ < ARC_MAX_PATTERN_WARNINGS) {
        ARC_TRY(ARC_ARRAY_GROW(&pattern->allocator, pattern->warnings));
        arc_note_write(&pattern->warnings.items[pattern->warnings.count++], status, place, format,
                       first, second);
    }
    return ARC_OK;
}

// The stages, in order.
arc_status arc_read_elements(arc_loader *loader);
arc_status arc_resolve_labels(arc_loader *loader, uint64_t salt);
arc_status arc_compile_elements(arc_loader *loader);
arc_status arc_mark_recursion(arc_loader *loader);

// Appends the terms of an element's expression.
arc_status arc_compile_expression(arc_loader *loader, const arc_element *given, bool negated);

#endif
