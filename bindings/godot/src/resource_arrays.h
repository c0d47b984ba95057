// A property that is an Array of option resources, such as a motion's fields. Scripts can change
// the Array and its items at any time, so each call gathers the items into the array that C takes.
#ifndef GD_RESOURCE_ARRAYS_H
#define GD_RESOURCE_ARRAYS_H

#include "call.h"

// The Array that `getter` gives, which is made on first use.
void *gd_resources_of(gd_box *box, const gd_method *getter);

void gd_get_resources(gd_call *call);
void gd_set_resources(gd_call *call);

// Brings those arrays up to date in `box` and in the options that it links to. A failure is blamed
// on the argument at `index`.
void gd_gather_resources(gd_call *call, int32_t index, gd_box *box);

#endif
