add_library(texq-objects OBJECT
    allocator.cpp api.cpp backends.cpp batch.cpp box_reducer.cpp chain.cpp convert.cpp copy.cpp
    coverage.cpp draw.cpp footprints.cpp gather.cpp image.cpp interior.cpp matrix.cpp nonfinite.cpp
    normals.cpp planes.cpp probes.cpp remap.cpp sampler.cpp settings.cpp texture.cpp thread_pool.cpp
    tiles.cpp warp.cpp wide_reducer.cpp wide_weights.cpp
    gpu/device_chain.cpp gpu/device_kernels.cpp gpu/device_sampling.cpp gpu/gpu.cpp
    ${TEXQ_KERNEL_SOURCES})
foreach(backend IN LISTS device_backends)
    target_sources(texq-objects PRIVATE gpu/${backend}_device.cpp)
endforeach()
add_dependencies(texq-objects texq-kernels)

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
find_package(Threads REQUIRED)
foreach(kind SHARED STATIC)
    string(TOLOWER ${kind} name)
    add_library(texq-${name} ${kind} $<TARGET_OBJECTS:texq-objects> ${TEXQ_KERNEL_OBJECTS})
    set_target_properties(texq-${name} PROPERTIES OUTPUT_NAME texq LINKER_LANGUAGE CXX)
    target_include_directories(texq-${name} PUBLIC include)
    target_link_libraries(texq-${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()

set_target_properties(texq-shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_options(texq-shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
