find_package(Torch REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(ONNX REQUIRED)
find_package(CURL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)

# The models and the training loop need only LibTorch and shared/, so they also build against a PyTorch wheel.
file(GLOB learning_sources CONFIGURE_DEPENDS model/*.cpp learn/*.cpp)
add_library(barb_learning STATIC ${learning_sources} progress.cpp)
target_link_libraries(barb_learning PUBLIC barb_shared barb_files torch)

file(GLOB resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} recipes/*.toml data/*.tsv data/*.txt data/*.jsonl
  data/written/*.txt data/drills/*.txt data/slogans/*.txt data/hard/*.txt)
foreach(resource IN LISTS resources)
  file(READ ${resource} contents)
  string(APPEND embedded "\n{\"${resource}\", R\"resource(${contents})resource\"},")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources})
configure_file(resources.cpp.in resources.cpp @ONLY)

file(GLOB_RECURSE data_sources CONFIGURE_DEPENDS data/*.cpp)
add_library(barb_training STATIC ${data_sources} ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp choose.cpp figures.cpp
                                 recipe.cpp run_folder.cpp shape.cpp stages.cpp teachers.cpp train.cpp tune.cpp export/export.cpp
                                 export/onnx_writer.cpp)
target_link_libraries(barb_training PUBLIC barb_learning barb_tables
                      PRIVATE ONNX::onnx_proto CURL::libcurl tomlplusplus::tomlplusplus)

add_executable(barb-train main.cpp)
target_compile_definitions(barb-train PRIVATE BARB_VERSION="${PROJECT_VERSION}")
target_link_libraries(barb-train PRIVATE barb_training CLI11::CLI11)

# The time goes in LibTorch's kernels; optimising the code around them only slows the build.
foreach(target barb_learning barb_training barb-train)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
