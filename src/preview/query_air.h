// A query holds no pointers, so it keeps a copy of its air's own drag table and of its fields, in
// the room that its state leaves.
#ifndef ARC_PREVIEW_QUERY_AIR_H
#define ARC_PREVIEW_QUERY_AIR_H

#include "arcshot/query.h"
#include "flight/air/medium.h"

// How many of a query's last bytes the copy takes.
size_t arc_size_of_query_air(const arc_air_model *air);

void arc_store_query_air(const arc_air_model *air, arc_query *query);

// Points the model at the copy.
void arc_find_query_air(const arc_query *query, arc_air_model *air);

#endif
