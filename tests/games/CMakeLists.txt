inarow_add_tests(checkpoint_test.cpp engines_test.cpp limits_test.cpp published_test.cpp questions_test.cpp
                 records_test.cpp)
