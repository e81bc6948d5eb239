find_package(Boost 1.74 CONFIG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_library(TEXQ_CSV_LIBRARY csv REQUIRED)
find_library(TEXQ_NETTLE_LIBRARY nettle REQUIRED)

add_library(texq-io STATIC
    coordinates_file.cpp exr_file.cpp image_file.cpp output_files.cpp png_file.cpp)
target_include_directories(texq-io PUBLIC . ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(texq-io
    PUBLIC Boost::headers OpenEXR::OpenEXR PNG::PNG ${TEXQ_CSV_LIBRARY} ${TEXQ_NETTLE_LIBRARY})
