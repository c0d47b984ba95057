#include "pattern/load/namespaces.h"

#define BULLETML_NAMESPACE "http://www.asahi-net.or.jp/~cs8k-cyu/bulletml"

// The part of a name before its colon, which is empty if it has none.
static arc_text prefix_of(arc_text name) {
    for (uint32_t i = 0; i < name.length; i++) {
        if (name.start[i] == ':') {
            return (arc_text){name.start, i};
        }
    }
    return ARC_NO_TEXT;
}

// Empty if it has none.
static arc_text namespace_of(const arc_namespaces *namespaces, arc_text element) {
    for (uint32_t i = namespaces->count; i-- > 0;) {
        if (arc_text_equals(namespaces->in_scope[i].prefix, prefix_of(element))) {
            return namespaces->in_scope[i].name;
        }
    }
    return ARC_NO_TEXT;
}

arc_status arc_open_namespaces(arc_namespaces *namespaces, const arc_xml *xml) {
    const arc_text xmlns = arc_text_of("xmlns");
    while (namespaces->count && namespaces->in_scope[namespaces->count - 1].depth >= xml->depth) {
        namespaces->count--;
    }
    for (uint32_t i = 0; i < xml->attribute_count; i++) {
        const arc_text name = xml->attributes[i].name;
        const bool has_prefix = arc_text_equals(prefix_of(name), xmlns);
        if (!has_prefix && !arc_text_equals(name, xmlns)) {
            continue;
        }
        if (namespaces->count == ARC_MAX_NAMESPACES) {
            return arc_refuse(xml->error, ARC_TOO_LARGE, xml->attributes[i].place,
                              "more than % namespaces are declared at once",
                              arc_text_of(ARC_DIGITS(ARC_MAX_NAMESPACES)));
        }
        const uint32_t skipped = xmlns.length + has_prefix;
        namespaces->in_scope[namespaces->count++] = (arc_namespace){
            {name.start + skipped, name.length - skipped}, xml->attributes[i].value, xml->depth};
    }
    if (xml->depth == 1) {
        namespaces->of_root = namespace_of(namespaces, xml->text);
    }
    return ARC_OK;
}

bool arc_is_foreign(const arc_namespaces *namespaces, arc_text element, bool is_known) {
    const arc_text name = namespace_of(namespaces, element);
    return name.length > 0 && !arc_text_equals(name, namespaces->of_root) &&
           !arc_text_equals(name, arc_text_of(BULLETML_NAMESPACE)) &&
           !(is_known && namespaces->of_root.length == 0);
}
