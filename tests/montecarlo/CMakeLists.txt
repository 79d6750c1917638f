riposte_add_test(match SOURCES flat_test.cpp match_test.cpp LABELS threads)
riposte_add_test(montecarlo SOURCES mcts_test.cpp pitfalls_test.cpp reuse_test.cpp
  sampling_test.cpp scores_test.cpp stack_test.cpp weak_play_test.cpp hidden_test.cpp
  network_test.cpp LABELS threads)
target_include_directories(montecarlo_test PRIVATE ${PROJECT_SOURCE_DIR}/bench)
riposte_add_test(montecarlo_oracle SOURCES oracle_test.cpp LABELS threads)

add_test(NAME parallel_match
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/parallel_match.sh $<TARGET_FILE:crazy_eights>)
set_tests_properties(parallel_match PROPERTIES SKIP_RETURN_CODE 77)
