find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(ZLIB REQUIRED)
find_program(TEXQ_PYTHON python3 DOC "A Python with scripts/test-requirements.txt installed")
# Checks compile slowly when optimised, and run quickly anyway.
set(CMAKE_CXX_FLAGS_RELEASE -O1)

add_library(texq-reference STATIC
    reference_filters.cpp reference_footprints.cpp reference_mappings.cpp reference_mips.cpp
    reference_numbers.cpp reference_relief.cpp reference_surfaces.cpp reference_triangles.cpp)
target_include_directories(texq-reference PUBLIC .)
target_link_libraries(texq-reference PUBLIC texq-corpus)
# The benchmark runs it on whole scenes.
target_compile_options(texq-reference PRIVATE -O2)

add_library(texq-test-support OBJECT calls.cpp guarded.cpp main.cpp)
target_include_directories(texq-test-support PUBLIC ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(texq-test-support PUBLIC texq-reference texq-shared Boost::unit_test_framework)

# texq_test_program(PROGRAM SUITE...)
function(texq_test_program program)
    list(TRANSFORM ARGN APPEND _test.cpp OUTPUT_VARIABLE sources)
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE texq-test-support ${CMAKE_DL_LIBS})
    foreach(suite IN LISTS ARGN)
        add_test(NAME ${suite} COMMAND ${program} --run_test=${suite})
    endforeach()
endfunction()

texq_test_program(texq-tests harness hashes api command contract demo exr files footprints gpu mips
    pipeline render surfaces textures triangles video)
add_test(NAME extremes COMMAND texq-tests --run_test=extremes)
set_tests_properties(harness extremes hashes PROPERTIES COST 100)
target_sources(texq-tests PRIVATE gpu_caller.cpp mesh_calls.cpp release/release_test.cpp workspace.cpp)
add_test(NAME release COMMAND texq-tests --run_test=release)
target_link_libraries(texq-tests PRIVATE texq-io ZLIB::ZLIB)
target_compile_definitions(texq-tests PRIVATE TEXQ_BIN="$<TARGET_FILE_DIR:texq>" TEXQ_PYTHON="${TEXQ_PYTHON}"
    TEXQ_HEADER="${PROJECT_SOURCE_DIR}/runtime/include/texq/texq.h" TEXQ_DOCS="${PROJECT_SOURCE_DIR}/docs"
    TEXQ_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_dependencies(texq-tests every-call texq texq-plugin floor-linked floor-plugin pyramid texq_cornerpin texq_stmap texq_transform)

# It sees only the released header.
add_executable(every-call release/every_call.c)
target_include_directories(every-call BEFORE PRIVATE data/220dc44/include)
target_compile_definitions(every-call PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(every-call PRIVATE texq-shared ${CMAKE_DL_LIBS})

# All that starts threads of its own, which is all that TSan builds. It exports a Halide runtime.
texq_test_program(texq-host-tests plugin threads)
set_source_files_properties(${TEXQ_KERNEL_DIR}/hosts_halide.o PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)
target_sources(texq-host-tests PRIVATE ${TEXQ_KERNEL_DIR}/hosts_halide.o)
set_target_properties(texq-host-tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(texq-host-tests SYSTEM PRIVATE ${TEXQ_KERNEL_DIR})
target_compile_definitions(texq-host-tests PRIVATE TEXQ_PLUGIN="$<TARGET_FILE:texq-plugin>")
add_dependencies(texq-host-tests texq-hosts-halide texq-plugin)

if(NOT TEXQ_PREBUILT_KERNELS)
    add_test(NAME tools COMMAND ${TEXQ_PYTHON} -m tests.tools_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(tools PROPERTIES ENVIRONMENT
        "TEXQ_BUILD=${PROJECT_BINARY_DIR};TEXQ_CMAKE=${CMAKE_COMMAND};TEXQ_HALIDE=${TEXQ_HALIDE}")
endif()
