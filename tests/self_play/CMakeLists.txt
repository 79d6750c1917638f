if(TARGET self_play)
  add_test(NAME self_play
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/driver_test.sh $<TARGET_FILE:self_play>)
endif()
