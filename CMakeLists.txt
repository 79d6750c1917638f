cmake_minimum_required(VERSION 3.22...3.30)
project(riposte VERSION 0.1.0 DESCRIPTION "Header-only adversarial search" LANGUAGES CXX)

option(RIPOSTE_BUILD_EXAMPLES "Build the example games" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)

add_library(riposte INTERFACE)
add_library(riposte::riposte ALIAS riposte)
target_include_directories(riposte INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(riposte INTERFACE cxx_std_20)
target_link_libraries(riposte INTERFACE Boost::headers Threads::Threads)

if(RIPOSTE_BUILD_EXAMPLES OR RIPOSTE_BUILD_TESTS OR RIPOSTE_BUILD_BENCHMARKS)
  include(cmake/Programs.cmake)
  if(RIPOSTE_BUILD_EXAMPLES)
    add_subdirectory(examples)
  else()
    # The tests and benchmarks play the example games: build what they need, and install none.
    add_subdirectory(examples EXCLUDE_FROM_ALL)
  endif()
endif()
if(RIPOSTE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # Some tests run the examples' programs.
  riposte_example_programs(programs)
  add_custom_target(tested_programs ALL)
  add_dependencies(tested_programs ${programs})
endif()
if(RIPOSTE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(RIPOSTE_INSTALL)
  include(cmake/Install.cmake)
endif()
