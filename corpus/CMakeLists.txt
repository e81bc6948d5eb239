add_library(texq-corpus STATIC
    block_jobs.cpp inputs.cpp jobs.cpp library_engine.cpp mesh_jobs.cpp sphere_jobs.cpp texel_bits.cpp verify.cpp
    volume_jobs.cpp)
target_include_directories(texq-corpus PUBLIC ${PROJECT_SOURCE_DIR}/runtime/include)
texq_join_folders(texq-corpus)

if(EMSCRIPTEN)
    add_executable(texq-verify node_main.cpp)
    target_link_libraries(texq-verify PRIVATE texq-corpus texq-static)
    target_link_options(texq-verify PRIVATE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/node_sha256.js)
else()
    texq_compile_as(busy texq-corpus)
endif()
