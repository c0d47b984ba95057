# What earlier releases promised.
arcshot_add_test_programs(compatibility)
target_sources(compatibility_short_options PRIVATE option_uses.c)
target_sources(compatibility_stored_snapshots PRIVATE saved_battle.c saved_game.c)
target_compile_definitions(compatibility_stored_snapshots
                           PRIVATE SNAPSHOTS="${CMAKE_CURRENT_SOURCE_DIR}/snapshots")

if(ARCSHOT_RELEASE_TESTS)
  add_test(NAME compatibility_abi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-abi
                                          $<TARGET_FILE:arcshot-shared>)
  set_tests_properties(compatibility_abi PROPERTIES LABELS release)
endif()
