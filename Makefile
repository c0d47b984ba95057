# A front door to the CMake build. docs/building.md describes each target.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
WERROR ?= OFF
FUZZ_SECONDS ?= 5
SANITIZE = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

CONFIGURE = cmake -S . --log-level=WARNING -DARCSHOT_WERROR=$(WERROR)
BUILD = cmake --build build --parallel $(JOBS)
ENGINE_CXX = $(CXX) -std=c++17 -O2 -Wall -Wextra -Werror

# Takes a folder under build/, and flags.
CONFIGURE_INSTRUMENTED = $(CONFIGURE) -B build/$(1) -DCMAKE_C_COMPILER=clang-19 \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -gline-tables-only -DARC_QUICK_BUILD -DARC_ASSERTIONS $(2)" \
    -DARCSHOT_TESTS=ON -DARCSHOT_SHARED=OFF -DARCSHOT_BATCHED=ON

export JOBS
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo test lint test-sanitizers test-targets test-engines test-all fuzz build-bench bench clean
.PHONY: test-full coverage docs
.PHONY: npm-packages js lint-js test-js test-listings bench-js reference dist dist-js play dist-playground
.PHONY: test-godot dist-godot
.PHONY: test-release refresh-abi dist-single-file
.PHONY: test-csharp test-unity dist-csharp dist-unity

all:
	$(CONFIGURE) -B build
	$(BUILD)

demo:
	@scripts/install-tools build
	$(CONFIGURE) -B build
	$(BUILD) --target arcshot-cli arcshot-demo
	build/arcshot-demo build/demo.svg build/hit.svg

test:
	@scripts/install-tools build test
	$(CONFIGURE) -B build -DARCSHOT_TESTS=ON
	$(BUILD)
	@scripts/run-tests build --label-exclude targets

test-full:
	@scripts/install-tools build test
	$(CONFIGURE) -B build -DARCSHOT_TESTS=ON
	$(BUILD)
	@ARC_TEST_FULL=1 scripts/run-tests build --label-exclude 'targets|packaging' --timeout 86400 \
	    $(if $(TESTS),--tests-regex '$(TESTS)')

lint:
	@scripts/install-tools build test bench engines lint
	@scripts/install-embree
	$(CONFIGURE) -B build/lint -DCMAKE_C_COMPILER=clang-19 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
	    -DARCSHOT_TESTS=ON -DARCSHOT_BENCH=ON -DARCSHOT_FUZZ=ON
	@scripts/lint build/lint
	@scripts/actionlint

test-sanitizers:
	@scripts/install-tools build test sanitizers
	$(call CONFIGURE_INSTRUMENTED,sanitizers,$(SANITIZE)) -DARCSHOT_FUZZ=OFF
	cmake --build build/sanitizers --parallel $(JOBS)
	$(call CONFIGURE_INSTRUMENTED,threads,-fsanitize=thread)
	cmake --build build/threads --parallel $(JOBS) --target state_tasks example_threads
	ctest --test-dir build/threads --output-on-failure --no-tests=error \
	    --tests-regex '^(state_tasks|example_threads)$$'
	@scripts/run-tests build/sanitizers --label-exclude 'packaging|same-bits'

test-targets:
	@scripts/install-tools build test targets
	$(CONFIGURE) -B build -DARCSHOT_TESTS=ON -DARCSHOT_TARGET_TESTS=ON
	$(BUILD) --target arcshot-scenario arcshot-single-file
	@scripts/run-tests build --label-regex targets

test-release: npm-packages dist-single-file
	@scripts/install-tools build test release
	$(CONFIGURE) -B build/release-tests -DCMAKE_BUILD_TYPE=Debug -DARCSHOT_TESTS=ON \
	    -DARCSHOT_RELEASE_TESTS=ON -DARCSHOT_BATCHED=ON -DCMAKE_C_FLAGS=-DARC_QUICK_BUILD
	cmake --build build/release-tests --parallel $(JOBS) --target arcshot-shared
	@scripts/run-tests build/release-tests --label-regex release

refresh-abi: npm-packages
	@scripts/install-tools build release
	scripts/abi refresh

