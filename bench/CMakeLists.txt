set(ARCSHOT_BENCH_BASELINE "" CACHE FILEPATH
    "Another release's libarcshot.a, to link into arcshot-bench-baseline")
set(ARCSHOT_BENCH_HEADERS "" CACHE PATH
    "That release's include folder, since a library refuses option structs newer than its own")

# scripts/install-embree puts Embree in build/embree if the system has none.
find_package(embree 4 REQUIRED HINTS ${PROJECT_SOURCE_DIR}/build/embree)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_package(Threads REQUIRED)
enable_language(CXX)
add_subdirectory(bulletml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(bench-objects OBJECT ${sources})
target_include_directories(
  bench-objects PRIVATE . ${ARCSHOT_BENCH_HEADERS}
                        $<TARGET_PROPERTY:arcshot::arcshot,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(bench-objects SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_compile_definitions(bench-objects PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(bench-objects PUBLIC Threads::Threads bench-libbulletml embree
                                           ${CHIPMUNK_LIBRARY} m)

function(add_bench name library)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${library} bench-objects)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_bench(arcshot-bench arcshot::arcshot)
if(ARCSHOT_BENCH_BASELINE)
  add_bench(arcshot-bench-baseline ${ARCSHOT_BENCH_BASELINE})
endif()

# The hand-written peers are defined as plain C at -O2.
set_source_files_properties(workloads/danmaku.c survivors/with_grid.c hell/with_loop.c
                            PROPERTIES COMPILE_OPTIONS -O2)
