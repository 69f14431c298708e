inarow_library_layer(
  games
  LEVEL -O3 # g++ needs it to vectorise the sums of rows.
  USES support
  SOURCES chance.cpp
          checkpoint.cpp
          column_sweep.cpp
          futures.cpp
          games.cpp
          routes.cpp
          task.cpp
          multisets/arrangements.cpp
          multisets/block.cpp
          multisets/count.cpp
          multisets/profiles.cpp
          multisets/tuples.cpp
          residues/count.cpp
          residues/permutations.cpp
          residues/sides.cpp)
