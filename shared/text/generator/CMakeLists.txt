find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

add_executable(generate_unicode_tables generate_unicode_tables.cpp)
target_compile_features(generate_unicode_tables PRIVATE cxx_std_20)
target_include_directories(generate_unicode_tables PRIVATE ../../..)
target_include_directories(generate_unicode_tables SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(generate_unicode_tables PRIVATE ${UTF8PROC_LIBRARY})

set(tables ${CMAKE_CURRENT_SOURCE_DIR}/../unicode_tables.inc)
add_custom_target(update_unicode_tables COMMAND generate_unicode_tables ${tables} VERBATIM)
add_test(NAME unicode_tables_are_current
         COMMAND sh -c [["$0" /dev/stdout | cmp - "$1"]] $<TARGET_FILE:generate_unicode_tables> ${tables})
