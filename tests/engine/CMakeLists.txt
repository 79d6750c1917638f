riposte_add_test(engine SOURCES best_move_test.cpp choice_test.cpp cycles_test.cpp engine_test.cpp
  exactness_test.cpp selective_test.cpp LABELS threads)
riposte_add_test(engine_oracle SOURCES oracle_test.cpp LABELS threads)
# It builds a dozen engines, which the optimiser would take a minute over.
target_compile_options(engine_oracle_test PRIVATE -O0)
riposte_add_test(sliced SOURCES sliced_test.cpp LABELS threads)
target_compile_options(sliced_test PRIVATE -O0)
