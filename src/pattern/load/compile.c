// Turns elements into instructions. Where a file bends BulletML's grammar, it takes what
// libBulletML takes, and warns of what that leaves out.
#include "pattern/load/loader.h"

// While compiling, the `target` of a call or a launch is an element; see link_routines.
typedef struct compiler {
    arc_loader *loader;
    arc_element *elements;
    uint8_t open_loops;
} compiler;

static arc_element *linked_element(const compiler *c, uint32_t link) {
    return link ? &c->elements[link] : NULL;
}

#define EACH_ELEMENT_FROM(element, c, link)                                                        \
    for (arc_element * (element) = linked_element(c, link); element;                               \
         (element) = linked_element(c, (element)->next_sibling))

static arc_element *child_tagged(const compiler *c, const arc_element *parent, arc_tag tag) {
    EACH_ELEMENT_FROM (child, c, parent->first_child) {
        if (child->tag == tag) {
            return child;
        }
    }
    return NULL;
}

static arc_status refuse_for_lack_of(const compiler *c, const arc_element *parent,
                                     const char *missing) {
    arc_note_write(c->loader->error, ARC_BAD_PATTERN, parent->place, "<%> has no %",
                   arc_tag_name(parent->tag), arc_text_of(missing));
    return ARC_BAD_PATTERN;
}

static arc_status emit(const compiler *c, arc_element *source, arc_instruction instruction) {
    arc_pattern *pattern = &c->loader->pattern;
    ARC_TRY(ARC_ARRAY_GROW(&pattern->allocator, pattern->code));
    ARC_TRY(ARC_ARRAY_GROW(&pattern->allocator, pattern->places));
    instruction.open_loops = c->open_loops;
    pattern->code.items[pattern->code.count++] = instruction;
    pattern->places.items[pattern->places.count++] = source->place;
    source->used = true;
    return ARC_OK;
}

static arc_status emit_plain(const compiler *c, arc_element *source, arc_opcode opcode) {
    return emit(c, source, (arc_instruction){.opcode = (uint8_t)opcode});
}

// Emits an instruction that evaluates `value`, unless that is null.
static arc_status emit_value(const compiler *c, arc_element *value, arc_opcode opcode,
                             arc_channel channel) {
    if (!value) {
        return ARC_OK;
    }
    const arc_pattern *pattern = &c->loader->pattern;
    const uint32_t first = pattern->terms.count;
    const bool negated = pattern->horizontal && value->tag == ARC_TAG_HORIZONTAL;
    ARC_TRY(arc_compile_expression(c->loader, value, negated));
    return emit(c, value,
                (arc_instruction){.opcode = (uint8_t)opcode,
                                  .mode = value->mode,
                                  .detail = (uint8_t)channel,
                                  .operand = first});
}

static arc_status compile_command(compiler *c, arc_element *command);

static arc_status compile_commands_from(compiler *c, uint32_t link) {
    EACH_ELEMENT_FROM (element, c, link) {
        if (element->tag <= ARC_TAG_WAIT) {
            ARC_TRY(compile_command(c, element));
        }
    }
    return ARC_OK;
}

// Compiles the first child with `tag`, or else the first reference to one, and the commands after.
static arc_status compile_content(compiler *c, const arc_element *parent, arc_tag tag) {
    const arc_element *first = child_tagged(c, parent, tag);
    first = first ? first : child_tagged(c, parent, (arc_tag)(tag + ARC_TAG_ACTION_REF));
    if (!first) {
        return refuse_for_lack_of(c, parent,
                                  tag == ARC_TAG_ACTION ? "<action> or <actionRef>"
                                                        : "<bullet> or <bulletRef>");
    }
    return compile_commands_from(c, (uint32_t)(first - c->elements));
}

static arc_status compile_repeat(compiler *c, arc_element *repeat) {
    arc_element *times = child_tagged(c, repeat, ARC_TAG_TIMES);
    if (!times) {
        return refuse_for_lack_of(c, repeat, "<times>");
    }
    ARC_TRY(emit_value(c, times, ARC_OP_REPEAT, 0));
    const uint32_t body = c->loader->pattern.code.count;
    c->open_loops++;
    ARC_TRY(compile_content(c, repeat, ARC_TAG_ACTION));
    ARC_TRY(emit(c, repeat, (arc_instruction){.opcode = ARC_OP_AGAIN, .target = body}));
    c->open_loops--;
    return ARC_OK;
}

