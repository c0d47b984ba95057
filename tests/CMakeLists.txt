# Each tests/<folder>/test_<topic>.c is one cmocka program, named <folder>_<topic>. A folder with a
# CMakeLists.txt of its own adds its tests itself.

# The trial of the lanes is shared by base/ and targets/.
add_library(lanes_trial STATIC base/lanes_trial.c)
target_include_directories(lanes_trial PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lanes_trial PUBLIC arcshot::arcshot)

if(WIN32)
  message(WARNING "On Windows the tests are the examples and the golden scenario. The rest need POSIX and bash.")
  add_subdirectory(targets)
  return()
endif()

find_package(cmocka CONFIG REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC arcshot::arcshot cmocka m)

# gcc 12's vectoriser drops the rounding from a pair of doubles that go to float and back, which
# makes the tests' own references wrong. The library turns it off by pragma.
target_compile_options(test_support PUBLIC $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

function(arcshot_add_test_programs folder)
  file(GLOB programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/test_*.c)
  foreach(program IN LISTS programs)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "${folder}_\\1" name ${program})
    add_executable(${name} ${program})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  else()
    arcshot_add_test_programs(${folder})
  endif()
endforeach()

# At full size these take longest, so they start first.
set_tests_properties(world_escape_geometry flight_aim_air_properties world_escape PROPERTIES COST 1000)
