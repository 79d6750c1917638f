riposte_add_test(engine SOURCES exactness_test.cpp engine_test.cpp LABELS threads)
