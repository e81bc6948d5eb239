# Makes the npm package in the build's `package` folder.
set(package ${PROJECT_BINARY_DIR}/package)

# texq_wasm_module(TARGET FOLDER [FUNCTION...]): a script that holds the library and the target's own sources.
function(texq_wasm_module target folder)
    target_link_libraries(${target} PRIVATE texq-static)
    texq_export(${target} malloc free ${library_functions} ${ARGN})
    target_link_options(${target} PRIVATE --no-entry -sMODULARIZE -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToUTF8,addFunction,removeFunction
        # These would take over the whole process's handlers.
        -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

add_executable(texq-wasm $<TARGET_OBJECTS:texq-objects>)
texq_wasm_module(texq-wasm ${package})

find_program(TEXQ_TSC tsc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB typescript CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT ${package}/index.js DEPENDS ${typescript} tsconfig.json
    COMMAND ${TEXQ_TSC} --project ${CMAKE_CURRENT_SOURCE_DIR} --outDir ${package} VERBATIM)
add_custom_target(texq-typescript ALL DEPENDS ${package}/index.js)
configure_file(package.json ${package}/package.json @ONLY)
configure_file(README.md ${package}/README.md COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${package}/LICENSE COPYONLY)
configure_file(src/texq-wasm.d.ts ${package}/texq-wasm.d.ts COPYONLY)
