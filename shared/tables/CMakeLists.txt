find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)

add_library(barb_tables STATIC
  delimited_source.cpp header.cpp json_rows.cpp json_shape.cpp line_reader.cpp records.cpp table_reader.cpp
  text_input.cpp)
target_link_libraries(barb_tables PUBLIC barb_shared PRIVATE Iconv::Iconv ZLIB::ZLIB)
