# The library in its three forms: arcshot::arcshot (static), arcshot::shared, and the single file.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE library_headers CONFIGURE_DEPENDS src/*.h include/*.h)

function(arcshot_add_objects name)
  add_library(${name} OBJECT ${library_sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include
                                             ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(ARCSHOT_TESTS)
    target_include_directories(${name} SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/cmake/quick-include)
  endif()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${ARCSHOT_BATCHED} UNITY_BUILD_BATCH_SIZE 12)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_definitions(${name} PRIVATE $<$<CONFIG:Debug>:ARC_ASSERTIONS>)
  endif()
endfunction()

arcshot_add_objects(arcshot-objects)
add_library(arcshot STATIC $<TARGET_OBJECTS:arcshot-objects>)
add_library(arcshot::arcshot ALIAS arcshot)
target_include_directories(arcshot PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

if(ARCSHOT_SHARED)
  # Only Windows needs the sources compiled again, to mark the exports.
  if(WIN32)
    arcshot_add_objects(arcshot-dll-objects)
    target_compile_definitions(arcshot-dll-objects PRIVATE ARC_EXPORT)
    add_library(arcshot-shared SHARED $<TARGET_OBJECTS:arcshot-dll-objects>)
    target_compile_definitions(arcshot-shared INTERFACE ARC_SHARED)
    set_target_properties(arcshot-shared PROPERTIES ARCHIVE_OUTPUT_NAME arcshot-shared)
  else()
    add_library(arcshot-shared SHARED $<TARGET_OBJECTS:arcshot-objects>)
  endif()
  add_library(arcshot::shared ALIAS arcshot-shared)
  target_include_directories(arcshot-shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # No release breaks the ABI, so the soname never changes.
  set_target_properties(arcshot-shared PROPERTIES OUTPUT_NAME arcshot VERSION ${PROJECT_VERSION}
                                                  SOVERSION 1 EXPORT_NAME shared)
endif()

set(single_file_dir ${PROJECT_BINARY_DIR}/single)
add_custom_command(
  OUTPUT ${single_file_dir}/arcshot.h ${single_file_dir}/arcshot.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single_file_dir} -P ${CMAKE_CURRENT_LIST_DIR}/single_file.cmake
  DEPENDS ${library_sources} ${library_headers} ${CMAKE_CURRENT_LIST_DIR}/single_file.cmake
  COMMENT "Writing single/arcshot.h and single/arcshot.c")
if(PROJECT_IS_TOP_LEVEL)
  set(by_default ALL)
else()
  set(by_default "")
endif()
add_custom_target(arcshot-single-file ${by_default} DEPENDS ${single_file_dir}/arcshot.c)
