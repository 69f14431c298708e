inarow_add_tests(command_test.cpp file_test.cpp lemma_test.cpp prove_test.cpp soundness_test.cpp)

# The checker alone, with no library and no folder of headers.
add_executable(verify ${PROJECT_SOURCE_DIR}/checker/verify.cpp)
target_compile_options(verify PRIVATE -O0)
add_dependencies(test_proof verify)
