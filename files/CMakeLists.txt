add_library(texq-files SHARED api.cpp)
add_library(texq::files ALIAS texq-files)
texq_compile_as(busy texq-files)
target_include_directories(texq-files PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(texq-files PUBLIC texq-shared PRIVATE texq-io)
texq_functions_in(${CMAKE_CURRENT_SOURCE_DIR}/include/texq/files.h file_functions)
texq_export(texq-files ${file_functions})
set_target_properties(texq-files PROPERTIES
    EXPORT_NAME files VERSION ${PROJECT_VERSION} SOVERSION 1 INSTALL_RPATH $ORIGIN)
