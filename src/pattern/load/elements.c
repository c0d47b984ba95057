// Builds the tree of BulletML's elements from the XML reader's tokens.
#include "pattern/load/loader.h"
#include "pattern/load/namespaces.h"

static const char *const tag_names[ARC_TAG_COUNT] = {
    [ARC_TAG_ACTION] = "action",
    [ARC_TAG_BULLET] = "bullet",
    [ARC_TAG_FIRE] = "fire",
    [ARC_TAG_ACTION_REF] = "actionRef",
    [ARC_TAG_BULLET_REF] = "bulletRef",
    [ARC_TAG_FIRE_REF] = "fireRef",
    [ARC_TAG_REPEAT] = "repeat",
    [ARC_TAG_CHANGE_DIRECTION] = "changeDirection",
    [ARC_TAG_CHANGE_SPEED] = "changeSpeed",
    [ARC_TAG_ACCEL] = "accel",
    [ARC_TAG_VANISH] = "vanish",
    [ARC_TAG_WAIT] = "wait",
    [ARC_TAG_TERM] = "term",
    [ARC_TAG_TIMES] = "times",
    [ARC_TAG_PARAM] = "param",
    [ARC_TAG_DIRECTION] = "direction",
    [ARC_TAG_SPEED] = "speed",
    [ARC_TAG_HORIZONTAL] = "horizontal",
    [ARC_TAG_VERTICAL] = "vertical",
    [ARC_TAG_BULLETML] = "bulletml",
};

arc_text arc_tag_name(uint32_t tag) { return arc_text_of(tag_names[tag]); }

static bool tag_holds_expression(uint32_t tag) {
    return tag >= ARC_TAG_WAIT && tag <= ARC_TAG_VERTICAL;
}

// ARC_TAG_COUNT for an unknown name. A namespace's prefix is dropped.
static uint8_t tag_named(arc_text name) {
    for (uint32_t i = name.length; i-- > 0;) {
        if (name.start[i] == ':') {
            name = (arc_text){name.start + i + 1, name.length - i - 1};
            break;
        }
    }
    uint8_t tag = 0;
    while (tag < ARC_TAG_COUNT && !arc_text_equals(name, arc_tag_name(tag))) {
        tag++;
    }
    return tag;
}

static const arc_xml_attribute *attribute_named(const arc_xml *xml, const char *name) {
    for (uint32_t i = 0; i < xml->attribute_count; i++) {
        if (arc_text_equals(xml->attributes[i].name, arc_text_of(name))) {
            return &xml->attributes[i];
        }
    }
    return NULL;
}

static arc_status read_type_attribute(arc_loader *loader, arc_element *element) {
    static const char *const modes[] = {[ARC_MODE_AIM] = "aim",
                                        [ARC_MODE_ABSOLUTE] = "absolute",
                                        [ARC_MODE_RELATIVE] = "relative",
                                        [ARC_MODE_SEQUENCE] = "sequence"};
    const arc_xml_attribute *type = attribute_named(&loader->xml, "type");
    if (!type || element->tag < ARC_TAG_DIRECTION) {
        return ARC_OK;
    }
    const arc_text word = arc_text_trim(type->value);
    if (element->tag == ARC_TAG_BULLETML) {
        loader->pattern.horizontal = arc_text_spells(word, "horizontal");
        if (loader->pattern.horizontal || arc_text_spells(word, "vertical") ||
            arc_text_spells(word, "none")) {
            return ARC_OK;
        }
        return arc_refuse(loader->error, ARC_BAD_PATTERN, type->place,
                          "unknown type \"%\"; expected none, vertical or horizontal", word);
    }
    for (size_t mode = 0; mode < ARC_COUNT_OF(modes); mode++) {
        if (arc_text_spells(word, modes[mode])) {
            element->mode = (uint8_t)mode;
            return ARC_OK;
        }
    }
    return arc_refuse(loader->error, ARC_BAD_PATTERN, type->place,
                      "unknown type \"%\"; expected aim, absolute, relative or sequence", word);
}

