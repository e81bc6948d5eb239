find_package(benchmark REQUIRED)

set(TEXQ_PHOTOGRAPH "" CACHE FILEPATH "The source of the command-mip and large-warp rows, which are left out without one")
add_library(texq-cases OBJECT cases.cpp shared/contest.cpp mesh_cases.cpp peer_plain.cpp)
target_link_libraries(texq-cases PUBLIC texq-io texq-reference benchmark::benchmark CLI11::CLI11)

# It reaches into a context, so it has the library's own headers and its static build.
add_executable(texq-trial gpu_cases.cpp peer_absent.cpp substitution.cpp trial_main.cpp)
target_link_libraries(texq-trial PRIVATE texq-cases texq-resident ${CMAKE_DL_LIBS})
target_include_directories(texq-trial PRIVATE ${PROJECT_BINARY_DIR}/tables)
# A candidate GPU kernel calls back for its launch.
set_target_properties(texq-trial PROPERTIES ENABLE_EXPORTS ON)

add_executable(texq-bench command_cases.cpp large_cases.cpp main.cpp shared/memory_floor.cpp)
target_link_libraries(texq-bench PRIVATE texq-cases texq-files)
target_compile_definitions(texq-bench PRIVATE
    TEXQ_BIN="$<TARGET_FILE_DIR:texq>" TEXQ_PHOTOGRAPH="${TEXQ_PHOTOGRAPH}")
add_dependencies(texq-bench texq texq_cornerpin)

# The memory floor is a peer, so it gets all that the compiler can do.
set_source_files_properties(shared/memory_floor.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O3)
texq_compile_as(plain texq-trial texq-bench)
texq_compile_as(busy texq-cases)

# Only a named OpenCV is used: Debian's is much slower than version 5, and would flatter us.
set(TEXQ_OPENCV_ROOT "" CACHE PATH "Where OpenCV is installed; builds the benchmark's peers")
if(NOT TEXQ_OPENCV_ROOT)
    target_sources(texq-bench PRIVATE peer_absent.cpp)
    return()
endif()

find_path(opencv_headers opencv2/imgproc.hpp PATHS ${TEXQ_OPENCV_ROOT}/include
          PATH_SUFFIXES opencv5 opencv4 NO_DEFAULT_PATH NO_CACHE REQUIRED)
# By flags, since CMake warns of every other library in that folder that the system also has.
target_link_options(texq-bench PRIVATE LINKER:-rpath,${TEXQ_OPENCV_ROOT}/lib -L${TEXQ_OPENCV_ROOT}/lib)
target_link_libraries(texq-bench PRIVATE -lopencv_core -lopencv_imgproc)
find_library(osmesa OSMesa NO_CACHE REQUIRED)
target_link_libraries(texq-bench PRIVATE ${osmesa} -lOpenImageIO -lOpenImageIO_Util)
target_sources(texq-bench PRIVATE peer_llvmpipe.cpp peer_opencv.cpp peer_openimageio.cpp)
target_include_directories(texq-bench SYSTEM PRIVATE ${opencv_headers})
# conda-forge's OpenCV wants the newer C++ runtime that lies beside it.
target_link_options(texq-bench PRIVATE LINKER:--allow-shlib-undefined)
