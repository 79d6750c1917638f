riposte_add_test(crazy_eights SOURCES play_test.cpp text_test.cpp LIBRARIES crazy_eights_game)

add_test(NAME crazy_eights_driver
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/driver_test.sh $<TARGET_FILE:crazy_eights>)

# Built only on request. It compiles the readers itself, so that they alone are instrumented.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_executable(crazy_eights_fuzz EXCLUDE_FROM_ALL
    fuzz.cpp ${PROJECT_SOURCE_DIR}/examples/crazy_eights/text/formats.cpp)
  target_include_directories(crazy_eights_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  find_package(fmt REQUIRED)
  target_link_libraries(crazy_eights_fuzz PRIVATE riposte::riposte fmt::fmt)
  set(fuzzing -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(crazy_eights_fuzz PRIVATE ${fuzzing})
  target_link_options(crazy_eights_fuzz PRIVATE ${fuzzing})
endif()
