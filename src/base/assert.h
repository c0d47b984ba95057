// Assertions on the library's own invariants. Bad input gets a status, never one of these.
#ifndef ARC_BASE_ASSERT_H
#define ARC_BASE_ASSERT_H

#include "base/platform.h"

// They are on only where ARC_ASSERTIONS is defined, as it is in the project's Debug, sanitizer and
// fuzzing builds. A broken one traps, which needs no libc and stops a debugger on its line.
#if !defined(ARC_ASSERTIONS)
#define ARC_ASSERT(condition) ((void)sizeof(!(condition)))
#elif defined(__GNUC__) || defined(__clang__)
#define ARC_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ARC_ASSERT(condition) ((condition) ? (void)0 : __debugbreak())
#endif

#endif
