// Sequences of the world's and the scene's calls, as a fuzzer chooses them.
#ifndef FUZZ_WORLD_CALLS_H
#define FUZZ_WORLD_CALLS_H

#include "world_session.h"

// Makes one call of the input's choosing.
void make_any_call(session *s, input *in);

// Opens a session of that sort, and plays random calls until it has a little of everything. Half
// of the numbers then add every weapon, and those from 6 on wrap.
void open_busy_session(session *s, uint32_t number);

#endif
