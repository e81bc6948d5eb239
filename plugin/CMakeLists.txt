add_library(texq-plugin MODULE entry.cpp)
set_target_properties(texq-plugin PROPERTIES PREFIX "")
# For scripts/check-abi, which reads the types.
target_compile_options(texq-plugin PRIVATE -g)
target_link_libraries(texq-plugin PRIVATE texq-static)
target_link_options(texq-plugin PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)

add_subdirectory(frei0r)
