add_library(texq-objects OBJECT
    allocator.cpp api.cpp backends.cpp batch.cpp box_reducer.cpp camera.cpp chain.cpp clipping.cpp
    convert.cpp copy.cpp coverage.cpp displace.cpp draw.cpp facets.cpp footprints.cpp gather.cpp
    height_normals.cpp image.cpp interior.cpp matrix.cpp mesh.cpp nonfinite.cpp normals.cpp
    planes.cpp probes.cpp raster.cpp remap.cpp render.cpp sampler.cpp settings.cpp subdivision.cpp
    surface.cpp surface_sampler.cpp tangent_frames.cpp tangents.cpp texture.cpp thread_pool.cpp tiles.cpp
    warp.cpp wide_reducer.cpp wide_weights.cpp
    gpu/device_chain.cpp gpu/device_kernels.cpp gpu/device_sampling.cpp gpu/gpu.cpp
    ${TEXQ_KERNEL_SOURCES})
foreach(backend IN LISTS device_backends)
    target_sources(texq-objects PRIVATE gpu/${backend}_device.cpp)
endforeach()
add_dependencies(texq-objects texq-kernels)
# For scripts/check-abi, which reads the types.
set_source_files_properties(api.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-g>)

# For the programs here that reach past the C ABI.
add_library(texq-internals INTERFACE)
target_include_directories(texq-internals INTERFACE include . ${PROJECT_SOURCE_DIR}/generators)
target_include_directories(texq-internals SYSTEM INTERFACE ${TEXQ_KERNEL_DIR})
list(TRANSFORM TEXQ_BACKENDS PREPEND TEXQ_WITH_ OUTPUT_VARIABLE backend_switches)
target_compile_definitions(texq-internals INTERFACE ${backend_switches})
target_link_libraries(texq-objects PRIVATE texq-internals)
target_compile_definitions(texq-objects PRIVATE TEXQ_RELEASE="${PROJECT_VERSION}")

set_source_files_properties(${TEXQ_KERNEL_OBJECTS} PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)
if(EMSCRIPTEN)
    add_library(texq-static STATIC $<TARGET_OBJECTS:texq-objects> ${TEXQ_KERNEL_OBJECTS})
    return()
endif()

target_compile_options(texq-objects PRIVATE -fno-semantic-interposition)
foreach(kind SHARED STATIC)
    string(TOLOWER ${kind} name)
    add_library(texq-${name} ${kind} $<TARGET_OBJECTS:texq-objects> ${TEXQ_KERNEL_OBJECTS})
    set_target_properties(texq-${name} PROPERTIES OUTPUT_NAME texq LINKER_LANGUAGE CXX)
    target_include_directories(texq-${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    # The C++ runtime is named for programs that are linked as C.
    target_link_libraries(texq-${name} PRIVATE -pthread ${CMAKE_DL_LIBS} $<$<LINK_LANGUAGE:C>:stdc++> m)
endforeach()
add_library(texq::texq ALIAS texq-shared)
add_library(texq::static ALIAS texq-static)
set_target_properties(texq-shared PROPERTIES EXPORT_NAME texq)
set_target_properties(texq-static PROPERTIES EXPORT_NAME static EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)

set_target_properties(texq-shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_options(texq-shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
