inarow_library_layer(values USES platform support)

# Vectors never pass between functions that are compiled apart.
target_compile_options(inarow_values PRIVATE -Wno-psabi)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  target_compile_options(inarow_values PRIVATE -ftree-vectorize -fvect-cost-model=dynamic)
endif()
