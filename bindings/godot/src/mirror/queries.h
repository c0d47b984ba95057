// Lets a query on a mirrored scene find a node by any of its layers.
#ifndef GD_MIRROR_QUERIES_H
#define GD_MIRROR_QUERIES_H

#include "call.h"

// Shows the mirror each layer mask among a call's arguments.
void gd_prepare_query(struct gd_mirror *mirror, const gd_call *call);

#endif
