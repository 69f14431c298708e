inarow_add_tests(command_test.cpp exactness_test.cpp minimax.cpp solver_test.cpp storage_test.cpp)
