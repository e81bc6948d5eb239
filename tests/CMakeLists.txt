find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(ZLIB REQUIRED)
find_program(TEXQ_PYTHON python3 DOC "A Python with scripts/test-requirements.txt installed")

# The benchmark runs it on whole scenes.
add_library(texq-reference STATIC
    reference/filters.cpp reference/footprints.cpp reference/mappings.cpp reference/mips.cpp
    reference/numbers.cpp reference/relief.cpp reference/resizes.cpp reference/sharp.cpp
    reference/surfaces.cpp reference/triangles.cpp reference/wide_filters.cpp
    reference/lighting.cpp reference/projections.cpp reference/stacks.cpp
    block_reference/baking.cpp block_reference/bc6h_coder.cpp block_reference/bc7_coder.cpp
    block_reference/bptc_decoders.cpp block_reference/coders.cpp block_reference/decoders.cpp
    block_reference/etc_decoders.cpp block_reference/lines.cpp
    volume_reference/colour_tables.cpp volume_reference/resampling.cpp volume_reference/textures.cpp)
target_link_libraries(texq-reference PUBLIC texq-corpus)
texq_compile_as(busy texq-reference)
texq_join_folders(texq-reference)

# Checks compile slowly when optimised, and run quickly anyway.
texq_kind_of_code(test $<$<CONFIG:Release,Sanitize>:-Og> <filesystem> <fstream> <random> <boost/test/unit_test.hpp>)
target_link_libraries(texq-test-headers PRIVATE Boost::unit_test_framework)

add_library(texq-test-support OBJECT support/calls.cpp support/guarded.cpp support/main.cpp)
target_link_libraries(texq-test-support PUBLIC texq-reference texq-shared Boost::unit_test_framework)
texq_compile_as(test texq-test-support)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# texq_test_program(PROGRAM FOLDER/SUITE...)
function(texq_test_program program)
    list(TRANSFORM ARGN APPEND _test.cpp OUTPUT_VARIABLE sources)
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE texq-test-support ${CMAKE_DL_LIBS})
    texq_compile_as(test ${program})
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME suite)
        add_test(NAME ${suite} COMMAND ${program} --run_test=${suite})
    endforeach()
endfunction()

texq_test_program(texq-tests
    core/api core/hashes image/conversion mip/mips sample/bound sample/contract sample/footprints
    sample/harness sample/sharp resize/resizes warp/plans warp/warps mesh/surfaces mesh/triangles gpu/gpu
    sphere/stacks block/blocks tiled/tiled volume/depth volume/luts volume/resampling
    io/damaged_textures io/exr io/files io/gpu_formats io/photographs io/tags io/textures io/tga_and_hdr io/tiffs
    cli/bake cli/command cli/demo cli/geometry cli/named cli/outputs cli/panoramas cli/pieces cli/pipeline
    cli/recipes cli/render cli/volumes
    plugin/video release/release)
add_test(NAME extremes COMMAND texq-tests --run_test=extremes)
set_tests_properties(harness extremes hashes pieces PROPERTIES COST 100)
# The harness fills the OpenCL driver's cache, so the same kernels are not compiled twice.
set_tests_properties(hashes PROPERTIES DEPENDS harness)
target_sources(texq-tests PRIVATE gpu/gpu_caller.cpp support/mesh_calls.cpp support/reference_engine.cpp
    support/workspace.cpp)
texq_join_folders(texq-tests)
# gpu_caller.cpp opens drivers as the library does.
target_sources(texq-tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/core/system.cpp)
# GCC takes a joined file for a header, where a fixture in an unnamed namespace would be a fault.
target_compile_options(texq-tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(texq-tests PRIVATE texq-files texq-io ZLIB::ZLIB)
target_compile_definitions(texq-tests PRIVATE
    TEXQ_BIN="$<TARGET_FILE_DIR:texq>" TEXQ_PYTHON="${TEXQ_PYTHON}" TEXQ_SOURCE="${PROJECT_SOURCE_DIR}"
    TEXQ_PKG_CONFIG="${CMAKE_CURRENT_BINARY_DIR}")
# Lets the manual's recipes link with this build as they would with an installed one.
if(TEXQ_SANITIZE)
    set(sanitizers -fsanitize=${TEXQ_SANITIZE})
endif()
file(GENERATE OUTPUT texq.pc CONTENT "Name: texq\nDescription: This build\nVersion: ${PROJECT_VERSION}
Cflags: '-I${PROJECT_SOURCE_DIR}/runtime/include' ${sanitizers}
Libs: '-L$<TARGET_FILE_DIR:texq-shared>' '-Wl,-rpath,$<TARGET_FILE_DIR:texq-shared>' -ltexq\n")
add_dependencies(texq-tests
    every-call texq texq-plugin floor-linked floor-plugin pyramid ray-tracer texq_cornerpin texq_stmap texq_transform
    texq_view360 texq_lut)

# These reach into a context's table of kernels, so they have the library's own headers and its static build.
add_executable(texq-kernel-tests kernels/kernels_test.cpp kernels/routes_test.cpp support/guarded.cpp support/main.cpp)
target_link_libraries(texq-kernel-tests PRIVATE texq-corpus texq-resident Boost::unit_test_framework ${CMAKE_DL_LIBS})
target_include_directories(texq-kernel-tests PRIVATE ${PROJECT_BINARY_DIR}/tables)
texq_compile_as(test texq-kernel-tests)
foreach(suite kernels routes)
    add_test(NAME ${suite} COMMAND texq-kernel-tests --run_test=${suite})
endforeach()

# It sees only the released header.
add_executable(every-call release/every_call.c)
target_include_directories(every-call BEFORE PRIVATE data/220dc44/include)
target_compile_definitions(every-call PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(every-call PRIVATE texq-shared ${CMAKE_DL_LIBS})

# All that starts threads of its own, which is all that TSan builds. It exports a Halide runtime.
texq_test_program(texq-host-tests plugin/plugin core/threads tiled/cache)
set_source_files_properties(${TEXQ_KERNEL_DIR}/hosts_halide.o PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)
target_sources(texq-host-tests PRIVATE ${TEXQ_KERNEL_DIR}/hosts_halide.o)
set_target_properties(texq-host-tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(texq-host-tests SYSTEM PRIVATE ${TEXQ_KERNEL_DIR})
target_compile_definitions(texq-host-tests PRIVATE TEXQ_PLUGIN="$<TARGET_FILE:texq-plugin>")
add_dependencies(texq-host-tests texq-hosts-halide texq-plugin)

if(NOT TEXQ_PREBUILT_KERNELS)
    add_test(NAME lint COMMAND ${TEXQ_PYTHON} -m tests.tools.lint_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_test(NAME tools COMMAND ${TEXQ_PYTHON} -m tests.tools.tools_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(tools PROPERTIES ENVIRONMENT
        "TEXQ_BUILD=${PROJECT_BINARY_DIR};TEXQ_CMAKE=${CMAKE_COMMAND};TEXQ_HALIDE=${TEXQ_HALIDE}")
endif()
