riposte_add_test(crazy_eights SOURCES play_test.cpp text_test.cpp LIBRARIES crazy_eights_game)

add_test(NAME crazy_eights_driver
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/driver_test.sh $<TARGET_FILE:crazy_eights>)

riposte_add_fuzzer(crazy_eights crazy_eights_game text/formats.cpp)
