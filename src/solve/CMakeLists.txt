inarow_library_layer(solve USES platform support)
# The kernels take most of the layer's time to build, and seldom change.
set_source_files_properties(drop/search/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Without these files, the library has no built-in book, or orders its moves without the network.
file(GLOB data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.opening ${PROJECT_SOURCE_DIR}/data/*.network)
inarow_embed(
  inarow_solve
  HEADER solve/drop/stored/data_files.hpp
  FUNCTION inarow::solve::drop::data_file
  FOLDER ${PROJECT_SOURCE_DIR}/data
  FILES ${data_files})
