add_library(texq-corpus STATIC inputs.cpp jobs.cpp library_engine.cpp texel_bits.cpp verify.cpp)
target_include_directories(texq-corpus
    PUBLIC . ${PROJECT_SOURCE_DIR}/io ${PROJECT_SOURCE_DIR}/runtime/include
    PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
