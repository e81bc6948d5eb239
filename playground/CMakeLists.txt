# The page's own WebAssembly. scripts/playground puts the page together.
add_executable(texq-playground exports.cpp trace.cpp)
find_path(TEXQ_STB_HEADERS stb_image_write.h PATHS /usr/include/stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
target_include_directories(texq-playground SYSTEM PRIVATE ${TEXQ_STB_HEADERS})
target_link_libraries(texq-playground PRIVATE texq-corpus texq-internals)
target_link_options(texq-playground PRIVATE -sENVIRONMENT=worker)
texq_wasm_module(texq-playground ${CMAKE_CURRENT_BINARY_DIR}
    trace_warp trace_view result_size corpus_name corpus_sha256 corpus_bytes png_bytes)
