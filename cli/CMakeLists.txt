find_package(nlohmann_json 3 REQUIRED)

find_library(TEXQ_deflate_LIBRARY deflate REQUIRED)

add_executable(texq
    arguments.cpp batch.cpp console.cpp map_file.cpp exr_deflate.cpp formats.cpp job.cpp main.cpp
    mip_chain.cpp mip_command.cpp mip_plan.cpp name_patterns.cpp normals_command.cpp
    remap_commands.cpp render_command.cpp report_commands.cpp sample_command.cpp source.cpp
    surface_arguments.cpp values.cpp view.cpp warp_command.cpp
    demo/address.cpp demo/command.cpp demo/sheet.cpp demo/studio.cpp demo/surfaces.cpp
    demo/troubles.cpp)
target_include_directories(texq PRIVATE .)
target_link_libraries(texq PRIVATE
    texq-corpus texq-io texq-static CLI11::CLI11 nlohmann_json::nlohmann_json ${TEXQ_deflate_LIBRARY})
