find_package(nlohmann_json 3 REQUIRED)

add_executable(texq
    exr_deflate.cpp main.cpp
    batch/batch.cpp job/console.cpp batch/folders.cpp job/formats.cpp job/job.cpp job/job_texels.cpp
    job/map_file.cpp
    job/memory_pool.cpp job/name_patterns.cpp job/pieces.cpp job/source.cpp job/view.cpp
    sphere/face_order.cpp sphere/layouts.cpp sphere/panorama.cpp sphere/photo_sphere.cpp
    sphere/prefilter.cpp sphere/reproject.cpp
    bake/channels.cpp bake/clear_texels.cpp bake/platforms.cpp bake/report.cpp bake/sizes.cpp
    mip/chain.cpp mip/command.cpp mip/plan.cpp mip/rules.cpp mip/slice_order.cpp mip/update.cpp
    demo/address.cpp demo/command.cpp demo/panoramas.cpp demo/sharp.cpp demo/sheet.cpp
    demo/studio.cpp demo/surfaces.cpp demo/troubles.cpp
    commands/horizon.cpp commands/lut.cpp commands/normals.cpp
    commands/over.cpp commands/placement.cpp commands/remap.cpp commands/render.cpp commands/reports.cpp
    commands/resample.cpp commands/resize.cpp commands/sample.cpp commands/warp.cpp
    flags/arguments.cpp flags/bake_arguments.cpp flags/geometry_arguments.cpp flags/sphere_arguments.cpp
    flags/surface_arguments.cpp flags/values.cpp flags/volume_arguments.cpp)
texq_compile_as(plain texq)
texq_join_folders(texq)
target_link_libraries(texq PRIVATE
    texq-corpus texq-io texq-static CLI11::CLI11 nlohmann_json::nlohmann_json ${TEXQ_deflate_LIBRARY})
