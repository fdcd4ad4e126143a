find_package(CLI11 REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(Threads REQUIRED)
# Some builds of ONNX Runtime put their headers below the folder that they export.
get_target_property(exported_folders onnxruntime::onnxruntime INTERFACE_INCLUDE_DIRECTORIES)
find_path(ONNXRUNTIME_HEADERS onnxruntime_cxx_api.h HINTS ${exported_folders} PATH_SUFFIXES core/session REQUIRED)

add_library(barb_detector STATIC detector/detector.cpp detector/graph_check.cpp)
target_include_directories(barb_detector SYSTEM PRIVATE ${ONNXRUNTIME_HEADERS})
target_link_libraries(barb_detector PUBLIC barb_shared Threads::Threads PRIVATE barb_files onnxruntime::onnxruntime)

add_library(barb_cli STATIC
  cli/console.cpp cli/csv_writer.cpp cli/escapes.cpp cli/evaluate.cpp cli/evaluation_report.cpp
  cli/html_report.cpp cli/platform.cpp cli/posts.cpp cli/scan.cpp cli/writer.cpp)
target_link_libraries(barb_cli PUBLIC barb_detector barb_tables)

add_executable(barb cli/main.cpp)
target_link_libraries(barb PRIVATE barb_cli CLI11::CLI11)
target_compile_definitions(barb PRIVATE BARB_VERSION="${PROJECT_VERSION}")
# Flags are read once, and CLI11 is slow to optimise.
target_compile_options(barb PRIVATE -O0)

# A build folder is laid out as the packed archive is, so the program finds its model one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/barb)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/default ${PROJECT_BINARY_DIR}/share/barb/model SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/demo ${PROJECT_BINARY_DIR}/share/barb/demo SYMBOLIC)
