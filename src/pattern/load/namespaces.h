// Tells BulletML's elements from those that an editor or another library has added.
#ifndef ARC_PATTERN_LOAD_NAMESPACES_H
#define ARC_PATTERN_LOAD_NAMESPACES_H

#include "pattern/load/xml.h"

#define ARC_MAX_NAMESPACES 64

typedef struct arc_namespace {
    arc_text prefix, name; // the default one has no prefix
    uint32_t depth;        // of the element that declares it
} arc_namespace;

typedef struct arc_namespaces {
    arc_namespace in_scope[ARC_MAX_NAMESPACES];
    uint32_t count;
    arc_text of_root;
} arc_namespaces;

// Brings them up to date for the element that has just opened.
arc_status arc_open_namespaces(arc_namespaces *namespaces, const arc_xml *xml);

// Whether that element is in a namespace other than the root's and BulletML's own. Under a root
// with none, nothing says which is which, so one whose name `is_known` is taken for BulletML's.
bool arc_is_foreign(const arc_namespaces *namespaces, arc_text element, bool is_known);

#endif
