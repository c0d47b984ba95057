// Parses an expression into terms, by recursive descent, and folds its constant parts.
#include "pattern/load/loader.h"

typedef struct formula {
    arc_loader *loader;
    const arc_element *element;
    uint32_t at;    // in the element's text
    uint32_t depth; // of brackets
} formula;

// The next byte, or 0 at the end.
static char formula_peek(const formula *f) {
    return (char)(f->at < f->element->text.length ? f->element->text.start[f->at] : 0);
}

static char formula_peek_past_spaces(formula *f) {
    while (arc_is_space(formula_peek(f))) {
        f->at++;
    }
    return formula_peek(f);
}

// The place is exact unless comments or references have moved the text; then it is the start.
static arc_status formula_refuse(const formula *f, arc_status status, const char *format,
                                 arc_text quoted) {
    arc_text_place place = f->element->text_place;
    for (uint32_t i = 0; f->element->verbatim && i < f->at; i++) {
        arc_place_advance(&place, f->element->text.start[i]);
    }
    arc_note_write(f->loader->error, status, place, format, quoted, arc_tag_name(f->element->tag));
    return status;
}

static arc_status formula_unexpected(const formula *f) {
    const arc_text text = f->element->text;
    const arc_text rest = arc_text_trim((arc_text){text.start + f->at, text.length - f->at});
    return rest.length
               ? formula_refuse(f, ARC_BAD_EXPRESSION, "unexpected \"%\" in the expression of <%>",
                                rest)
               : formula_refuse(f, ARC_BAD_EXPRESSION, "the expression \"%\" of <%> ends too soon",
                                arc_text_trim(text));
}

static arc_status add_term(const formula *f, arc_term term) {
    arc_pattern *pattern = &f->loader->pattern;
    ARC_TRY(ARC_ARRAY_GROW(&pattern->allocator, pattern->terms));
    pattern->terms.items[pattern->terms.count++] = term;
    return ARC_OK;
}

// Joins the terms from `left` on with those from `right` on, which are the last.
static arc_status join_terms(const formula *f, arc_operation operation, uint32_t left,
                             uint32_t right) {
    arc_pattern *pattern = &f->loader->pattern;
    arc_term *terms = pattern->terms.items;
    if (pattern->terms.count > right + 1) {
        return add_term(f, (arc_term){.operation = (uint8_t)operation, .source = ARC_FROM_STACK});
    }
    terms[right].operation = (uint8_t)operation;
    if (right == left + 1 && terms[left].source == ARC_FROM_NUMBER &&
        terms[right].source == ARC_FROM_NUMBER) {
        const double folded = arc_operate(operation, terms[left].number, terms[right].number);
        if (arc_is_finite_result(folded)) { // a NaN's bits differ between machines
            terms[left].number = folded;
            pattern->terms.count--;
        }
    }
    return ARC_OK;
}

static arc_status negate_terms(const formula *f, uint32_t first) {
    const uint32_t factor = f->loader->pattern.terms.count;
    ARC_TRY(add_term(f, (arc_term){.number = -1}));
    return join_terms(f, ARC_TERM_MULTIPLY, first, factor);
}

// A run of digits as a whole number, which stops growing once it is past any use.
static int32_t take_whole_number(formula *f) {
    int32_t number = 0;
    for (; arc_is_digit(formula_peek(f)); f->at++) {
        number = number < 100000000 ? number * 10 + (formula_peek(f) - '0') : number;
    }
    return number;
}

// Powers of ten up to 10^22 are exact, so a number of up to 15 digits is rounded just once.
static double times_power_of_ten(double number, int32_t exponent) {
    for (int32_t left = exponent < 0 ? -exponent : exponent;
         left > 0 && number != 0 && arc_is_finite_result(number);) {
        double power = 1;
        for (int32_t i = 0; i < 22 && left > 0; i++, left--) {
            power *= 10;
        }
        number = exponent < 0 ? number / power : number * power;
    }
    return number;
}

static arc_status parse_number(formula *f) {
    const uint32_t start = f->at;
    uint64_t digits = 0;
    int32_t exponent = 0;
    bool saw_point = false;
    bool saw_digit = false;
    for (char c; arc_is_digit(c = formula_peek(f)) || (c == '.' && !saw_point); f->at++) {
        if (c == '.') {
            saw_point = true;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + (uint64_t)(c - '0');
            exponent -= saw_point;
            saw_digit = true;
        } else {
            exponent += !saw_point;
        }
    }
    if (!saw_digit) {
        f->at = start;
        return formula_unexpected(f);
    }
    if ((formula_peek(f) | 0x20) == 'e') {
        f->at++;
        const bool negative = formula_peek(f) == '-';
        f->at += negative || formula_peek(f) == '+';
        if (!arc_is_digit(formula_peek(f))) {
            return formula_unexpected(f);
        }
        exponent += negative ? -take_whole_number(f) : take_whole_number(f);
    }
    for (; digits > (uint64_t)1 << 53 && digits % 10 == 0; digits /= 10) {
        exponent++;
    }
    return add_term(f, (arc_term){.number = times_power_of_ten((double)digits, exponent)});
}

