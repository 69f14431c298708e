inarow_add_tests(exactness_test.cpp minimax.cpp)
