find_package(Boost 1.74 CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(texq-io STATIC
    coordinates_file.cpp corners_file.cpp fit_tags.cpp number_table.cpp output_files.cpp read_image.cpp
    read_stack.cpp staged_file.cpp written_file.cpp
    shared/deferred.cpp shared/memory_budget.cpp
    stream/open_files.cpp stream/spill.cpp stream/streams.cpp stream/udim_set.cpp
    block/block_coder.cpp
    picture/channels.cpp picture/curves.cpp picture/exif.cpp picture/fields.cpp picture/icc_profile.cpp
    picture/image_file.cpp picture/multiplied_codes.cpp picture/rearrange.cpp
    image/hdr_reader.cpp image/jpeg_reader.cpp image/jpeg_writer.cpp image/png_reader.cpp
    image/png_writer.cpp image/stb_decoder.cpp image/tga_reader.cpp image/webp_file.cpp
    exr/exr_chunk_sizes.cpp exr/exr_chunks.cpp exr/exr_pieces.cpp exr/exr_reader.cpp exr/exr_writer.cpp
    tiff/tiff_layout.cpp tiff/tiff_metadata.cpp tiff/tiff_reader.cpp tiff/tiff_texels.cpp
    tiff/tiff_writer.cpp
    texture/dds_file.cpp texture/dds_formats.cpp texture/gpu_format.cpp texture/gpu_levels.cpp
    texture/ktx2_reader.cpp texture/ktx2_writer.cpp
    mesh/box_projection.cpp mesh/obj_file.cpp mesh/obj_text.cpp mesh/polygons.cpp mesh/shapes.cpp)
texq_compile_as(busy texq-io)
texq_join_folders(texq-io)
target_include_directories(texq-io PUBLIC ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(texq-io
    PUBLIC Boost::headers OpenEXR::OpenEXR Threads::Threads
    PRIVATE OpenEXR::OpenEXRCore JPEG::JPEG PNG::PNG TIFF::TIFF)

target_compile_definitions(texq-io PRIVATE ASTCENC_DYNAMIC_LIBRARY)
foreach(name astcenc csv deflate exif lcms2 nettle stb webp webpdemux webpmux zstd)
    find_library(TEXQ_${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(texq-io PRIVATE ${TEXQ_${name}_LIBRARY})
endforeach()
