find_package(Boost 1.74 CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(texq-io STATIC
    block_coder.cpp channels.cpp coordinates_file.cpp dds_file.cpp exr_reader.cpp exr_writer.cpp
    gpu_format.cpp image_file.cpp jpeg_reader.cpp ktx2_reader.cpp ktx2_writer.cpp memory_budget.cpp
    obj_file.cpp obj_text.cpp output_files.cpp png_file.cpp polygons.cpp rearrange.cpp shapes.cpp stb_reader.cpp
    tiff_reader.cpp tiff_writer.cpp)
target_include_directories(texq-io PUBLIC . ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(texq-io
    PUBLIC Boost::headers OpenEXR::OpenEXR Threads::Threads PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF)

target_compile_definitions(texq-io PRIVATE ASTCENC_DYNAMIC_LIBRARY)
foreach(name astcenc csv exif nettle squish stb)
    find_library(TEXQ_${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(texq-io PRIVATE ${TEXQ_${name}_LIBRARY})
endforeach()
