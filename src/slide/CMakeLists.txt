inarow_library_sources(
  batch_solver.cpp
  bit_streams.cpp
  bound.cpp
  distances.cpp
  geometry.cpp
  hardest.cpp
  layout.cpp
  narration.cpp
  puzzle_draw.cpp
  puzzle_search.cpp
  ranking.cpp
  reorderer.cpp
  scout.cpp
  search.cpp
  selections.cpp
  shortest.cpp
  survey.cpp
  sweep.cpp
  symmetries.cpp
  table_file.cpp
)
# The files are small, and most of the time to compile each would go into the standard headers.
set_target_properties(inarow_src_slide PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
