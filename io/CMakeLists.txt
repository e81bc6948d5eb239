find_package(Boost 1.74 CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(texq-io STATIC
    coordinates_file.cpp output_files.cpp read_image.cpp
    shared/memory_budget.cpp
    block/block_coder.cpp
    picture/channels.cpp picture/image_file.cpp picture/rearrange.cpp
    image/exr_reader.cpp image/exr_writer.cpp image/jpeg_reader.cpp image/png_file.cpp
    image/stb_reader.cpp image/tiff_reader.cpp image/tiff_writer.cpp
    texture/dds_file.cpp texture/gpu_format.cpp texture/ktx2_reader.cpp texture/ktx2_writer.cpp
    mesh/obj_file.cpp mesh/obj_text.cpp mesh/polygons.cpp mesh/shapes.cpp)
texq_compile_as(busy texq-io)
texq_join_folders(texq-io)
target_include_directories(texq-io PUBLIC ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(texq-io
    PUBLIC Boost::headers OpenEXR::OpenEXR Threads::Threads PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF)

target_compile_definitions(texq-io PRIVATE ASTCENC_DYNAMIC_LIBRARY)
foreach(name astcenc csv exif nettle squish stb)
    find_library(TEXQ_${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(texq-io PRIVATE ${TEXQ_${name}_LIBRARY})
endforeach()
