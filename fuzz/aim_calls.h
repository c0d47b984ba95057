// One call that aims through air and fields. No NaN comes out, and a shot that is returned hits.
#ifndef FUZZ_AIM_CALLS_H
#define FUZZ_AIM_CALLS_H

#include "world_input.h"

void make_any_aim(input *in);

#endif
