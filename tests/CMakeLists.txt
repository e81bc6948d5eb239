find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(ZLIB REQUIRED)
find_program(TEXQ_PYTHON python3 DOC "A Python with scripts/test-requirements.txt installed")
# Checks compile slowly when optimised, and run quickly anyway.
set(CMAKE_CXX_FLAGS_RELEASE -O1)

add_library(texq-reference STATIC
    reference_filters.cpp reference_footprints.cpp reference_mappings.cpp reference_mips.cpp
    reference_numbers.cpp)
target_include_directories(texq-reference PUBLIC .)
target_link_libraries(texq-reference PUBLIC texq-corpus)
# The benchmark runs it on whole scenes.
target_compile_options(texq-reference PRIVATE -O2)

add_library(texq-test-support OBJECT calls.cpp guarded.cpp main.cpp)
target_include_directories(texq-test-support PUBLIC ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(texq-test-support PUBLIC texq-reference texq-shared Boost::unit_test_framework)

set(suites api command contract exr files footprints gpu harness hashes mips pipeline textures threads)
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE suite_sources)
add_executable(texq-tests gpu_caller.cpp workspace.cpp ${suite_sources})
target_link_libraries(texq-tests PRIVATE texq-test-support texq-io ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_definitions(texq-tests PRIVATE
    TEXQ_BIN="$<TARGET_FILE_DIR:texq>" TEXQ_PLUGIN="$<TARGET_FILE:texq-plugin>" TEXQ_PYTHON="${TEXQ_PYTHON}")
add_dependencies(texq-tests texq texq-plugin floor-linked floor-plugin)
foreach(suite IN LISTS suites)
    add_test(NAME ${suite} COMMAND texq-tests --run_test=${suite})
endforeach()

if(NOT TEXQ_PREBUILT_KERNELS)
    add_test(NAME tools COMMAND ${TEXQ_PYTHON} -m tests.tools_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(tools PROPERTIES ENVIRONMENT
        "TEXQ_BUILD=${PROJECT_BINARY_DIR};TEXQ_CMAKE=${CMAKE_COMMAND};CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
endif()
