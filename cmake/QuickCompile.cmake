# Most of a file's compile time goes on other libraries' headers and templates. These functions let
# files share that work.

set(standard_headers algorithm array atomic bit cmath cstring functional map memory mutex numeric
    optional span sstream stdexcept string utility vector)
list(TRANSFORM standard_headers REPLACE ".+" "<\\0>")

# texq_kind_of_code(KIND OPTIONS [HEADER...]): OPTIONS is a list of compiler flags.
function(texq_kind_of_code kind options)
    set(empty ${PROJECT_BINARY_DIR}/precompiled/${kind}.cpp)
    file(CONFIGURE OUTPUT ${empty} CONTENT "")
    add_library(texq-${kind}-headers OBJECT EXCLUDE_FROM_ALL ${empty})
    # Programs would otherwise get -fPIE, under which a library's precompiled header is not valid.
    target_compile_options(texq-${kind}-headers PRIVATE $<${on_linux}:-fPIC> ${options})
    target_precompile_headers(texq-${kind}-headers PRIVATE ${standard_headers} ${ARGN})
endfunction()

# texq_compile_as(KIND TARGET...)
function(texq_compile_as kind)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:texq-${kind}-headers,COMPILE_OPTIONS>)
        # Microsoft's would need its object linked wherever this target's objects go.
        if(TEXQ_QUICK_COMPILE AND NOT MSVC)
            target_precompile_headers(${target} REUSE_FROM texq-${kind}-headers)
        endif()
    endforeach()
endfunction()

# Compiles each of a target's folders as one file, so that it instantiates each template once. Names
# in unnamed namespaces must then differ within a folder.
function(texq_join_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TEXQ_QUICK_COMPILE} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        # Objects that share a name would overwrite each other when a static library is unpacked.
        string(MAKE_C_IDENTIFIER ${target}_${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
