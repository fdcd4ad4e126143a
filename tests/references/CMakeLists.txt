add_executable(tokenize EXCLUDE_FROM_ALL tokenize.cpp)
target_link_libraries(tokenize PRIVATE barb_files)
