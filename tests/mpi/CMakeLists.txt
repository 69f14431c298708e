if(TARGET inarow-mpi)
  inarow_add_tests(count_test.cpp network_test.cpp solve_test.cpp two_hosts.cpp)
  add_dependencies(test_mpi inarow-mpi)
endif()
