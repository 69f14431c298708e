inarow_add_tests(checkpoint_test.cpp command_test.cpp exactness_test.cpp limits_test.cpp published_test.cpp ranks_test.cpp scores_test.cpp)
