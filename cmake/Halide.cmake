# Makes the target texq-halide from the PyPI package in TEXQ_HALIDE, which is downloaded if there is
# none. Halide's own CMake files are not used, since they need a newer CMake than Debian 12 has.

set(TEXQ_HALIDE "$ENV{TEXQ_HALIDE}" CACHE PATH "The folder of PyPI's halide package, version 21")
if(NOT TEXQ_HALIDE)
    set(download ${PROJECT_BINARY_DIR}/download)
    set(TEXQ_HALIDE ${download}/halide)
    if(NOT EXISTS ${TEXQ_HALIDE})
        message(STATUS "Downloading Halide, which makes texq's kernels")
        find_package(Python3 REQUIRED)
        set(plain_python ${CMAKE_COMMAND} -E env --unset=PYTHONPATH)
        execute_process(COMMAND ${plain_python} ${Python3_EXECUTABLE} -m venv ${download}/venv
                        COMMAND_ERROR_IS_FATAL ANY)
        find_program(pip pip PATHS ${download}/venv PATH_SUFFIXES bin Scripts NO_DEFAULT_PATH NO_CACHE REQUIRED)
        # Only its C++ library is used, so the wheel need not be for this Python.
        execute_process(COMMAND ${plain_python} ${pip} install --quiet --no-deps
                                --only-binary :all: --python-version 3.11 --target ${download} halide==21.0.0
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
endif()
foreach(name Halide Halide_GenGen)
    find_library(${name}_file ${name} PATHS ${TEXQ_HALIDE} PATH_SUFFIXES lib64 lib NO_DEFAULT_PATH NO_CACHE)
    if(NOT ${name}_file)
        message(FATAL_ERROR "TEXQ_HALIDE is '${TEXQ_HALIDE}', which has no ${name} library in lib64 or lib")
    endif()
endforeach()

add_library(texq-halide INTERFACE)
target_include_directories(texq-halide SYSTEM INTERFACE ${TEXQ_HALIDE}/include)
target_link_libraries(texq-halide INTERFACE ${Halide_GenGen_file} ${Halide_file} ${CMAKE_DL_LIBS})
