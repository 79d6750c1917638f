set(methods find_package add_subdirectory)
find_package(Git)
if(Git_FOUND)
  list(APPEND methods FetchContent)
endif()

foreach(method IN LISTS methods)
  add_test(NAME package.${method} COMMAND
    bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${method} ${PROJECT_SOURCE_DIR} ${CMAKE_COMMAND})
  set_tests_properties(package.${method} PROPERTIES LABELS package
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()

if(RIPOSTE_BUILD_EXAMPLES AND RIPOSTE_INSTALL AND TARGET gridworld)
  add_test(NAME package.installed_examples COMMAND
    bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_examples.sh ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
  set_tests_properties(package.installed_examples PROPERTIES LABELS package)
endif()
