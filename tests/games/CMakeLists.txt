inarow_add_tests(published_test.cpp)
