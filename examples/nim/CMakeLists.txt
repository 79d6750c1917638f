add_executable(nim nim.cpp)
target_link_libraries(nim PRIVATE riposte::riposte)
