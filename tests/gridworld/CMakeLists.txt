set(reference ${PROJECT_SOURCE_DIR}/../shared/reference)
if(EXISTS ${reference}/grid-decisions.tsv)
  add_test(NAME gridworld_reference
    COMMAND ${CMAKE_COMMAND} -DGRIDWORLD=$<TARGET_FILE:gridworld> -DREFERENCE=${reference}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/reference_decisions.cmake)
endif()
