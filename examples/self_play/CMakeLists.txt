find_package(onnxruntime 1.24 CONFIG QUIET)
if(NOT onnxruntime_FOUND)
  message(STATUS "ONNX Runtime 1.24 was not found, so self_play is left out")
  return()
endif()

add_executable(self_play main.cpp network.cpp)
target_link_libraries(self_play PRIVATE example_common onnxruntime::onnxruntime)
set_target_properties(self_play PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# Some packages keep the headers in the folder that they have in ONNX Runtime's sources.
get_target_property(headers onnxruntime::onnxruntime INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(self_play SYSTEM PRIVATE ${headers}/core/session)
# conda-forge's needs the newer C++ library that lies beside it.
target_link_directories(self_play PRIVATE $<TARGET_FILE_DIR:onnxruntime::onnxruntime>)