static arc_status compile_change(const compiler *c, const arc_element *change) {
    arc_element *term = child_tagged(c, change, ARC_TAG_TERM);
    if (!term) {
        return refuse_for_lack_of(c, change, "<term>");
    }
    ARC_TRY(emit_value(c, term, ARC_OP_TERM, 0));
    if (change->tag == ARC_TAG_ACCEL) {
        const bool swapped = c->loader->pattern.horizontal;
        arc_element *x = child_tagged(c, change, swapped ? ARC_TAG_VERTICAL : ARC_TAG_HORIZONTAL);
        arc_element *y = child_tagged(c, change, swapped ? ARC_TAG_HORIZONTAL : ARC_TAG_VERTICAL);
        ARC_TRY(emit_value(c, x, ARC_OP_CHANGE, ARC_CHANNEL_DRIFT_X));
        return emit_value(c, y, ARC_OP_CHANGE, ARC_CHANNEL_DRIFT_Y);
    }
    const bool turns = change->tag == ARC_TAG_CHANGE_DIRECTION;
    arc_element *goal = child_tagged(c, change, turns ? ARC_TAG_DIRECTION : ARC_TAG_SPEED);
    if (!goal) {
        return refuse_for_lack_of(c, change, turns ? "<direction>" : "<speed>");
    }
    return emit_value(c, goal, ARC_OP_CHANGE, turns ? ARC_CHANNEL_DIRECTION : ARC_CHANNEL_SPEED);
}

static arc_status compile_reference(const compiler *c, arc_element *reference) {
    arc_instruction call = {.opcode = ARC_OP_CALL,
                            .operand = c->loader->pattern.terms.count,
                            .target = reference->definition};
    EACH_ELEMENT_FROM (child, c, reference->first_child) {
        if (child->tag != ARC_TAG_PARAM) {
            continue;
        }
        if (call.detail++ == ARC_MAX_PATTERN_PARAMETERS) {
            return arc_refuse(c->loader->error, ARC_TOO_LARGE, child->place,
                              "more than the limit of % parameters",
                              arc_text_of(ARC_DIGITS(ARC_MAX_PATTERN_PARAMETERS)));
        }
        child->used = true;
        ARC_TRY(arc_compile_expression(c->loader, child, false));
    }
    return emit(c, reference, call);
}

static bool has_script(const compiler *c, const arc_element *bullet) {
    return child_tagged(c, bullet, ARC_TAG_ACTION) || child_tagged(c, bullet, ARC_TAG_ACTION_REF);
}

// The content of an action, a bullet or a fire.
static arc_status compile_definition(compiler *c, arc_element *element) {
    if (element->tag == ARC_TAG_ACTION) {
        const uint32_t before = c->loader->pattern.code.count;
        ARC_TRY(compile_commands_from(c, element->first_child));
        return c->loader->pattern.code.count > before ? ARC_OK
                                                      : emit_plain(c, element, ARC_OP_NOTHING);
    }
    ARC_TRY(element->tag == ARC_TAG_FIRE ? emit_plain(c, element, ARC_OP_FIRE) : ARC_OK);
    ARC_TRY(emit_value(c, child_tagged(c, element, ARC_TAG_SPEED), ARC_OP_SPEED, 0));
    ARC_TRY(emit_value(c, child_tagged(c, element, ARC_TAG_DIRECTION), ARC_OP_DIRECTION, 0));
    if (element->tag == ARC_TAG_FIRE) {
        return compile_content(c, element, ARC_TAG_BULLET);
    }
    return emit(
        c, element,
        (arc_instruction){.opcode = ARC_OP_LAUNCH,
                          .operand = arc_is_labelled(element) ? element->label : ARC_NO_INDEX,
                          .target = (uint32_t)(element - c->elements)});
}

