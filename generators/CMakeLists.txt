add_executable(texq-generator
    addressing.cpp footprint.cpp lowering.cpp points.cpp quad_filters.cpp texel.cpp vectors.cpp
    weighting.cpp words.cpp
    byte_probe_generators.cpp footprint_generators.cpp light_probe_generators.cpp locate_generators.cpp
    override_generators.cpp plane_generators.cpp point_generators.cpp probe_generators.cpp
    raster_generators.cpp reduce_generators.cpp retouch_generators.cpp surface_generators.cpp
    word_generators.cpp
    device_level_generators.cpp device_sample_generators.cpp device_word_generators.cpp
    schedule.cpp schedule_gpu.cpp schedule_portable.cpp schedule_simd.cpp)
target_link_libraries(texq-generator PRIVATE texq-halide)
# Generators only describe pipelines; the time goes in libHalide, which is already optimised.
target_compile_options(texq-generator PRIVATE -O0)
target_precompile_headers(texq-generator PRIVATE <Halide.h>)

add_executable(texq-srgb-tables srgb_tables_main.cpp)

set_target_properties(texq-generator texq-srgb-tables PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
