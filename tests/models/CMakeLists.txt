riposte_add_test(models SOURCES allocations.cpp deal_test.cpp models_test.cpp)
target_include_directories(models_test PRIVATE ${PROJECT_SOURCE_DIR}/bench)

riposte_add_test(strength_models SOURCES strength_models_test.cpp)
target_include_directories(strength_models_test PRIVATE
  ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/examples)
