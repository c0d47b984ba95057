# Builds the library as two wasm modules, with and without SIMD. scripts/build.ts runs this.
CLANG ?= clang-19
WASM_LD ?= wasm-ld-19
ROOT = ../../..
OUT ?= $(ROOT)/build/wasm

SOURCES := $(shell find $(ROOT)/src -name '*.c' | sort)
HOT = $(addprefix $(ROOT)/src/,world/step/integrate.c world/step/queue.c world/step/free_flight.c \
    collision/broad_phase/pairs.c collision/sweep_table.c flight/instances.c)
$(if $(filter-out $(SOURCES),$(HOT)),$(error HOT names a file that is gone))

# Users download this, so only what a frame spends its time in is compiled for speed. The rest is
# compiled for size, with no forced inlining. Each part is one translation unit, so that the headers'
# functions are in it once.
hot = $(HOT)
hot_level = -O2
cold = $(filter-out $(HOT),$(SOURCES)) heap.c ../src/generated/id_shims.c
cold_level = -Oz -DARC_QUICK_BUILD -mllvm -inline-call-penalty=10

# The multi-value ABI passes vectors as numbers, not through memory, which saves a fifteenth. No
# public function takes or returns a struct, so the exports are the same.
FLAGS = --target=wasm32 -std=c17 -ffreestanding -ffp-contract=off -fvisibility=hidden -flto \
    -mbulk-memory -mnontrapping-fptoint -mmultivalue -Xclang -target-abi -Xclang experimental-mv \
    -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -DARC_SMALL_MODULE=1 \
    -Wall -Wextra -Wshadow -Wconversion $(if $(filter ON,$(WERROR)),-Werror) \
    -I$(ROOT)/include -I$(ROOT)/src -MMD -MP
SIMD = -msimd128 -Wno-unused-function # the scalar kernels go unused
LINK = --no-entry --export-dynamic --strip-all --compress-relocations --stack-first --lto-O1 \
    -mllvm -target-abi=experimental-mv -mllvm -disable-lsr -mllvm -enable-merge-functions \
    -z stack-size=1048576 --max-memory=2147483648
compile = mkdir -p $(@D) && $(CLANG) $(FLAGS) $($*_level) $(addprefix -include ,$($*)) \
    -c -x c /dev/null -o $@

all: $(OUT)/arcshot-simd.wasm $(OUT)/arcshot-scalar.wasm

$(OUT)/simd/%.o: $(SOURCES) Makefile
	@$(compile) $(SIMD)

$(OUT)/scalar/%.o: $(SOURCES) Makefile
	@$(compile)

$(OUT)/arcshot-simd.wasm: $(OUT)/simd/hot.o $(OUT)/simd/cold.o
	@$(WASM_LD) $(LINK) $^ -o $@

$(OUT)/arcshot-scalar.wasm: $(OUT)/scalar/hot.o $(OUT)/scalar/cold.o
	@$(WASM_LD) $(LINK) $^ -o $@

-include $(wildcard $(OUT)/*/hot.d $(OUT)/*/cold.d)
