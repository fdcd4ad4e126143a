find_package(nlohmann_json 3.11 REQUIRED)

set(BARB_UNICODE_GENERATOR "" CACHE FILEPATH "generate_unicode_tables, built for the host; for cross builds")
set(BARB_UNICODE_TABLES "" CACHE FILEPATH "Tables that generate_unicode_tables wrote elsewhere")
set(tables ${CMAKE_CURRENT_BINARY_DIR}/unicode_tables.inc)
if(BARB_UNICODE_TABLES)
  configure_file(${BARB_UNICODE_TABLES} ${tables} COPYONLY)
elseif(BARB_UNICODE_GENERATOR)
  add_custom_command(OUTPUT ${tables} COMMAND ${BARB_UNICODE_GENERATOR} ${tables}
                     DEPENDS ${BARB_UNICODE_GENERATOR} VERBATIM)
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Build shared/text/generator for the host, and name it in BARB_UNICODE_GENERATOR")
else()
  add_subdirectory(text/generator)
  add_custom_command(OUTPUT ${tables} COMMAND generate_unicode_tables ${tables}
                     DEPENDS generate_unicode_tables VERBATIM)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS bundle/*.cpp detect/*.cpp metrics/*.cpp text/*.cpp tokenizer/*.cpp)
list(FILTER sources EXCLUDE REGEX "/text/generator/[^/]*$")
add_library(barb_shared STATIC ${sources} ${tables})
target_include_directories(barb_shared PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(barb_shared SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(barb_shared PUBLIC nlohmann_json::nlohmann_json)
set_target_properties(barb_shared PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Or else position-independent code could inline no call from one function to another.
target_compile_options(barb_shared PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
