// The few atomic operations that the library needs. C11's are optional, and MSVC long lacked them.
#ifndef ARC_BASE_ATOMIC_H
#define ARC_BASE_ATOMIC_H

#include "base/platform.h"

typedef uint32_t arc_atomic;

#if defined(__GNUC__) || defined(__clang__)
// NOLINTBEGIN(readability-non-const-parameter): the builtins write through these
ARC_INLINE uint32_t arc_atomic_load(const arc_atomic *word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}
ARC_INLINE void arc_atomic_store(arc_atomic *word, uint32_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

// Stores `value` if the word holds `expected`, and returns whether it did.
ARC_INLINE bool arc_atomic_replace(arc_atomic *word, uint32_t expected, uint32_t value) {
    return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}
// NOLINTEND(readability-non-const-parameter)
#else
ARC_INLINE uint32_t arc_atomic_load(const arc_atomic *word) {
    return (uint32_t)_InterlockedOr((volatile long *)word, 0);
}
ARC_INLINE void arc_atomic_store(arc_atomic *word, uint32_t value) {
    _InterlockedExchange((volatile long *)word, (long)value);
}

ARC_INLINE bool arc_atomic_replace(arc_atomic *word, uint32_t expected, uint32_t value) {
    return _InterlockedCompareExchange((volatile long *)word, (long)value, (long)expected) ==
           (long)expected;
}
#endif

#endif
