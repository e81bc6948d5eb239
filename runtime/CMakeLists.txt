# For the programs here that reach past the C ABI, too.
add_library(texq-internals INTERFACE)
target_include_directories(texq-internals INTERFACE include)
target_include_directories(texq-internals SYSTEM INTERFACE ${TEXQ_KERNEL_DIR})

add_library(texq-objects OBJECT
    api.cpp ${cpu_kernel_tables}
    core/allocator.cpp core/backends.cpp core/context.cpp core/copy.cpp core/permutes.cpp
    core/system.cpp core/thread_pool.cpp
    cache/pages.cpp cache/tile_cache.cpp
    image/convert.cpp image/general_route.cpp image/image.cpp image/levels.cpp image/nonfinite.cpp
    image/composite.cpp image/number_codec.cpp image/window.cpp
    block/bc6h_search.cpp block/bc7_search.cpp block/blocks.cpp block/s3tc_search.cpp block/search.cpp
    mip/alpha_coverage.cpp mip/box_reducer.cpp mip/chain.cpp mip/mip_settings.cpp mip/normals.cpp
    mip/wide_reducer.cpp mip/wide_weights.cpp
    tiled/built_mips.cpp tiled/paging.cpp tiled/sources.cpp tiled/tiling.cpp
    resize/axis_taps.cpp resize/passes.cpp resize/resize.cpp resize/scaling.cpp
    bake/bleed.cpp bake/channels.cpp
    texture/arrangement.cpp texture/ribbons.cpp texture/apexes.cpp texture/texture.cpp
    sample/blender.cpp sample/footprints.cpp sample/gather.cpp sample/locate.cpp
    sample/reach.cpp sample/sampler.cpp sample/settings.cpp
    filter/bicubic.cpp filter/depth_filter.cpp filter/ellipses.cpp filter/number_window.cpp filter/span_filter.cpp
    filter/stack_filter.cpp filter/wide_filter.cpp
    sphere/cube_layouts.cpp sphere/directions.cpp
    batch/batch.cpp batch/bound_sampler.cpp
    warp/draw.cpp warp/matrix.cpp warp/plan.cpp warp/projection_bounds.cpp warp/remap.cpp warp/st_map.cpp
    warp/reprojection.cpp warp/tiles.cpp warp/warp.cpp
    lighting/lighting.cpp lighting/light_tree.cpp lighting/sky.cpp
    geometry/camera.cpp geometry/clipping.cpp geometry/facets.cpp geometry/mesh.cpp
    geometry/subdivision.cpp geometry/tangent_frames.cpp geometry/tangents.cpp
    mesh/displace.cpp mesh/height_normals.cpp mesh/raster.cpp mesh/render.cpp mesh/surface.cpp
    mesh/surface_sampler.cpp
    volume/interpolator.cpp volume/labels.cpp volume/probes.cpp volume/resample.cpp
    volume/resampling.cpp volume/splines.cpp volume/tile_positions.cpp volume/volume.cpp
    lut/cube_file.cpp lut/lut.cpp)
add_library(texq-no-gpus OBJECT no_gpus.cpp)
set(gpu_part texq-no-gpus)
if(device_backends)
    if(opencl IN_LIST device_backends)
        find_path(TEXQ_OPENCL_HEADERS CL/cl.h REQUIRED)
        target_include_directories(texq-internals SYSTEM INTERFACE ${TEXQ_OPENCL_HEADERS})
    endif()
    list(TRANSFORM device_backends REPLACE ".+" "gpu/\\0_device.cpp" OUTPUT_VARIABLE drivers)
    add_library(texq-gpus OBJECT ${drivers} ${gpu_kernel_tables}
        gpu/device_chain.cpp gpu/device_kernels.cpp gpu/device_resize.cpp gpu/device_sampling.cpp gpu/gpu.cpp gpu/gpu_backends.cpp)
    set(gpu_part texq-gpus)
endif()

texq_kind_of_code(runtime $<${on_linux}:-fno-semantic-interposition>)
set(parts texq-objects texq-no-gpus ${gpu_part})
list(REMOVE_DUPLICATES parts)
foreach(part IN LISTS parts)
    target_link_libraries(${part} PRIVATE texq-internals)
    add_dependencies(${part} texq-kernels)
    texq_compile_as(runtime ${part})
    texq_join_folders(${part})
endforeach()

# Only these two files know which back ends there are, so a change to the list recompiles little.
list(TRANSFORM host_backends PREPEND TEXQ_WITH_ OUTPUT_VARIABLE cpu_switches)
list(TRANSFORM device_backends PREPEND TEXQ_WITH_ OUTPUT_VARIABLE gpu_switches)
set_source_files_properties(core/backends.cpp PROPERTIES COMPILE_DEFINITIONS "${cpu_switches}")
set_source_files_properties(gpu/gpu_backends.cpp PROPERTIES COMPILE_DEFINITIONS "${gpu_switches}")
# Its types are for scripts/check-abi.
set_source_files_properties(api.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS $<${on_linux}:-g> COMPILE_DEFINITIONS TEXQ_RELEASE="${PROJECT_VERSION}")
set_source_files_properties(${cpu_kernel_objects} ${gpu_kernel_objects}
    PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)

# texq_library(TARGET SHARED|STATIC GPU_PART [GPU_KERNEL...])
function(texq_library target kind gpus)
    add_library(${target} ${kind}
        $<TARGET_OBJECTS:texq-objects> ${cpu_kernel_objects} $<TARGET_OBJECTS:${gpus}> ${ARGN})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    if(kind STREQUAL SHARED)
        texq_export(${target} ${library_functions})
    endif()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    # The C++ runtime is named for programs that are linked as C.
    if(APPLE)
        target_link_libraries(${target} PRIVATE $<$<LINK_LANGUAGE:C>:c++>)
    elseif(UNIX AND NOT EMSCRIPTEN)
        target_link_libraries(${target} PRIVATE -pthread ${CMAKE_DL_LIBS} $<$<LINK_LANGUAGE:C>:stdc++> m)
    endif()
endfunction()

texq_library(texq-static STATIC ${gpu_part} ${gpu_kernel_objects})
if(EMSCRIPTEN)
    return()
endif()

# For the video effects, which never ask for a GPU.
texq_library(texq-cpu-only STATIC texq-no-gpus)
# For a release's wheel, which the GPU kernels would make many times as large.
texq_library(texq-for-wheel SHARED texq-no-gpus)
# With the name of the usual one, so that libtexq-files takes it for that once it is loaded.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set_target_properties(texq-for-wheel PROPERTIES NO_SONAME ON)
    target_link_options(texq-for-wheel PRIVATE LINKER:-soname,libtexq.so.1)
endif()
set_target_properties(texq-cpu-only texq-for-wheel texq-no-gpus PROPERTIES EXCLUDE_FROM_ALL ON)

texq_library(texq-shared SHARED ${gpu_part} ${gpu_kernel_objects})
add_library(texq::texq ALIAS texq-shared)
add_library(texq::static ALIAS texq-static)
set_target_properties(texq-shared PROPERTIES
    OUTPUT_NAME texq EXPORT_NAME texq VERSION ${PROJECT_VERSION} SOVERSION 1)
set_target_properties(texq-static PROPERTIES
    OUTPUT_NAME texq EXPORT_NAME static EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
if(WIN32)
    # The names that Microsoft's tools expect, which MinGW's also find.
    set_target_properties(texq-shared PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
    set_target_properties(texq-static PROPERTIES OUTPUT_NAME texq-static)
endif()
