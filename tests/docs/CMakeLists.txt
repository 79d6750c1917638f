# The C++ blocks of each page are joined into one program, which must compile and succeed.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  file(STRINGS ${page} blocks REGEX "^```cpp$")
  if(NOT blocks)
    continue()
  endif()
  cmake_path(GET page STEM name)
  add_custom_command(OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DPROGRAM=${name}.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
    DEPENDS ${page} extract.cmake)
  add_executable(docs_${name} ${name}.cpp)
  target_link_libraries(docs_${name} PRIVATE riposte::riposte)
  # These are about the interface, and the optimiser would triple their build time.
  target_compile_options(docs_${name} PRIVATE -O0)
  set_target_properties(docs_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME docs.${name} COMMAND docs_${name})
endforeach()

# The README shows the Nim example, which the build compiles.
add_test(NAME docs.readme COMMAND sh -c [["$0" -DPAGE="$1/README.md" -DPROGRAM=readme.cpp \
  -P "$1/tests/docs/extract.cmake" && diff readme.cpp "$1/examples/nim/nim.cpp"]]
  ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR})
