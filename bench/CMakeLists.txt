find_package(benchmark REQUIRED)

add_executable(texq-bench cases.cpp main.cpp)
target_include_directories(texq-bench PRIVATE ${PROJECT_SOURCE_DIR}/io)
target_link_libraries(texq-bench PRIVATE texq-shared benchmark::benchmark CLI11::CLI11)

# Only a named OpenCV is used: Debian's is much slower than version 5, and would flatter us.
set(TEXQ_OPENCV_ROOT "" CACHE PATH "Where OpenCV, the benchmark's peer, is installed")
if(NOT TEXQ_OPENCV_ROOT)
    target_sources(texq-bench PRIVATE peer_absent.cpp)
    return()
endif()

find_path(opencv_headers opencv2/imgproc.hpp PATHS ${TEXQ_OPENCV_ROOT}/include
          PATH_SUFFIXES opencv5 opencv4 NO_DEFAULT_PATH NO_CACHE REQUIRED)
foreach(module core imgproc)
    find_library(opencv_${module} opencv_${module} HINTS ${TEXQ_OPENCV_ROOT}/lib NO_CACHE REQUIRED)
    target_link_libraries(texq-bench PRIVATE ${opencv_${module}})
endforeach()
target_sources(texq-bench PRIVATE peer_opencv.cpp)
target_include_directories(texq-bench SYSTEM PRIVATE ${opencv_headers})
# conda-forge's OpenCV wants the newer C++ runtime that lies beside it.
target_link_options(texq-bench PRIVATE LINKER:--allow-shlib-undefined)
