riposte_add_test(match SOURCES match_test.cpp LABELS threads)
riposte_add_test(mcts SOURCES mcts_test.cpp LABELS threads)
target_include_directories(mcts_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)
riposte_add_test(sampling SOURCES sampling_test.cpp LABELS threads)
