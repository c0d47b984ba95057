// The types and conventions that every other header shares.
//
// Units are the game's own, metres or pixels. Time is in seconds and angles are in radians. No axis
// is up and no hand is assumed.
//
// An option struct starts with its size. Fill it with its _init function, then change what you
// need; zero is an ordinary value, not "default":
//
//     arc_motion motion;
//     arc_motion_init(&motion, sizeof motion);
//     motion.drag = 0.1f;
//
// A struct with no size has no defaults: give every field, and leave `reserved` at zero.
//
// The library copies what it needs during a call and keeps no pointer to your structs.
#ifndef ARCSHOT_BASE_H
#define ARCSHOT_BASE_H

#include <stddef.h>
#include <stdint.h>

// Define ARC_SHARED to use the Windows DLL, or ARC_API to choose the linkage yourself.
#ifndef ARC_API
#if defined(_WIN32) && defined(ARC_EXPORT)
#define ARC_API __declspec(dllexport)
#elif defined(_WIN32) && defined(ARC_SHARED)
#define ARC_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ARC_API __attribute__((visibility("default")))
#else
#define ARC_API
#endif
#endif

#ifdef __cplusplus
#define ARC_BEGIN_DECLARATIONS extern "C" {
#define ARC_END_DECLARATIONS }
#else
#define ARC_BEGIN_DECLARATIONS
#define ARC_END_DECLARATIONS
#endif

ARC_BEGIN_DECLARATIONS

// The release that these headers belong to. The build and every package take it from here.
#define ARC_VERSION_MAJOR 1
#define ARC_VERSION_MINOR 1
#define ARC_VERSION_PATCH 0

// The largest magnitude of any number given to the library.
#define ARC_MAX_MAGNITUDE 1e9f

// A point or a direction. 2D scenes and worlds ignore z and return it as 0.
typedef struct arc_vec3 {
    float x, y, z;
} arc_vec3;

// A rotation; (0, 0, 0, 1) is none. One given to the library need not have length 1.
typedef struct arc_quat {
    float x, y, z, w;
} arc_quat;

// Names a projectile or a collider. 0 is none. Ids are below 2^53 and are never used twice.
typedef uint64_t arc_id;

// Where a scene or a world gets its memory. `allocate` returns memory aligned as malloc's is, or
// null to refuse. `release` is told the size that was asked for.
typedef struct arc_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context; // yours; passed to both
} arc_allocator;

// An instruction set for the vector kernels. All of them give the same bits.
typedef int32_t arc_isa;
enum arc_isa_value {
    ARC_ISA_BEST = 0,   // the fastest that this machine runs
    ARC_ISA_SCALAR = 1, // always there
    ARC_ISA_SSE = 2,    // SSE4.1
    ARC_ISA_AVX2 = 3,   // 256-bit vectors on x86-64
    ARC_ISA_AVX512 = 4, // AVX-512 F and BW
    ARC_ISA_NEON = 5,   // on ARM64
    ARC_ISA_WASM = 6,   // 128-bit SIMD, in a module built with it
    ARC_ISA_COUNT = 7   // how many values there are
};

// The instruction set that ARC_ISA_BEST stands for on this machine.
ARC_API arc_isa arc_isa_best(void);

// 1 if this build and this machine can run `isa`, else 0.
ARC_API int32_t arc_isa_supported(arc_isa isa);

// "best", "scalar", "sse", "avx2", "avx512", "neon", "wasm", or "unknown". Never null.
ARC_API const char *arc_isa_name(arc_isa isa);

// The library's version, as major * 10000 + minor * 100 + patch.
ARC_API uint32_t arc_version(void);

// Rises whenever a release changes any result's bits. Peers and replays must agree on it.
ARC_API uint32_t arc_simulation_version(void);

ARC_END_DECLARATIONS

#endif
