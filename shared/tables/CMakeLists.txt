find_package(EXPAT REQUIRED)
find_package(Iconv REQUIRED)
find_package(minizip REQUIRED)
find_package(Parquet REQUIRED)
find_package(ZLIB REQUIRED)

add_library(barb_parquet MODULE parquet_module.cpp)
target_link_libraries(barb_parquet PRIVATE barb_shared Parquet::parquet_shared)
set_target_properties(barb_parquet PROPERTIES
  PREFIX "" OUTPUT_NAME barb-parquet LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_library(barb_tables STATIC
  delimited_source.cpp header.cpp json_rows.cpp json_shape.cpp label_cells.cpp labelled_table.cpp
  line_reader.cpp parquet_source.cpp post_labels.cpp records.cpp table_reader.cpp text_input.cpp workbook.cpp
  xlsx_source.cpp xml_part.cpp)
target_link_libraries(barb_tables PUBLIC barb_shared
  PRIVATE EXPAT::EXPAT Iconv::Iconv MINIZIP::minizip ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_link_options(barb_tables INTERFACE LINKER:-rpath,${PROJECT_BINARY_DIR}/lib)
add_dependencies(barb_tables barb_parquet)
