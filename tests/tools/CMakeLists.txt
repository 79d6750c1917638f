riposte_add_test(tools SOURCES check_game_test.cpp less_to_write_test.cpp tree_recorder_test.cpp)

find_program(DOT_PROGRAM dot)
if(DOT_PROGRAM)
  target_compile_definitions(tools_test PRIVATE DOT_PROGRAM="${DOT_PROGRAM}")
endif()
