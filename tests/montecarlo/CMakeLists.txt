riposte_add_test(match SOURCES match_test.cpp LABELS threads)
