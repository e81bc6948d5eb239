# Makes the npm package in the build's `package` folder.
set(package ${PROJECT_BINARY_DIR}/package)

set(exports _malloc _free)
foreach(function version last_error context_create texture_create texture_destroy texture_set_level
        texture_build_mips texture_level_count texture_read_level sample warp remap
        resize composite corner_pin rotation reproject arrange_cube prefilter harmonics brdf_table)
    list(APPEND exports _texq_${function})
endforeach()
list(JOIN exports , exports)

add_executable(texq-wasm $<TARGET_OBJECTS:texq-objects>)
target_link_libraries(texq-wasm PRIVATE texq-static)
target_link_options(texq-wasm PRIVATE --no-entry -sMODULARIZE -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=UTF8ToString
    # These would take over the whole process's handlers.
    -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0)
set_target_properties(texq-wasm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})

find_program(TEXQ_TSC tsc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB typescript CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT ${package}/index.js DEPENDS ${typescript} tsconfig.json
    COMMAND ${TEXQ_TSC} --project ${CMAKE_CURRENT_SOURCE_DIR} --outDir ${package} VERBATIM)
add_custom_target(texq-typescript ALL DEPENDS ${package}/index.js)
configure_file(package.json ${package}/package.json @ONLY)
configure_file(README.md ${package}/README.md COPYONLY)
