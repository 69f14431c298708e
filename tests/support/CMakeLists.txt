inarow_add_tests(big_count_test.cpp machine_test.cpp random_test.cpp stored_file_test.cpp work_test.cpp)
