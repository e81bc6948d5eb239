add_library(texq-resident STATIC resident_pixels.cpp)
target_link_libraries(texq-resident PUBLIC texq-internals texq-static)

add_executable(texq-check gpu_rows.cpp main.cpp texture_unit_cuda.cpp texture_unit_opencl.cpp)
texq_compile_as(plain texq-check texq-resident)
# All but the C library is built in, so that the one file can be taken to another machine.
find_library(TEXQ_STATIC_NETTLE libnettle.a REQUIRED)
target_link_libraries(texq-check PRIVATE texq-corpus texq-resident ${TEXQ_STATIC_NETTLE} ${CMAKE_DL_LIBS})
target_link_options(texq-check PRIVATE -static-libstdc++ -static-libgcc)

file(READ texture_unit.ptx ptx)
file(CONFIGURE OUTPUT texture_unit_ptx.inc CONTENT "R\"(@ptx@)\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS texture_unit.ptx)
target_include_directories(texq-check PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
