inarow_add_tests(command_test.cpp exactness_test.cpp free_exactness_test.cpp free_minimax.cpp free_solver_test.cpp
                 long_solve_test.cpp many_test.cpp ranks_test.cpp recall_test.cpp
                 minimax.cpp order_test.cpp packed_book_test.cpp solver_test.cpp storage_test.cpp)
