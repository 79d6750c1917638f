riposte_add_test(search SOURCES textbook_test.cpp pitfalls_test.cpp)
riposte_add_test(determinized SOURCES determinized_test.cpp LABELS threads)
