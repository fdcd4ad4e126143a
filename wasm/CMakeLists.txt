# A module with no generated JavaScript, so nothing is evaluated and any bundler can carry it. core.ts loads it.
add_executable(barb_wasm bindings.cpp)
target_link_libraries(barb_wasm PRIVATE barb_shared)
target_link_options(barb_wasm PRIVATE -O3 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=8MB -sSTACK_SIZE=1MB)
set_target_properties(barb_wasm PROPERTIES OUTPUT_NAME barb SUFFIX .wasm)
