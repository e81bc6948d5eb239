# Cross-compiles with Zig's Clang, which brings each system's headers and links its own C++ library in.
# TEXQ_ZIG is the program, and TEXQ_ZIG_TARGET is a target such as x86_64-windows-gnu.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TEXQ_ZIG TEXQ_ZIG_TARGET)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${TEXQ_ZIG_TARGET})
if(TEXQ_ZIG_TARGET MATCHES windows)
    set(CMAKE_SYSTEM_NAME Windows)
elseif(TEXQ_ZIG_TARGET MATCHES macos)
    set(CMAKE_SYSTEM_NAME Darwin)
else()
    set(CMAKE_SYSTEM_NAME Linux)
endif()

# CMake wants each tool to be one file.
function(texq_zig_tool variable name)
    set(script ${CMAKE_BINARY_DIR}/zig/${name})
    string(JOIN " " words ${ARGN})
    file(CONFIGURE OUTPUT ${script} CONTENT "#!/bin/sh\nexec '${TEXQ_ZIG}' ${words} \"$@\"\n" @ONLY)
    file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(${variable} ${script} CACHE FILEPATH "")
endfunction()
# Zig builds its libraries once for each mode, which takes minutes, so CMake's probes use a release's.
set(release -target ${TEXQ_ZIG_TARGET} -O2 -s -fno-sanitize=undefined)
texq_zig_tool(CMAKE_C_COMPILER cc cc ${release})
texq_zig_tool(CMAKE_CXX_COMPILER c++ c++ ${release})
texq_zig_tool(CMAKE_AR ar ar)
texq_zig_tool(CMAKE_RANLIB ranlib ranlib)
texq_zig_tool(CMAKE_RC_COMPILER rc rc)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
if(CMAKE_SYSTEM_NAME STREQUAL Darwin)
    set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX ${CMAKE_CURRENT_LIST_DIR}/zig_macos_rules.cmake)
endif()
