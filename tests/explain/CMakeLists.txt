inarow_add_tests(command_test.cpp reasons_test.cpp ../solve/free_minimax.cpp ../solve/minimax.cpp)
