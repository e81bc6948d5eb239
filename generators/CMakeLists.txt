# What the generators share. Each file of generators is a program of its own, which manifest.cmake
# declares, so that an edit remakes only that file's kernels.

# Generators only describe pipelines; the time goes in libHalide, which is already optimised.
texq_kind_of_code(generator $<${gnu_flags}:-O0> <Halide.h>)
target_link_libraries(texq-generator-headers PRIVATE texq-halide)

add_library(texq-generator-base STATIC EXCLUDE_FROM_ALL
    base/words.cpp
    math/addressing.cpp math/footprint.cpp math/points.cpp math/probes.cpp
    math/quad_filters.cpp math/texel.cpp
    math/vectors.cpp math/weighting.cpp
    schedule/gpu.cpp schedule/lowering.cpp schedule/portable.cpp schedule/schedule.cpp
    schedule/simd.cpp schedule/vectorwise.cpp
    sphere/projections.cpp)
target_link_libraries(texq-generator-base PUBLIC texq-halide)
texq_compile_as(generator texq-generator-base)
texq_join_folders(texq-generator-base)

# A cross build takes it from here.
configure_file(${TEXQ_HALIDE}/include/HalideRuntime.h HalideRuntime.h COPYONLY)
if(WIN32)
    # Windows looks for a program's libraries beside it.
    file(COPY ${TEXQ_HALIDE}/bin/Halide.dll DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
endif()
