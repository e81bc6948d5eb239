# Turns generators/manifest.cmake into objects and dispatch tables.
# Sets TEXQ_KERNEL_OBJECTS, TEXQ_KERNEL_SOURCES and TEXQ_OPENCL_OBJECTS.

# Kernels check nothing and allocate nothing, so the library needs no Halide runtime.
set(kernel_features strict_float-no_asserts-no_bounds_query-no_runtime)
set(halide_target_portable x86-64-linux)
set(halide_target_avx2 x86-64-linux-sse41-avx-avx2-f16c-fma)
set(halide_target_avx512 ${halide_target_avx2}-avx512-avx512_skylake)
set(halide_target_opencl x86-64-linux-opencl)

set(known_backends portable avx2 avx512)
foreach(backend IN LISTS TEXQ_BACKENDS)
    if(NOT backend IN_LIST known_backends)
        message(FATAL_ERROR "TEXQ_BACKENDS names '${backend}'; choose from portable, avx2, avx512")
    endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Tuning.cmake)

if(TEXQ_PREBUILT_KERNELS)
    set(TEXQ_KERNEL_DIR ${TEXQ_PREBUILT_KERNELS})
else()
    set(TEXQ_KERNEL_DIR ${PROJECT_BINARY_DIR}/kernels)
    file(MAKE_DIRECTORY ${TEXQ_KERNEL_DIR})
    add_subdirectory(${PROJECT_SOURCE_DIR}/generators generators)
endif()

function(texq_generate file)
    if(NOT TEXQ_PREBUILT_KERNELS)
        add_custom_command(OUTPUT ${TEXQ_KERNEL_DIR}/${file} ${ARGN} VERBATIM)
    endif()
endfunction()

function(texq_compile_kernel symbol generator target)
    texq_generate(${symbol}.o ${TEXQ_KERNEL_DIR}/${symbol}.h
        COMMAND texq-generator -g ${generator} -f ${symbol} -o ${TEXQ_KERNEL_DIR}
                -e object,c_header target=${target} ${ARGN}
        DEPENDS texq-generator COMMENT "Generating ${symbol}")
endfunction()

set(generator_arguments "{}")
macro(texq_kernel name field generator)
    list(APPEND kernel_names ${name})
    string(JOIN " " arguments ${generator} ${ARGN})
    string(JSON generator_arguments SET "${generator_arguments}" ${name} "\"${arguments}\"")
    string(APPEND slots "{\"${name}\", setter(table.${field})},\n")
    foreach(backend IN LISTS TEXQ_BACKENDS)
        set(symbol texqk_${backend}_${name})
        texq_tuned_choices(choices ${backend} ${name})
        texq_compile_kernel(${symbol} ${generator} ${halide_target_${backend}}-${kernel_features}
                            ${ARGN} ${choices})
        list(APPEND TEXQ_KERNEL_OBJECTS ${TEXQ_KERNEL_DIR}/${symbol}.o)
        string(APPEND includes_${backend} "#include \"${symbol}.h\"\n")
        string(APPEND fields_${backend} "    table.${field} = ${symbol};\n")
    endforeach()
endmacro()

macro(texq_override generator type channels)
    set(options ${ARGN})
    foreach(option srgb straight)
        set(is_${option} false)
        if(option IN_LIST options)
            set(is_${option} true)
        endif()
    endforeach()
    set(maker ${generator})
    if(words IN_LIST options)
        set(maker ${generator}_words)
        list(REMOVE_ITEM options words)
    endif()
    string(JOIN _ override ${generator} ${type}x${channels} ${options})
    texq_kernel(${override}
        "${generator}[override_index(${type}, ${channels}, ${is_srgb}, ${is_straight})]"
        ${maker} type=${type} channels=${channels} srgb=${is_srgb} straight=${is_straight})
endmacro()

macro(texq_gpu_kernel name generator)
    texq_compile_kernel(texqk_opencl_${name} ${generator}
                        ${halide_target_opencl}-strict_float-no_runtime ${ARGN})
    list(APPEND TEXQ_OPENCL_OBJECTS ${TEXQ_KERNEL_DIR}/texqk_opencl_${name}.o)
endmacro()

include(${PROJECT_SOURCE_DIR}/generators/manifest.cmake)

texq_generate(opencl_runtime.o
    COMMAND texq-generator -r opencl_runtime -o ${TEXQ_KERNEL_DIR} -e object
            target=${halide_target_opencl}
    DEPENDS texq-generator)
list(APPEND TEXQ_OPENCL_OBJECTS ${TEXQ_KERNEL_DIR}/opencl_runtime.o)

texq_generate(srgb_tables.cpp
    COMMAND texq-srgb-tables ${TEXQ_KERNEL_DIR}/srgb_tables.cpp DEPENDS texq-srgb-tables)
set(TEXQ_KERNEL_SOURCES ${TEXQ_KERNEL_DIR}/srgb_tables.cpp)

foreach(backend IN LISTS TEXQ_BACKENDS)
    set(includes "${includes_${backend}}")
    set(fields "${fields_${backend}}")
    texq_check_tuned_names(${backend} ${kernel_names})
    texq_tuned_choices(choices ${backend} traversal)
    foreach(choice IN LISTS choices)
        string(APPEND fields "    table.traversal.${choice};\n")
    endforeach()
    configure_file(${CMAKE_CURRENT_LIST_DIR}/kernel_table.cpp.in tables/${backend}.cpp @ONLY)
    list(APPEND TEXQ_KERNEL_SOURCES ${PROJECT_BINARY_DIR}/tables/${backend}.cpp)

    # For the tuner, which compiles its candidates as the build would.
    set(target ${halide_target_${backend}}-${kernel_features})
    set(table "${tuning_${backend}}")
    file(READ ${CMAKE_CURRENT_LIST_DIR}/tuner_manifest.json.in manifest)
    string(CONFIGURE "${manifest}" manifest @ONLY)
    file(GENERATE OUTPUT tables/${backend}.json CONTENT "${manifest}")
endforeach()
file(CONFIGURE OUTPUT tables/kernel_slots.inc CONTENT "${slots}")

# One owner for the rules, so that targets in other folders can wait for them.
add_custom_target(texq-kernels DEPENDS ${TEXQ_KERNEL_OBJECTS} ${TEXQ_KERNEL_SOURCES})
add_custom_target(texq-opencl-kernels DEPENDS ${TEXQ_OPENCL_OBJECTS})
