# The wheel holds one copy of the library, which the package loads by its path.
install(FILES $<TARGET_FILE:texq-shared> DESTINATION texq RENAME libtexq${CMAKE_SHARED_LIBRARY_SUFFIX})
