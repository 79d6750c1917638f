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

riposte_add_fuzzer(gridworld gridworld_model board.cpp layout.cpp)
