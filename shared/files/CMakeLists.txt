find_package(OpenSSL REQUIRED)

add_library(barb_files STATIC files.cpp)
target_link_libraries(barb_files PUBLIC barb_shared PRIVATE OpenSSL::Crypto)
