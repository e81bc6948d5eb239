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

add_executable(floor ../floor_linked.c)
target_link_libraries(floor PRIVATE texq::texq m)

add_executable(floor-static EXCLUDE_FROM_ALL ../floor_linked.c)
target_link_libraries(floor-static PRIVATE texq::static m)
