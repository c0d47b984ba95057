arcshot_add_test_programs(hostile)
target_sources(hostile_calls PRIVATE api_tables.c call.c samples.c stage.c weapon_samples.c)
target_compile_definitions(hostile_calls PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(hostile_limits PRIVATE pattern_support)

add_test(NAME hostile_limits_page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-limits-page)
set_tests_properties(hostile_limits_page PROPERTIES LABELS packaging)
