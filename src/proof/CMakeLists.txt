inarow_library_layer(proof USES checker platform solve support)
# The library checks proofs with checker/verify.cpp itself.
target_include_directories(inarow_proof PRIVATE ${PROJECT_SOURCE_DIR})
