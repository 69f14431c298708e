# What `cmake --install` installs, and the Debian packages that `cpack` makes of it: inarow, and
# inarow-mpi from the component `mpi`, so that only a cluster needs Open MPI.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inarow)
install(TARGETS inarow_library EXPORT inarow)
install(DIRECTORY include/inarow TYPE INCLUDE)
install(EXPORT inarow NAMESPACE inarow:: FILE inarowTargets.cmake DESTINATION ${config_folder})
# Programs that were written for an earlier major version still build.
write_basic_package_version_file(inarowConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/inarowConfig.cmake ${PROJECT_BINARY_DIR}/inarowConfigVersion.cmake DESTINATION ${config_folder})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inarow project <inarow@example.invalid>" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian/Finish.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_COMPONENTS_ALL main)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME inarow)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "Counts, solves and searches Connect Four, its relatives and the sliding
k-in-a-row puzzle, on boards of any size. Has a program and a C++20 library.")
# `check` builds and runs programs in these languages. To isolate them it needs only the kernel.
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS g++)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "python3, default-jdk-headless, fp-compiler")
if(TARGET inarow-mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
  string(APPEND CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS ", inarow-mpi")
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "inarow (= ${PROJECT_VERSION}), openmpi-bin")
  set(CPACK_DEBIAN_MPI_DESCRIPTION "Shares one count or one solve of Connect Four among the machines of a cluster,
with Open MPI.")
endif()
include(CPack)