static arc_status parse_variable(formula *f) {
    const uint32_t start = f->at++;
    const int32_t parameter = take_whole_number(f);
    const uint32_t digits_end = f->at;
    while (arc_is_letter(formula_peek(f)) || arc_is_digit(formula_peek(f)) ||
           formula_peek(f) == '_') {
        f->at++;
    }
    const arc_text name = {f->element->text.start + start, f->at - start};
    if (parameter > 0 && f->at == digits_end) {
        return add_term(
            f, (arc_term){.source = ARC_FROM_PARAMETER, .parameter = (uint32_t)parameter - 1});
    }
    if (arc_text_equals(name, arc_text_of("$rank"))) {
        return add_term(f, (arc_term){.source = ARC_FROM_RANK});
    }
    if (arc_text_equals(name, arc_text_of("$rand"))) {
        return add_term(f, (arc_term){.source = ARC_FROM_RAND});
    }
    f->at = start;
    return formula_refuse(f, ARC_BAD_EXPRESSION,
                          "unknown variable % in <%>; expected $rank, $rand, or $1, $2...", name);
}

static arc_status parse_sum(formula *f);

static arc_status parse_brackets(formula *f) {
    if (++f->depth > ARC_MAX_EXPRESSION_DEPTH) {
        return formula_refuse(f, ARC_NESTED_TOO_DEEP,
                              "brackets nest deeper than the depth limit of % in <%>",
                              arc_text_of(ARC_DIGITS(ARC_MAX_EXPRESSION_DEPTH)));
    }
    f->at++;
    ARC_TRY(parse_sum(f));
    if (formula_peek_past_spaces(f) != ')') {
        return formula_unexpected(f);
    }
    f->at++;
    f->depth--;
    return ARC_OK;
}

static arc_status parse_factor(formula *f) {
    const uint32_t first = f->loader->pattern.terms.count;
    bool negative = false;
    char c;
    for (; (c = formula_peek_past_spaces(f)) == '-' || c == '+'; f->at++) {
        negative ^= c == '-';
    }
    if (c == '(') {
        ARC_TRY(parse_brackets(f));
    } else {
        ARC_TRY(c == '$' ? parse_variable(f) : parse_number(f));
    }
    return negative ? negate_terms(f, first) : ARC_OK;
}

static arc_status parse_product(formula *f) {
    const uint32_t left = f->loader->pattern.terms.count;
    ARC_TRY(parse_factor(f));
    for (char c; (c = formula_peek_past_spaces(f)) == '*' || c == '/' || c == '%';) {
        const uint32_t right = f->loader->pattern.terms.count;
        const arc_operation division = c == '/' ? ARC_TERM_DIVIDE : ARC_TERM_MODULO;
        f->at++;
        ARC_TRY(parse_factor(f));
        ARC_TRY(join_terms(f, c == '*' ? ARC_TERM_MULTIPLY : division, left, right));
    }
    return ARC_OK;
}

static arc_status parse_sum(formula *f) {
    const uint32_t left = f->loader->pattern.terms.count;
    ARC_TRY(parse_product(f));
    for (char c; (c = formula_peek_past_spaces(f)) == '+' || c == '-';) {
        const uint32_t right = f->loader->pattern.terms.count;
        f->at++;
        ARC_TRY(parse_product(f));
        ARC_TRY(join_terms(f, c == '+' ? ARC_TERM_ADD : ARC_TERM_SUBTRACT, left, right));
    }
    return ARC_OK;
}

// Other libraries' users leave out a number that would add nothing to what its type gives.
static bool may_be_empty(const arc_element *element) {
    return element->tag == ARC_TAG_DIRECTION ||
           (element->tag > ARC_TAG_DIRECTION &&
            (element->mode == ARC_MODE_RELATIVE || element->mode == ARC_MODE_SEQUENCE));
}

arc_status arc_compile_expression(arc_loader *loader, const arc_element *given, bool negated) {
    arc_element zero = *given;
    zero.text = arc_text_of("0");
    const bool is_empty = arc_text_trim(given->text).length == 0;
    const arc_element *element = is_empty ? &zero : given;
    if (is_empty && !may_be_empty(given)) {
        return arc_refuse(loader->error, ARC_BAD_EXPRESSION, element->place,
                          "<%> is empty; it needs a number", arc_tag_name(element->tag));
    }
    formula f = {.loader = loader, .element = element};
    const uint32_t first = loader->pattern.terms.count;
    ARC_TRY(parse_sum(&f));
    if (f.at < element->text.length) {
        return formula_unexpected(&f);
    }
    ARC_TRY(negated ? negate_terms(&f, first) : ARC_OK);
    loader->pattern.terms.items[loader->pattern.terms.count - 1].is_last = true;
    return ARC_OK;
}