test-engines: js
	@scripts/install-tools build test engines browser
	$(CONFIGURE) -B build -DARCSHOT_TESTS=ON
	$(BUILD) --target arcshot-cli test_support
	$(ENGINE_CXX) tests/engines/box2d_flight.cpp -lbox2d -o build/box2d-flight
	$(ENGINE_CXX) -Iinclude -Itests tests/engines/box2d_casts.cpp build/tests/libtest_support.a \
	    build/libarcshot.a -lcmocka -lbox2d -o build/box2d-casts
	npm install --no-save --workspace tests/engines
	ARCSHOT=build/arcshot BOX2D_FLIGHT=build/box2d-flight BOX2D_CASTS=build/box2d-casts \
	    scripts/run-js-tests tests/engines/*.test.js

reference:
	@scripts/install-tools build
	$(CONFIGURE) -B build
	$(BUILD) --target arcshot-reference
	@mkdir -p build/reference
	build/arcshot-reference build/reference

npm-packages:
	@scripts/install-tools js
	npm install --no-save --engine-strict

js: npm-packages
	npm run --silent build --workspace arcshot

docs: npm-packages
	npm run --silent generate -- reference docs/reference
	npm run --silent generate -- hostile tests/hostile

lint-js: js
	npm run --silent generate -- reference docs/reference --check
	npm run --silent generate -- hostile tests/hostile --check
	npm run --silent lint
	npm run --silent check

test-js: js reference
	@scripts/install-tools browser
	@scripts/run-js-tests bindings/generate/test/*.test.js bindings/js/test/*.test.js \
	    playground/test/*.test.js

# It uses what test-godot and test-csharp have built.
test-listings: js reference
	@scripts/install-tools browser
	@scripts/run-js-tests playground/test/listings/listings.test.js

bench-js: js
	npm run --silent bench --workspace arcshot

dist: dist-single-file dist-js

dist-single-file:
	@scripts/install-tools build
	cmake -DOUTPUT=dist/single-file/arcshot -P cmake/single_file.cmake

dist: dist-playground

play: js
	npm run --silent dev --workspace playground

dist-playground: js
	npm run --silent build --workspace playground -- --logLevel warn

dist-js: js
	@mkdir -p dist
	npm pack --silent --workspace arcshot --pack-destination dist

test-godot: reference
	@bindings/godot/scripts/test

GODOT_ZIP = dist/arcshot-godot-$$(cmake -P cmake/version.cmake).zip

dist: dist-godot

dist-godot:
	bindings/godot/scripts/build --zip $(GODOT_ZIP) $$(scripts/cross-compile --list) \
	    web-wasm32 web-wasm32-threads
	@bindings/godot/scripts/test $(GODOT_ZIP)

test-csharp: reference dist-csharp dist-unity
	@bindings/csharp/scripts/test

test-unity:
	@bindings/csharp/scripts/test-unity

dist: dist-csharp dist-unity

dist-csharp: npm-packages
	@bindings/csharp/scripts/pack-nuget

dist-unity: npm-packages
	@bindings/csharp/scripts/pack-unity

test-all: test lint test-sanitizers test-targets test-release test-engines lint-js test-js test-godot test-csharp \
    test-listings

fuzz:
	@scripts/install-tools build test sanitizers
	$(call CONFIGURE_INSTRUMENTED,fuzz,$(SANITIZE)) -DARCSHOT_FUZZ=ON
	cmake --build build/fuzz --parallel $(JOBS) --target arcshot-fuzzers
	@scripts/run-fuzzers build/fuzz $(FUZZ_SECONDS) $(FUZZERS)

coverage:
	@scripts/install-tools build test sanitizers coverage
	$(call CONFIGURE_INSTRUMENTED,coverage,-fprofile-instr-generate -fcoverage-mapping)
	cmake --build build/coverage --parallel $(JOBS)
	@scripts/measure-coverage build/coverage

build-bench:
	@scripts/install-tools build bench
	@scripts/install-embree
	$(CONFIGURE) -B build -DARCSHOT_BENCH=ON
	$(BUILD) --target arcshot-bench

bench: build-bench
	build/arcshot-bench

clean:
	rm -rf build
