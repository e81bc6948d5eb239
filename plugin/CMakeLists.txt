add_library(texq-plugin MODULE entry.cpp)
set_target_properties(texq-plugin PROPERTIES PREFIX "")
# For scripts/check-abi, which reads the types.
target_compile_options(texq-plugin PRIVATE $<${on_linux}:-g>)
target_link_libraries(texq-plugin PRIVATE texq-static)
texq_export(texq-plugin texq_plugin_entry)
