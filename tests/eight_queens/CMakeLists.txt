riposte_add_test(eight_queens SOURCES eight_queens_test.cpp LIBRARIES example_common)

add_test(NAME eight_queens.program COMMAND eight_queens --trials 2)
set_tests_properties(eight_queens.program PROPERTIES
  PASS_REGULAR_EXPRESSION "genetic algorithm.*stuck; restart.*solved.*T\\(t\\) = .*WORSE.*solved")
