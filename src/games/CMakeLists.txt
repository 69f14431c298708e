inarow_library_layer(games USES count support)

# The inner loops need this much of -O3, and their planes kept from memcpy. All of -O3 builds more slowly.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  target_compile_options(inarow_games PRIVATE -ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops -fno-tree-loop-distribute-patterns )
endif()
