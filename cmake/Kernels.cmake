# Turns generators/manifest.cmake into objects and dispatch tables. Every known back end has its
# rules, under the target texq-kernels-BACKEND, so that a cross build can take its objects from here.
# For those in TEXQ_BACKENDS, it sets cpu_kernel_objects and cpu_kernel_tables, and the same for gpu.

set(cpu_backends portable avx2 avx512 neon wasm)
set(gpu_backends opencl cuda)
set(known_backends ${cpu_backends} ${gpu_backends})

set(halide_target_portable x86-64-linux)
set(halide_target_avx2 x86-64-linux-sse41-avx-avx2-f16c-fma)
set(halide_target_avx512 ${halide_target_avx2}-avx512-avx512_skylake)
set(halide_target_neon arm-64-linux)
set(halide_target_wasm wasm-32-wasmrt-wasm_simd128)
set(halide_target_opencl ${gpu_host}-opencl-cl_doubles-user_context)
set(halide_target_cuda ${gpu_host}-cuda-cuda_capability_80-user_context)
foreach(backend IN LISTS known_backends)
    # Kernels check nothing and allocate nothing, so the library needs no Halide runtime.
    string(APPEND halide_target_${backend} -strict_float-no_asserts-no_bounds_query-no_runtime)
endforeach()

set(device_backends ${TEXQ_BACKENDS})
list(REMOVE_ITEM device_backends ${cpu_backends})
foreach(backend IN LISTS TEXQ_BACKENDS)
    if(NOT backend IN_LIST possible_backends)
        message(FATAL_ERROR "TEXQ_BACKENDS names '${backend}'; choose from ${possible_backends}")
    endif()
endforeach()
if("${device_backends}" STREQUAL "${TEXQ_BACKENDS}")
    message(FATAL_ERROR "TEXQ_BACKENDS needs a back end for the CPU, which plans a GPU's work too")
endif()
set(host_backends ${TEXQ_BACKENDS})
list(REMOVE_ITEM host_backends ${gpu_backends})
if(TEXQ_DEFER_GPUS)
    set(deferred_backends ${device_backends})
    set(device_backends "")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Tuning.cmake)

if(TEXQ_PREBUILT_KERNELS)
    set(TEXQ_KERNEL_DIR ${TEXQ_PREBUILT_KERNELS})
else()
    include(${CMAKE_CURRENT_LIST_DIR}/Halide.cmake)
    set(TEXQ_KERNEL_DIR ${PROJECT_BINARY_DIR}/kernels)
    configure_file(${TEXQ_HALIDE}/include/HalideRuntime.h ${TEXQ_KERNEL_DIR}/HalideRuntime.h COPYONLY)
    add_subdirectory(${PROJECT_SOURCE_DIR}/generators generators)
endif()

function(texq_generate file)
    if(NOT TEXQ_PREBUILT_KERNELS)
        add_custom_command(OUTPUT ${TEXQ_KERNEL_DIR}/${file} ${ARGN} VERBATIM)
    endif()
endfunction()

foreach(backend IN LISTS known_backends)
    set(arguments_${backend} "{}")
    set(emit_${backend} object,c_header)
endforeach()
# For scripts/check-ptx.
string(APPEND emit_cuda ,device_code)

# runtime/gpu/device_kernels.cpp has these, under names that cannot clash with a host's own Halide.
foreach(backend IN LISTS gpu_backends)
    set(rename_${backend} ${CMAKE_OBJCOPY} --redefine-sym=halide_copy_to_device=texqd_copy_to_device)
    foreach(hook initialize_kernels run finalize_kernels device_interface)
        list(APPEND rename_${backend} --redefine-sym=halide_${backend}_${hook}=texqd_${hook})
    endforeach()
endforeach()

macro(texq_generators source)
    string(REGEX REPLACE "(.*)/(.*)\\.cpp" "generate-\\1-\\2" program ${source})
    if(NOT TEXQ_PREBUILT_KERNELS)
        add_executable(${program} EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/generators/${source})
        target_link_libraries(${program} PRIVATE texq-generator-base)
        texq_compile_as(generator ${program})
        set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generators)
    endif()
endmacro()

