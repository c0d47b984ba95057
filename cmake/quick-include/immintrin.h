// Stands in for gcc's and clang's <immintrin.h> in builds with the tests, and so in the linter. It
// includes only the instruction sets that the lanes use, since reading the rest took longer than
// compiling most files. The single file's tests use the real one.
#ifndef ARC_QUICK_IMMINTRIN_H
#define ARC_QUICK_IMMINTRIN_H

// Each compiler's own guard, without which the headers below refuse to be included.
#define __IMMINTRIN_H
#define _IMMINTRIN_H_INCLUDED

// clang-format off: each needs those before it
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#include <avx512fintrin.h>
typedef unsigned int __mmask32; // gcc has it in a long header that nothing else needs
#include <avx512bwintrin.h>
// clang-format on

#endif