static arc_status compile_command(compiler *c, arc_element *command) {
    command->used = true;
    if (arc_is_labelled(command)) {
        return emit(c, command,
                    (arc_instruction){.opcode = ARC_OP_CALL,
                                      .mode = ARC_CALL_INHERITS,
                                      .target = (uint32_t)(command - c->elements)});
    }
    switch (command->tag) {
    case ARC_TAG_ACTION:
    case ARC_TAG_BULLET:
    case ARC_TAG_FIRE:
        return compile_definition(c, command);
    case ARC_TAG_ACTION_REF:
    case ARC_TAG_BULLET_REF:
    case ARC_TAG_FIRE_REF:
        return compile_reference(c, command);
    case ARC_TAG_REPEAT:
        return compile_repeat(c, command);
    case ARC_TAG_VANISH:
        return emit_plain(c, command, ARC_OP_VANISH);
    case ARC_TAG_WAIT:
        return emit_value(c, command, ARC_OP_WAIT, 0);
    default:
        return compile_change(c, command);
    }
}

static arc_status compile_labelled(compiler *c, arc_element *element) {
    arc_pattern *pattern = &c->loader->pattern;
    element->entry = pattern->code.count;
    if (element->tag == ARC_TAG_ACTION) {
        pattern->actions.items[element->label].entry = element->entry;
        if (element->text.length >= 3 &&
            arc_text_equals((arc_text){element->text.start, 3}, arc_text_of("top"))) {
            ARC_TRY(ARC_ARRAY_GROW(&pattern->allocator, pattern->tops));
            pattern->tops.items[pattern->tops.count++] = element->entry;
        }
    }
    ARC_TRY(compile_definition(c, element));
    return emit_plain(c, element, ARC_OP_RETURN);
}

// A bullet runs its actions one after another, and then its references to actions.
static arc_status compile_script(compiler *c, arc_element *bullet) {
    static const arc_tag order[] = {ARC_TAG_ACTION, ARC_TAG_ACTION_REF};
    bool is_first = true;
    for (size_t i = 0; i < ARC_COUNT_OF(order); i++) {
        EACH_ELEMENT_FROM (child, c, bullet->first_child) {
            if (child->tag == order[i]) {
                ARC_TRY(is_first ? ARC_OK : emit_plain(c, child, ARC_OP_NEXT_ACTION));
                ARC_TRY(compile_command(c, child));
                is_first = false;
            }
        }
    }
    return emit_plain(c, bullet, ARC_OP_RETURN);
}

// Gives each call and launch its instruction, and compiles the scripts of the launches on the way.
static arc_status link_routines(compiler *c) {
    arc_pattern *pattern = &c->loader->pattern;
    for (uint32_t i = 0; i < pattern->code.count; i++) {
        arc_instruction *instruction = &pattern->code.items[i];
        if (instruction->opcode == ARC_OP_CALL) {
            instruction->target = c->elements[instruction->target].entry;
        } else if (instruction->opcode == ARC_OP_LAUNCH) {
            arc_element *bullet = &c->elements[instruction->target];
            const bool scripted = has_script(c, bullet);
            instruction->target = scripted ? pattern->code.count : ARC_NO_INDEX;
            ARC_TRY(scripted ? compile_script(c, bullet) : ARC_OK);
        }
    }
    return ARC_OK;
}

static arc_status warn_of_unused(const compiler *c) {
    c->elements[0].used = true;
    for (uint32_t i = 0; i < c->loader->elements.count; i++) {
        const arc_element *parent = &c->elements[i];
        EACH_ELEMENT_FROM (child, c, parent->used ? parent->first_child : 0) {
            if (!child->used) {
                ARC_TRY(arc_loader_warn(c->loader, ARC_BAD_PATTERN, child->place,
                                        "this <%> has no effect where it stands in <%>",
                                        arc_tag_name(child->tag), arc_tag_name(parent->tag)));
            }
        }
    }
    return ARC_OK;
}

arc_status arc_compile_elements(arc_loader *loader) {
    compiler c = {.loader = loader, .elements = loader->elements.items};
    for (uint32_t i = 0; i < loader->elements.count; i++) {
        if (arc_is_labelled(&c.elements[i])) {
            ARC_TRY(compile_labelled(&c, &c.elements[i]));
        }
    }
    ARC_TRY(link_routines(&c));
    if (loader->pattern.tops.count == 0) {
        ARC_TRY(arc_loader_warn(loader, ARC_NO_TOP_ACTION, c.elements[0].place,
                                "no action's label starts with \"top\", so none starts by itself",
                                ARC_NO_TEXT, ARC_NO_TEXT));
    }
    return warn_of_unused(&c);
}
