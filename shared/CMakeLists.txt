find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS bundle/*.cpp detect/*.cpp metrics/*.cpp text/*.cpp tokenizer/*.cpp)
list(FILTER sources EXCLUDE REGEX "/text/generator/[^/]*$")
add_library(barb_shared STATIC ${sources})
target_include_directories(barb_shared PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(barb_shared PUBLIC nlohmann_json::nlohmann_json)
set_target_properties(barb_shared PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Or else position-independent code could inline no call from one function to another.
target_compile_options(barb_shared PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
