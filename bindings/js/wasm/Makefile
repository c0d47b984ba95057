# Builds the library as two wasm modules, with and without SIMD. scripts/build.ts runs this.
CLANG ?= clang-19
WASM_LD ?= wasm-ld-19
ROOT = ../../..
OUT ?= $(ROOT)/build/wasm

SOURCES := $(patsubst $(ROOT)/%,%,$(shell find $(ROOT)/src -name '*.c' | sort)) \
    bindings/js/wasm/heap.c bindings/js/src/generated/id_shims.c
FLAGS = --target=wasm32 -std=c17 -ffreestanding -ffp-contract=off -fvisibility=hidden -flto \
    -mbulk-memory -mnontrapping-fptoint -fno-vectorize -fno-slp-vectorize -DARC_SMALL_MODULE=1 \
    -Wall -Wextra -Wshadow -Wconversion $(if $(filter ON,$(WERROR)),-Werror) \
    -I$(ROOT)/include -I$(ROOT)/src -MMD -MP
SIMD = -msimd128 -Wno-unused-function # the scalar kernels go unused
LINK = --no-entry --export-dynamic --strip-all --compress-relocations --stack-first \
    -z stack-size=1048576 --max-memory=2147483648

# Users download this, so only what a frame spends its time in is compiled for speed. The rest is
# compiled for size, with its forced inlining turned off.
HOT = $(addprefix src/,world/step/integrate.c world/step/queue.c world/step/free_flight.c \
    collision/broad_phase/pairs.c collision/sweep_table.c flight/instances.c)
level = $(if $(filter $(HOT),$*.c),-O2,-Oz -Dalways_inline=unused)
$(if $(filter-out $(SOURCES),$(HOT)),$(error HOT names a file that is gone))

all: $(OUT)/arcshot-simd.wasm $(OUT)/arcshot-scalar.wasm

$(OUT)/simd/%.o: $(ROOT)/%.c Makefile
	@mkdir -p $(@D)
	@$(CLANG) $(FLAGS) $(level) $(SIMD) -c $< -o $@

$(OUT)/scalar/%.o: $(ROOT)/%.c Makefile
	@mkdir -p $(@D)
	@$(CLANG) $(FLAGS) $(level) -c $< -o $@

$(OUT)/arcshot-simd.wasm: $(SOURCES:%.c=$(OUT)/simd/%.o)
	@$(WASM_LD) $(LINK) $^ -o $@

$(OUT)/arcshot-scalar.wasm: $(SOURCES:%.c=$(OUT)/scalar/%.o)
	@$(WASM_LD) $(LINK) $^ -o $@

-include $(SOURCES:%.c=$(OUT)/simd/%.d) $(SOURCES:%.c=$(OUT)/scalar/%.d)
