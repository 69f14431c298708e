inarow_add_tests(exactness_test.cpp minimax.cpp player_test.cpp solver_test.cpp)
