inarow_library_layer(
  placing
  USES support
  SOURCES grid.cpp
          placing_solver.cpp
          scorer.cpp
          search.cpp
          table.cpp)
