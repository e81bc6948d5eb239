# The page's own WebAssembly. scripts/playground puts the page together.

# A native build knows of these too, so that scripts/lint has their flags.
add_library(texq-playground-calls OBJECT EXCLUDE_FROM_ALL exports.cpp trace.cpp)
find_path(TEXQ_STB_HEADERS stb_image_write.h PATHS /usr/include/stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
target_include_directories(texq-playground-calls SYSTEM PRIVATE ${TEXQ_STB_HEADERS})
target_link_libraries(texq-playground-calls PUBLIC texq-corpus texq-internals)

if(EMSCRIPTEN)
    add_executable(texq-playground)
    target_link_libraries(texq-playground PRIVATE texq-playground-calls)
    target_link_options(texq-playground PRIVATE -sENVIRONMENT=worker)
    texq_wasm_module(texq-playground ${CMAKE_CURRENT_BINARY_DIR}
        trace_warp trace_view result_size corpus_name corpus_sha256 corpus_bytes png_bytes)
endif()
