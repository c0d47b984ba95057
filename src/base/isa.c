// Which instruction sets this machine runs.
#include "base/isa.h"
#include "base/lanes/x86_sets.h"

#define ISA_BIT(isa) (1u << (isa))

#if defined(ARC_X86)
typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

// The library's one mutable global. Threads that race to fill it write the same value.
static volatile int32_t detected_isas;

#if defined(__GNUC__) || defined(__clang__)
static cpuid_leaf read_cpuid(uint32_t number) {
    cpuid_leaf leaf;
    __asm__("cpuid"
            : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
            : "a"(number), "c"(0));
    return leaf;
}

static uint32_t read_saved_registers(void) {
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#define LOAD_DETECTED() __atomic_load_n(&detected_isas, __ATOMIC_RELAXED)
#define STORE_DETECTED(value) __atomic_store_n(&detected_isas, value, __ATOMIC_RELAXED)
#else
static cpuid_leaf read_cpuid(uint32_t number) {
    int words[4];
    __cpuidex(words, (int)number, 0);
    return (cpuid_leaf){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2],
                        (uint32_t)words[3]};
}

static uint32_t read_saved_registers(void) { return (uint32_t)_xgetbv(0); }

#define LOAD_DETECTED() __iso_volatile_load32(&detected_isas)
#define STORE_DETECTED(value) __iso_volatile_store32(&detected_isas, value)
#endif

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

// A wide set needs the processor to have it, and the system to save its registers.
static uint32_t detect_isas(void) {
    const uint32_t sse41 = 1u << 19;
    const uint32_t fma_popcnt_xsave_avx = 1u << 12 | 1u << 23 | 1u << 27 | 1u << 28;
    const uint32_t avx2 = 1u << 5;
    const uint32_t avx512_f_bw = 1u << 16 | 1u << 30;
    const uint32_t ymm_saved = 0x06;
    const uint32_t zmm_saved = 0xe6;

    const uint32_t basic = read_cpuid(1).ecx;
    uint32_t isas = ISA_BIT(ARC_ISA_SCALAR) | (has_all(basic, sse41) ? ISA_BIT(ARC_ISA_SSE) : 0);
    if (read_cpuid(0).eax >= 7 && has_all(basic, fma_popcnt_xsave_avx)) {
        const uint32_t extended = read_cpuid(7).ebx;
        const uint32_t saved = read_saved_registers();
        if (has_all(extended, avx2) && has_all(saved, ymm_saved)) {
            isas |= ARC_IF_AVX2(ISA_BIT(ARC_ISA_AVX2));
        }
        if (has_all(extended, avx2 | avx512_f_bw) && has_all(saved, zmm_saved)) {
            isas |= ARC_IF_AVX512(ISA_BIT(ARC_ISA_AVX512));
        }
    }
    return isas;
}

static uint32_t supported_isas(void) {
    if (LOAD_DETECTED() == 0) {
        STORE_DETECTED((int32_t)detect_isas());
    }
    return (uint32_t)LOAD_DETECTED();
}
#elif defined(ARC_ARM64)
static uint32_t supported_isas(void) { return ISA_BIT(ARC_ISA_SCALAR) | ISA_BIT(ARC_ISA_NEON); }
#elif defined(ARC_WASM_SIMD)
static uint32_t supported_isas(void) { return ISA_BIT(ARC_ISA_SCALAR) | ISA_BIT(ARC_ISA_WASM); }
#else
static uint32_t supported_isas(void) { return ISA_BIT(ARC_ISA_SCALAR); }
#endif

static bool is_an_isa(arc_isa isa) { return isa >= 0 && isa < ARC_ISA_COUNT; }

int32_t arc_isa_supported(arc_isa isa) {
    return isa == ARC_ISA_BEST || (is_an_isa(isa) && (supported_isas() & ISA_BIT(isa)));
}

arc_isa arc_isa_best(void) {
    arc_isa isa = ARC_ISA_COUNT - 1;
    while (!arc_isa_supported(isa)) {
        isa--;
    }
    return isa;
}

const char *arc_isa_name(arc_isa isa) {
    static const char *const names[ARC_ISA_COUNT] = {"best",   "scalar", "sse", "avx2",
                                                     "avx512", "neon",   "wasm"};
    return is_an_isa(isa) ? names[isa] : "unknown";
}

arc_status arc_isa_choose(arc_isa asked, arc_isa *chosen) {
    if (!arc_isa_supported(asked)) {
        return is_an_isa(asked) ? ARC_UNSUPPORTED_ISA : ARC_UNKNOWN_OPTION;
    }
    *chosen = asked == ARC_ISA_BEST ? arc_isa_best() : asked;
    return ARC_OK;
}
