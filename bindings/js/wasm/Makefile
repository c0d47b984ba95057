# Builds the package's wasm modules: the whole library and the lean one, each with and without SIMD,
# and the two small parts. scripts/build.ts runs this, and so does tests/targets/check-target, with
# the golden scenario as the GLUE.
CLANG ?= clang-19
WASM_LD ?= wasm-ld-19
WASM_OPT ?= wasm-opt
ROOT = ../../..
OUT ?= $(ROOT)/build/wasm
GLUE ?= heap.c ../src/generated/id_shims.c
EXPORTS ?= @$(LISTS)/$(1).rsp $(addprefix --export=heap_,allocate release allocator)
LISTS = ../src/generated

# Users download this, so only what a frame spends its time in has its inlining forced. Each part is
# one translation unit, so that it has the headers' functions once.
SOURCES := $(sort $(shell find $(ROOT)/src -name '*.c'))
hot = $(addprefix $(ROOT)/src/,world/step/integrate.c world/step/queue.c world/step/queue_pairs.c \
    world/step/free_flight.c world/step/flight_events.c collision/broad_phase/pairs.c \
    collision/sweep_table.c flight/instances.c)
cold = $(filter-out $(hot),$(SOURCES))
FEW_COPIES = -mllvm -inline-call-penalty=5 -mllvm -inline-memaccess-cost=5
NO_HOISTING = -mllvm -enable-pre=false -mllvm -enable-load-pre=false
SMALL = -Oz -DARC_QUICK_BUILD $(FEW_COPIES)

# With this ABI clang passes and returns a struct's fields as values, not through memory. No public
# function takes or returns a struct, so the exports are the same.
TARGET = --target=wasm32 -mbulk-memory -mnontrapping-fptoint -mmultivalue \
    -Xclang -target-abi -Xclang experimental-mv
FLAGS = $(TARGET) -std=c17 -ffreestanding -ffp-contract=off -fvisibility=hidden -flto \
    -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -DARC_SMALL_MODULE=1 \
    -Xclang -disable-lifetime-markers $(NO_HOISTING) \
    -Wall -Wextra -Wshadow -Wconversion $(if $(filter ON,$(WERROR)),-Werror) \
    -I$(ROOT)/include -I$(ROOT)/src $(EXTRA_FLAGS) -MMD -MP
LINK = --no-entry --strip-all --stack-first -z stack-size=524288 --max-memory=2147483648
WHOLE_PROGRAM = --lto-O2 $(FEW_COPIES) $(NO_HOISTING) -mllvm -enable-merge-functions \
    --save-temps --lto-CGO0
BACK_END = $(TARGET) -ffp-contract=off -O2 -Xclang -disable-llvm-passes \
    -mllvm -disable-lsr -mllvm -disable-machine-sink -mllvm -disable-machine-licm
# Each round of wasm-opt saves less than the one before.
SHRINK = -Oz -Oz -Oz --low-memory-unused --zero-filled-memory --enable-bulk-memory \
    --enable-nontrapping-float-to-int --enable-sign-ext --enable-multivalue

.DELETE_ON_ERROR:
vpath %.c $(dir $(GLUE))
GLUE_OBJECTS = $(notdir $(GLUE:.c=.o))

all: $(patsubst %,$(OUT)/arcshot-%.wasm,simd scalar lean-simd lean-scalar aim feel)

# Takes a name, and its own flags for clang.
define OBJECTS
$(OUT)/$(1)/hot.o $(OUT)/$(1)/cold.o: $(OUT)/$(1)/%.o: $(SOURCES) Makefile
	@mkdir -p $$(@D)
	@$(CLANG) $(FLAGS) $(2) $$(if $$(filter hot,$$*),-Os,$(SMALL)) $$(addprefix -include ,$$($$*)) \
	    -c -x c /dev/null -o $$@

$(addprefix $(OUT)/$(1)/,$(GLUE_OBJECTS)): $(OUT)/$(1)/%.o: %.c Makefile
	@mkdir -p $$(@D)
	@$(CLANG) $(FLAGS) $(2) $(SMALL) -c $$< -o $$@
endef

# Takes a module's name, its own flags for clang and for wasm-opt, the name of its list of exports,
# and that of its objects.
define MODULE
# This link is for the optimised IR that it saves. Its module lacks the guards, and is not used.
$(OUT)/$(1)/whole.ll: $(addprefix $(OUT)/$(5)/,hot.o cold.o $(GLUE_OBJECTS)) $(wildcard $(LISTS)/$(4).rsp)
	@mkdir -p $$(@D)
	@$(WASM_LD) $(LINK) $(call EXPORTS,$(4)) $(WHOLE_PROGRAM) $$(filter %.o,$$^) -o $$(@D)/lto
	@$(CLANG) $(BACK_END) $(2) -S -emit-llvm $$(@D)/lto.0.5.precodegen.bc -o $$@

$(OUT)/$(1)/shrunk.wasm: $(OUT)/$(1)/whole.ll guard_results.js check_results.js
	@node guard_results.js <$$< >$$(@D)/guarded.ll
	@$(CLANG) $(BACK_END) $(2) -c $$(@D)/guarded.ll -o $$(@D)/guarded.o
	@$(WASM_LD) $(LINK) $(call EXPORTS,$(4)) $$(@D)/guarded.o -o $$(@D)/linked.wasm
	@node check_results.js $$(@D)/linked.wasm
	@$(WASM_OPT) $(SHRINK) $(3) $$(@D)/linked.wasm -o $$@

$(OUT)/arcshot-$(1).wasm: $(OUT)/$(1)/shrunk.wasm $(wildcard pack/*.js)
	@node pack/main.js $$< $$@
endef

# Beside the SIMD kernels, the scalar ones go unused.
SIMD = -msimd128 -Wno-unused-function
$(eval $(call OBJECTS,simd,$(SIMD)))
$(eval $(call OBJECTS,scalar))
$(eval $(call OBJECTS,lean-simd,$(SIMD) -DARC_FULL_BUILD=0))
$(eval $(call OBJECTS,lean-scalar,-DARC_FULL_BUILD=0))

$(eval $(call MODULE,simd,$(SIMD),--enable-simd,whole,simd))
$(eval $(call MODULE,scalar,,,whole,scalar))
$(eval $(call MODULE,lean-simd,$(SIMD),--enable-simd,lean,lean-simd))
$(eval $(call MODULE,lean-scalar,,,lean,lean-scalar))
$(eval $(call MODULE,aim,,,aim,scalar))
$(eval $(call MODULE,feel,,,feel,scalar))

-include $(wildcard $(OUT)/*/*.d)
