# The bundled layouts are compiled in, so the program finds them wherever it is moved.
file(GLOB layouts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/layouts/*.lay)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layouts})
set(entries "")
foreach(layout IN LISTS layouts)
  cmake_path(GET layout STEM name)
  file(READ ${layout} text)
  string(APPEND entries "{\"${name}\", R\"(${text})\"},\n")
endforeach()
file(CONFIGURE OUTPUT bundled_layouts.inc CONTENT "@entries@" @ONLY)

add_library(gridworld_model STATIC board.cpp layout.cpp)
target_include_directories(gridworld_model
  PUBLIC ${PROJECT_SOURCE_DIR}/examples
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gridworld_model PUBLIC riposte::riposte PRIVATE example_common)

add_library(gridworld_agent STATIC agent.cpp)
target_link_libraries(gridworld_agent PUBLIC gridworld_model)

add_executable(gridworld commands.cpp main.cpp)
target_link_libraries(gridworld PRIVATE gridworld_agent example_common)

if(RIPOSTE_BUILD_EXAMPLES)
  install(TARGETS gridworld)
  install(FILES ${layouts} DESTINATION ${CMAKE_INSTALL_DATADIR}/riposte/layouts)
endif()
