add_executable(floor-linked floor_linked.c)
target_link_libraries(floor-linked PRIVATE texq-shared m)

add_executable(floor-plugin floor_plugin.c)
target_include_directories(floor-plugin PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(floor-plugin PRIVATE ${CMAKE_DL_LIBS} m)

add_executable(pyramid pyramid.c)
target_link_libraries(pyramid PRIVATE texq-shared)

add_executable(ray-tracer ray_tracer.c)
target_link_libraries(ray-tracer PRIVATE texq-files m)
