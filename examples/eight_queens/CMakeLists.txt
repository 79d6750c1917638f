add_executable(eight_queens main.cpp)
target_link_libraries(eight_queens PRIVATE example_common)
