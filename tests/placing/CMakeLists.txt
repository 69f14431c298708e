inarow_add_tests(command_test.cpp exactness_test.cpp minimax.cpp player_test.cpp solver_test.cpp)
