# Zig's linker for macOS ignores a list of exports, so LLVM's links in its place, with Zig's libraries.
if(CMAKE_PROJECT_NAME STREQUAL CMAKE_TRY_COMPILE)
    return()
endif()

set(probe ${CMAKE_BINARY_DIR}/zig/probe)
file(WRITE ${probe}.cpp "")
execute_process(COMMAND ${CMAKE_COMMAND} -E env ZIG_VERBOSE_LINK=1 ${CMAKE_CXX_COMPILER} -shared ${probe}.cpp -o ${probe}
                ERROR_VARIABLE zigs_link COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ ]+\\.a" zigs_libraries "${zigs_link}")
cmake_path(REPLACE_FILENAME TEXQ_ZIG lib/libc/darwin/libSystem.tbd OUTPUT_VARIABLE system_library)
file(COPY ${zigs_libraries} DESTINATION ${CMAKE_BINARY_DIR}/zig)
file(READ ${system_library} stubs)
# LLVM 19 refuses a file that names this later processor.
string(REPLACE arm64e.x1- arm64e- stubs "${stubs}")
file(WRITE ${CMAKE_BINARY_DIR}/zig/libSystem.tbd "${stubs}")
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "-Lzig -lc++ -lc++abi -lSystem -lcompiler_rt")

find_program(TEXQ_LD64 ld64.lld-19 REQUIRED)
string(REPLACE "-macos." "-apple-macos" triple ${TEXQ_ZIG_TARGET})
texq_zig_tool(TEXQ_MACOS_LINKER link clang -target ${triple} -fuse-ld=lld --ld-path=${TEXQ_LD64} -nostdlib -Wl,-x,-dead_strip)
set(common "${TEXQ_MACOS_LINKER} <LINK_FLAGS> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_CXX_LINK_EXECUTABLE "${common} -Wl,-no_exported_symbols")
set(CMAKE_CXX_CREATE_SHARED_MODULE "${common}")
set(CMAKE_CXX_CREATE_SHARED_LIBRARY "${common} -install_name <TARGET_INSTALLNAME_DIR><TARGET_SONAME>")
