riposte_add_test(gridworld SOURCES layout_test.cpp play_test.cpp LIBRARIES gridworld_agent)
target_include_directories(gridworld_test PRIVATE ${PROJECT_SOURCE_DIR}/bench)

add_test(NAME gridworld_driver
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/driver_test.sh $<TARGET_FILE:gridworld>)

set(reference ${PROJECT_SOURCE_DIR}/../shared/reference)
if(EXISTS ${reference}/grid-decisions.tsv)
  add_test(NAME gridworld_reference
    COMMAND ${CMAKE_COMMAND} -DGRIDWORLD=$<TARGET_FILE:gridworld> -DREFERENCE=${reference}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/reference_decisions.cmake)
endif()

# Built only on request. It compiles the parser itself, so that the parser is instrumented.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(example ${PROJECT_SOURCE_DIR}/examples/gridworld)
  add_executable(gridworld_fuzz EXCLUDE_FROM_ALL fuzz.cpp ${example}/board.cpp ${example}/layout.cpp)
  target_include_directories(gridworld_fuzz PRIVATE
    $<TARGET_PROPERTY:gridworld_model,INCLUDE_DIRECTORIES>)
  find_package(fmt REQUIRED)
  target_link_libraries(gridworld_fuzz PRIVATE riposte::riposte fmt::fmt)
  set(fuzzing -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(gridworld_fuzz PRIVATE ${fuzzing})
  target_link_options(gridworld_fuzz PRIVATE ${fuzzing})
endif()
