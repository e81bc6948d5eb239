find_package(nlohmann_json 3 REQUIRED)

find_library(TEXQ_deflate_LIBRARY deflate REQUIRED)

add_executable(texq
    arguments.cpp batch.cpp console.cpp exr_deflate.cpp formats.cpp job.cpp main.cpp mip_chain.cpp
    mip_command.cpp mip_plan.cpp name_patterns.cpp remap_commands.cpp report_commands.cpp
    sample_command.cpp source.cpp values.cpp warp_command.cpp)
target_link_libraries(texq PRIVATE
    texq-corpus texq-io texq-static CLI11::CLI11 nlohmann_json::nlohmann_json ${TEXQ_deflate_LIBRARY})
