# A project that uses texq: installed, or with -DTEXQ_GIT=URL fetched and built.
cmake_minimum_required(VERSION 3.25)
project(floor C)

if(TEXQ_GIT)
    set(TEXQ_TAG main CACHE STRING "The commit to fetch")
    include(FetchContent)
    FetchContent_Declare(texq GIT_REPOSITORY ${TEXQ_GIT} GIT_TAG ${TEXQ_TAG})
    FetchContent_MakeAvailable(texq)
else()
    find_package(texq REQUIRED)
endif()

# Only some systems keep the mathematics apart from the C library.
link_libraries($<$<PLATFORM_ID:Linux>:m>)

add_executable(floor ../floor_linked.c)
target_link_libraries(floor PRIVATE texq::texq)

# It needs only the header.
add_executable(floor-plugin ../floor_plugin.c)
target_include_directories(floor-plugin PRIVATE $<TARGET_PROPERTY:texq::texq,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(floor-plugin PRIVATE ${CMAKE_DL_LIBS})

if(TARGET texq::static)
    add_executable(floor-static EXCLUDE_FROM_ALL ../floor_linked.c)
    target_link_libraries(floor-static PRIVATE texq::static)
endif()
