find_package(Boost CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(Threads REQUIRED)
# Some builds of ONNX Runtime put their headers below the folder that they export.
get_target_property(exported_folders onnxruntime::onnxruntime INTERFACE_INCLUDE_DIRECTORIES)
find_path(ONNXRUNTIME_HEADERS onnxruntime_cxx_api.h HINTS ${exported_folders} PATH_SUFFIXES core/session REQUIRED)

add_library(barb_detector STATIC detector/detector.cpp)
target_include_directories(barb_detector SYSTEM PRIVATE ${ONNXRUNTIME_HEADERS})
target_link_libraries(barb_detector PUBLIC barb_shared Threads::Threads PRIVATE barb_files onnxruntime::onnxruntime)

add_library(barb_cli STATIC
  cli/console.cpp cli/csv_writer.cpp cli/escapes.cpp cli/evaluate.cpp cli/evaluation_report.cpp
  cli/html_report.cpp cli/posts.cpp cli/scan.cpp cli/writer.cpp)
target_link_libraries(barb_cli PUBLIC barb_detector barb_tables)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.json)
file(READ api/openapi.json openapi)
file(CONFIGURE OUTPUT openapi.inc CONTENT "R\"json(@openapi@)json\"" @ONLY)

add_library(barb_api STATIC
  api/access.cpp api/batch.cpp api/demo_files.cpp api/detect.cpp api/documents.cpp api/message.cpp
  api/perspective.cpp api/perspective_request.cpp api/service.cpp api/telemetry.cpp)
target_include_directories(barb_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(barb_api PUBLIC barb_detector PRIVATE barb_files barb_tables Boost::url prometheus-cpp::core)

add_library(barb_http STATIC http/connection.cpp http/scheduler.cpp http/serve.cpp http/task.cpp)
target_link_libraries(barb_http PUBLIC barb_api PRIVATE Boost::headers)

# The time goes to the model, and these take twice as long to compile at higher levels.
target_compile_options(barb_api PRIVATE -O1)
target_compile_options(barb_http PRIVATE -O1)

add_executable(barb cli/main.cpp)
target_link_libraries(barb PRIVATE barb_cli barb_files barb_http CLI11::CLI11)
set_property(SOURCE cli/main.cpp api/service.cpp PROPERTY COMPILE_DEFINITIONS BARB_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise. Not -O0: the whole program would get this file's copies of library templates.
target_compile_options(barb PRIVATE -O1)

# A build folder is laid out as the packed archive is, so the program finds its model one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/barb)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/default ${PROJECT_BINARY_DIR}/share/barb/model SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/demo ${PROJECT_BINARY_DIR}/share/barb/demo SYMBOLIC)
