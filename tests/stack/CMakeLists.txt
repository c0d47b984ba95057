# The limit is promised for optimised builds. Instrumented and unoptimised frames are larger.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  find_package(Threads REQUIRED)
  arcshot_add_test_programs(stack)
  target_link_libraries(stack_depth PRIVATE Threads::Threads)
  target_compile_definitions(stack_depth PRIVATE _POSIX_C_SOURCE=200809L)
endif()
