find_package(EXPAT REQUIRED)
find_package(Iconv REQUIRED)
find_package(minizip REQUIRED)
find_package(Parquet REQUIRED)
find_package(ZLIB REQUIRED)

add_library(barb_tables STATIC
  delimited_source.cpp header.cpp json_rows.cpp json_shape.cpp line_reader.cpp parquet_source.cpp
  post_labels.cpp records.cpp table_reader.cpp text_input.cpp workbook.cpp xlsx_source.cpp xml_part.cpp)
target_link_libraries(barb_tables PUBLIC barb_shared
  PRIVATE EXPAT::EXPAT Iconv::Iconv MINIZIP::minizip Parquet::parquet_shared ZLIB::ZLIB)
