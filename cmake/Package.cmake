# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inarow)
install(TARGETS inarow_library EXPORT inarow)
install(DIRECTORY include/inarow TYPE INCLUDE)
install(EXPORT inarow NAMESPACE inarow:: FILE inarowTargets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(inarowConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/inarowConfig.cmake cmake/FindInarowGMP.cmake ${PROJECT_BINARY_DIR}/inarowConfigVersion.cmake
        DESTINATION ${config_folder})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inarow project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Counts, solves and searches Connect Four, its relatives and the sliding
k-in-a-row puzzle, on boards of any size. Has a program and a C++20 library.")
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgmp-dev)
include(CPack)
