find_package(OpenSSL REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(barb_files STATIC ${sources})
target_link_libraries(barb_files PUBLIC barb_shared PRIVATE OpenSSL::Crypto)
