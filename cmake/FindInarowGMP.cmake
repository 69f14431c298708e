# Finds GMP and defines inarow::gmp. The name keeps clear of a parent project's own FindGMP.
find_path(INAROW_GMP_INCLUDE_DIR gmp.h)
find_library(INAROW_GMP_LIBRARY gmp)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(
  InarowGMP
  REQUIRED_VARS INAROW_GMP_LIBRARY INAROW_GMP_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install GMP (libgmp-dev on Debian and Ubuntu).")

if(InarowGMP_FOUND AND NOT TARGET inarow::gmp)
  add_library(inarow::gmp UNKNOWN IMPORTED GLOBAL)
  set_target_properties(inarow::gmp PROPERTIES IMPORTED_LOCATION ${INAROW_GMP_LIBRARY}
                                               INTERFACE_INCLUDE_DIRECTORIES ${INAROW_GMP_INCLUDE_DIR})
endif()
