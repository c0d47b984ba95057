// Acts on the contacts of a flight table, and raises their events.
#include "world/step/flight_table.h"

// In place of an event's type.
#define NEEDS_SOLVER UINT32_MAX

// Takes a row through the only collider that its first sweep meets, to where the kernel put it.
// False, with nothing changed, if it needs more than that.
static bool pass_through_row(flight_table *t, size_t row, const arc_body *body,
                             arc_response response) {
    const arc_pool_slot slot = arc_slot_of_entry(t->blocks, *entry_of_row(t, row));
    arc_record *record = t->records[row];
    arc_pierce_memory *memory = arc_memory_at(slot);
    const bool remembers = t->remembers >> row & 1;
    if (t->pass_number > 0 || t->sweeps.first.rivalled >> row & 1 || arc_has_parts(body) ||
        (remembers && memory->count + 2u > ARC_MAX_REMEMBERED)) {
        return false;
    }
    arc_open_memory(memory, remembers);
    uint32_t pierces = record->pierces;
    const arc_media media = {t->context->scene, &t->context->rules->contact, memory};
    arc_enter_collider(&media, body, arc_collider_key(body->id), ARC_CONTACT_TOUCH, response,
                       &pierces);
    record->pierces = arc_saturated(pierces);
    arc_set_flags_at(
        slot, arc_flags_for_memory(record->flags, memory, t->context->rules->forgetting_layers));
    return true;
}

// Acts on a touch that is no bounce, and returns its event's type, or NEEDS_SOLVER.
ARC_INLINE uint32_t stop_or_pass(flight_table *t, size_t row, const arc_body *body,
                                 arc_response response) {
    if (t->sweeps.first.fraction[row] == 1 || (t->remembers >> row & 1 && arc_group_of(body))) {
        return NEEDS_SOLVER;
    }
    if (response == ARC_RESPONSE_STOP) {
        arc_vacate(arc_slot_of_entry(t->blocks, *entry_of_row(t, row)));
        return ARC_EVENT_HIT;
    }
    const bool passes = !ARC_SMALL_MODULE &&
                        (response == ARC_RESPONSE_PIERCE || response == ARC_RESPONSE_SENSE) &&
                        pass_through_row(t, row, body, response);
    return passes ? (uint32_t)arc_event_of_passing(response) : NEEDS_SOLVER;
}

uint64_t arc_report_contacts(flight_table *t) {
    const arc_step_context context = *t->context;
    const arc_contact_rules rules = t->rules;
    const arc_contact_columns *first = &t->sweeps.first;
    const arc_body *bodies = context.scene->bodies;
    const uint32_t bounces = t->pass_number;
    const uint64_t hopped = t->hopped & ~t->remembers;
    arc_event *event = context.events->items + context.events->count;
    const arc_event *end = context.events->items + context.events->capacity;
    uint64_t due = first->overlapped | first->stalled;
    uint64_t done = 0;
    ARC_EACH_ONE (row, first->met & ~due) {
        const arc_body *body = &bodies[first->slot[row]];
        const arc_record *record = t->records[row];
        const arc_particle counts = {.bounces = record->bounces + bounces,
                                     .pierces = record->pierces};
        const arc_response response = arc_response_to(&rules, &counts, body->layer);
        uint32_t type = event == end ? NEEDS_SOLVER : ARC_EVENT_BOUNCE;
        if (type != NEEDS_SOLVER &&
            (response != ARC_RESPONSE_BOUNCE || !(hopped >> row & 1) ||
             body->traits & ARC_TRAIT_MATERIAL || !arc_has_a_bounce_left(&rules, &counts))) {
            type = stop_or_pass(t, row, body, response);
            done |= (uint64_t)1 << row;
        }
        if (type == NEEDS_SOLVER) {
            due |= (uint64_t)1 << row;
            continue;
        }
        arc_write_event(&context, event, record, (arc_event_type)type,
                        response == ARC_RESPONSE_STOP, t->time[row], &t->vectors[row]);
        arc_name_collider(event, (arc_contact_collider){body, body->user, body->layer},
                          first->part[row]);
        if (body->traits & (ARC_TRAIT_THIN | ARC_TRAIT_PARTS)) {
            const arc_contact contact = arc_contact_in_row(&t->sweeps, row);
            event->point = arc_contact_point(t->sweeps.magnitude[row], &contact, body,
                                             ARC_ROW_VECTOR(t->sweeps.position, row));
            t->on_parts |= (uint64_t)arc_has_parts(body) << row;
        }
        event++;
    }
    context.events->count = (uint32_t)(event - context.events->items);
    if (due) {
        leave_to_solver(t, due);
    }
    return first->met & ~(due | done);
}
