// Finds the value that the library has refused, so that an error can name it.
#ifndef GD_BLAME_H
#define GD_BLAME_H

#include "call.h"

// Sets the subject of a call that has failed, if its status is about a field or an argument.
void gd_blame(gd_call *call);

#endif
