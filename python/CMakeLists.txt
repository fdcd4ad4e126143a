# A project of its own, which pip configures: it needs a C++20 compiler and nothing that PyPI lacks.
cmake_minimum_required(VERSION 3.26)
project(barb_python LANGUAGES CXX)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# PyPI's nlohmann-json is headers alone, so we answer shared/'s find_package for it.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import nlohmann_json; print(nlohmann_json.__path__[0], end='')"
                OUTPUT_VARIABLE json_package COMMAND_ERROR_IS_FATAL ANY)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE "${json_package}/include")
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/nlohmann_json-config.cmake)
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/nlohmann_json-config-version.cmake
     "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

add_subdirectory(${root}/shared shared)
target_include_directories(barb_shared PUBLIC ${root})

# With nanobind's backend in a package of its own, one wheel serves every Python from 3.11 on.
nanobind_add_module(_core BACKEND_MODULE nanobind_backend NB_SUPPRESS_WARNINGS bindings.cpp)
target_link_libraries(_core PRIVATE barb_shared)

install(TARGETS _core LIBRARY DESTINATION barb)
install(DIRECTORY ${root}/models/default/ DESTINATION barb/model)