macro(texq_add_kernel backend name field entry generator)
    set(symbol texqk_${backend}_${name})
    set(object ${TEXQ_KERNEL_DIR}/${symbol}.o)
    texq_tuned_choices(choices ${backend} ${name})
    set(then "")
    if(rename_${backend})
        set(then COMMAND ${rename_${backend}} ${object})
    endif()
    texq_generate(${symbol}.o ${TEXQ_KERNEL_DIR}/${symbol}.h
        COMMAND ${program} -g ${generator} -f ${symbol} -o ${TEXQ_KERNEL_DIR}
                -e ${emit_${backend}} target=${halide_target_${backend}} ${ARGN} ${choices}
        ${then} DEPENDS ${program} COMMENT "Generating ${symbol}")
    list(APPEND objects_${backend} ${object})
    list(APPEND names_${backend} ${name})
    string(APPEND includes_${backend} "#include \"${symbol}.h\"\n")
    string(APPEND fields_${backend} "    table.${field} = ${symbol}${entry};\n")
    string(JOIN " " arguments ${program} ${generator} ${ARGN})
    string(JSON arguments_${backend} SET "${arguments_${backend}}" ${name} "\"${arguments}\"")
endmacro()

macro(texq_kernel name field)
    foreach(backend IN LISTS cpu_backends)
        texq_add_kernel(${backend} ${name} ${field} "" ${ARGN})
    endforeach()
    string(APPEND cpu_slots "{\"${name}\", setter(table.${field})},\n")
endmacro()

macro(texq_fast_path generator type channels)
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
    string(JOIN _ fast_path ${generator} ${type}x${channels} ${options})
    texq_kernel(${fast_path}
        "${generator}[format_index(${type}, ${channels}, ${is_srgb}, ${is_straight})]"
        ${maker} type=${type} channels=${channels} srgb=${is_srgb} straight=${is_straight})
endmacro()

macro(texq_gpu_kernel field type)
    set(slot "${field}[static_cast<int>(${type})]")
    foreach(backend IN LISTS gpu_backends)
        texq_add_kernel(${backend} ${field}_${type} ${slot} _argv ${ARGN} type=${type})
    endforeach()
    string(APPEND gpu_slots "{\"${field}_${type}\", setter(table.${slot})},\n")
endmacro()

include(${PROJECT_SOURCE_DIR}/generators/manifest.cmake)

texq_generate(srgb_tables.cpp
    COMMAND texq-srgb-tables ${TEXQ_KERNEL_DIR}/srgb_tables.cpp DEPENDS texq-srgb-tables)
set(cpu_kernel_tables ${TEXQ_KERNEL_DIR}/srgb_tables.cpp)
add_custom_target(texq-kernels DEPENDS ${cpu_kernel_tables})

# For the test of a host that has a Halide runtime of its own. Any generator program makes one.
texq_generate(hosts_halide.o
    COMMAND generate-image-channels -r hosts_halide -e object -o ${TEXQ_KERNEL_DIR} target=${gpu_host}
    DEPENDS generate-image-channels)
add_custom_target(texq-hosts-halide DEPENDS ${TEXQ_KERNEL_DIR}/hosts_halide.o)

# One owner for each rule, so that targets in other folders can wait for it.
foreach(backend IN LISTS known_backends)
    texq_check_tuned_names(${backend} ${names_${backend}})
    add_custom_target(texq-kernels-${backend} DEPENDS ${objects_${backend}})
endforeach()

foreach(backend IN LISTS host_backends device_backends)
    add_dependencies(texq-kernels texq-kernels-${backend})
    set(includes "${includes_${backend}}")
    set(fields "${fields_${backend}}")
    set(kind gpu)
    if(backend IN_LIST cpu_backends)
        set(kind cpu)
        texq_tuned_choices(choices ${backend} traversal)
        foreach(choice IN LISTS choices)
            string(APPEND fields "    table.traversal.${choice};\n")
        endforeach()
    endif()
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${kind}_table.cpp.in tables/${backend}.cpp @ONLY)
    list(APPEND ${kind}_kernel_tables ${PROJECT_BINARY_DIR}/tables/${backend}.cpp)
    list(APPEND ${kind}_kernel_objects ${objects_${backend}})

    # For the tuner, which compiles its candidates as the build would.
    if(NOT TEXQ_PREBUILT_KERNELS)
        set(target ${halide_target_${backend}})
        set(table "${tuning_${backend}}")
        set(generator_arguments "${arguments_${backend}}")
        set(rename "${rename_${backend}}")
        set(retired "${retired_kernels};${retired_choices}")
        file(READ ${CMAKE_CURRENT_LIST_DIR}/tuner_manifest.json.in manifest)
        string(CONFIGURE "${manifest}" manifest @ONLY)
        file(GENERATE OUTPUT tables/${backend}.json CONTENT "${manifest}")
    endif()
endforeach()
file(CONFIGURE OUTPUT tables/kernel_slots.inc CONTENT "${cpu_slots}")
file(CONFIGURE OUTPUT tables/device_slots.inc CONTENT "${gpu_slots}")