// `parent` is null for the root.
static arc_status read_opening_tag(arc_loader *loader, const arc_element *parent,
                                   arc_element *element) {
    const arc_xml *xml = &loader->xml;
    *element = (arc_element){.tag = tag_named(xml->text), .place = xml->start};
    const char *fault = NULL;
    if (!parent && element->tag != ARC_TAG_BULLETML) {
        fault = "the root element is <%>, not <bulletml>";
    } else if (element->tag == ARC_TAG_COUNT) {
        fault = "unknown element <%>";
    } else if (parent && element->tag == ARC_TAG_BULLETML) {
        fault = "<%> can only be the root element";
    } else if (parent && tag_holds_expression(parent->tag)) {
        fault = "<%> stands where a number should";
    } else if (element->tag <= ARC_TAG_FIRE_REF) {
        const arc_xml_attribute *label = attribute_named(xml, "label");
        element->text = label ? label->value : ARC_NO_TEXT;
        fault = !label && element->tag >= ARC_TAG_ACTION_REF ? "<%> has no label" : NULL;
    }
    return fault ? arc_refuse(loader->error, ARC_BAD_PATTERN, xml->start, fault, xml->text)
                 : read_type_attribute(loader, element);
}

// Comments and CDATA cut an expression into pieces, which are joined over the markup between them.
static arc_status read_element_text(arc_loader *loader, arc_element *element) {
    const arc_xml *xml = &loader->xml;
    if (!tag_holds_expression(element->tag)) {
        const arc_text stray = arc_text_trim(xml->text);
        return stray.length == 0 ? ARC_OK
                                 : arc_loader_warn(loader, ARC_BAD_PATTERN, xml->start,
                                                   "the text \"%\" in <%> is ignored", stray,
                                                   arc_tag_name(element->tag));
    }
    if (element->text.start) {
        char *end = xml->at - (xml->at - element->text.start) + element->text.length;
        arc_move_bytes(end, xml->text.start, xml->text.length);
        element->text.length += xml->text.length;
        element->verbatim = false;
    } else {
        element->text = xml->text;
        element->text_place = xml->start;
        element->verbatim = xml->verbatim;
    }
    return ARC_OK;
}

// An element that is still open.
typedef struct open_element {
    uint32_t index, last_child;
} open_element;

static arc_status add_element(arc_loader *loader, open_element *parent, open_element *opened) {
    ARC_TRY(ARC_ARRAY_GROW(&loader->pattern.allocator, loader->elements));
    arc_element *elements = loader->elements.items;
    const uint32_t index = loader->elements.count++;
    ARC_TRY(read_opening_tag(loader, parent ? &elements[parent->index] : NULL, &elements[index]));
    if (parent) {
        *(parent->last_child ? &elements[parent->last_child].next_sibling
                             : &elements[parent->index].first_child) = index;
        parent->last_child = index;
    }
    *opened = (open_element){index, 0};
    return ARC_OK;
}

// Reads past all of the element that has just opened.
static arc_status skip_element(arc_loader *loader) {
    arc_xml *xml = &loader->xml;
    ARC_TRY(arc_loader_warn(loader, ARC_BAD_PATTERN, xml->start,
                            "<%> is in another namespace, and is skipped", xml->text, ARC_NO_TEXT));
    for (const uint32_t depth = xml->depth; xml->depth >= depth;) {
        ARC_TRY(arc_xml_next(xml));
    }
    return ARC_OK;
}

arc_status arc_read_elements(arc_loader *loader) {
    arc_xml *xml = &loader->xml;
    open_element path[ARC_MAX_PATTERN_DEPTH] = {{0}};
    arc_namespaces namespaces;
    namespaces.count = 0;
    do {
        ARC_TRY(arc_xml_next(xml));
        const uint32_t depth = xml->depth;
        if (xml->token == ARC_XML_OPEN) {
            ARC_TRY(arc_open_namespaces(&namespaces, xml));
            if (arc_is_foreign(&namespaces, xml->text, tag_named(xml->text) != ARC_TAG_COUNT) &&
                depth > 1) {
                ARC_TRY(skip_element(loader));
                continue;
            }
            ARC_TRY(add_element(loader, depth > 1 ? &path[depth - 2] : NULL, &path[depth - 1]));
        } else if (xml->token == ARC_XML_TEXT) {
            ARC_TRY(read_element_text(loader, &loader->elements.items[path[depth - 1].index]));
        }
    } while (xml->token != ARC_XML_DONE);
    return ARC_OK;
}
