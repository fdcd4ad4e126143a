# Exported bundles are checked by running them, which takes the server's detector.
if(NOT BARB_SERVER)
  return()
endif()
barb_test(trainer_tests barb_training barb_detector)
target_sources(trainer_tests PRIVATE workshop.cpp)
target_compile_definitions(trainer_tests PRIVATE BARB_TRAIN_PROGRAM="$<TARGET_FILE:barb-train>")
add_dependencies(trainer_tests barb-train)
# A busy machine makes OpenMP's spinning threads crawl.
set_tests_properties(trainer_tests PROPERTIES ENVIRONMENT
  "OMP_NUM_THREADS=1;LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/server/leaks.supp")

# Read by tests/references/encoder_check.py.
add_executable(hidden_states EXCLUDE_FROM_ALL hidden_states.cpp)
target_link_libraries(hidden_states PRIVATE barb_learning)
