# What `cmake --install` and CPack deliver. It can be moved as a whole.

# One folder on every system, which is also where hosts look for frei0r effects.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries are installed, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(deferred_backends)
    install(CODE [[message("This build has no GPU back ends yet. `scripts/texq backends` adds them.")]])
endif()

install(TARGETS texq-shared texq-static EXPORT texq INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY runtime/include/texq TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/texq)
install(EXPORT texq NAMESPACE texq:: FILE texqConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(texqConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/texqConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/texq.pc.in texq.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/texq.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TEXQ_BUILD_TOOLS)
    install(TARGETS texq texq-check texq-plugin)
    install(TARGETS texq_cornerpin texq_stmap texq_transform texq_view360 DESTINATION ${CMAKE_INSTALL_LIBDIR}/frei0r-1)
    install(DIRECTORY plugin/frei0r/kdenlive/ DESTINATION ${CMAKE_INSTALL_DATADIR}/kdenlive/effects)
    install(DIRECTORY plugin/frei0r/shotcut/ DESTINATION ${CMAKE_INSTALL_DATADIR}/shotcut/qml/filters/texq)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The texq project")
set(CPACK_PACKAGE_DESCRIPTION "Sampling, mip chains, warps and ST-maps: the library, its header, the command and the plugins.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
