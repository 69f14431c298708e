inarow_library_layer(solve USES platform support)

# Without these files, the library has no built-in book, or orders its moves without the network.
file(GLOB data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.opening ${PROJECT_SOURCE_DIR}/data/*.network)
inarow_embed(
  inarow_solve
  HEADER solve/stored/data_files.hpp
  FUNCTION inarow::solve::data_file
  FOLDER ${PROJECT_SOURCE_DIR}/data
  FILES ${data_files})
