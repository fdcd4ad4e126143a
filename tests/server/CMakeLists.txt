barb_test(server_tests barb_cli barb_files barb_http)
target_sources(server_tests PRIVATE support/program.cpp support/server.cpp support/toy_bundle.cpp)
target_compile_definitions(server_tests PRIVATE BARB_PROGRAM="$<TARGET_FILE:barb>")
add_dependencies(server_tests barb)
set_tests_properties(server_tests PROPERTIES
  ENVIRONMENT "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp")
