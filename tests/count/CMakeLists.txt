inarow_add_tests(
  checkpoint_test.cpp
  commands_test.cpp
  double_check_test.cpp
  enumeration.cpp
  forecast_test.cpp
  limits_test.cpp
  merger_test.cpp
  mpi_test.cpp
  oracle_test.cpp
  placing_routes_test.cpp
  polling_test.cpp
  positions_test.cpp
  published_test.cpp
  records_test.cpp
  strides_test.cpp)
if(TARGET inarow-mpi)
  add_dependencies(test_count inarow-mpi)
endif()
