add_library(texq-frei0r OBJECT entry.cpp parameters.cpp)
target_link_libraries(texq-frei0r PUBLIC texq-io texq-cpu-only)
texq_compile_as(plain texq-frei0r)
target_compile_definitions(texq-frei0r PRIVATE
    TEXQ_MAJOR=${PROJECT_VERSION_MAJOR} TEXQ_MINOR=${PROJECT_VERSION_MINOR})

# Each holds the library, so that it can be copied to a host's folder alone.
foreach(effect cornerpin lut stmap transform view360)
    add_library(texq_${effect} MODULE ${effect}.cpp)
    set_target_properties(texq_${effect} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/frei0r-1)
    texq_compile_as(plain texq_${effect})
    target_link_libraries(texq_${effect} PRIVATE texq-frei0r)
    texq_export(texq_${effect} f0r_*)
    target_link_options(texq_${effect} PRIVATE LINKER:--as-needed)
endforeach()
