inarow_library_layer(solve USES platform rules support)
# The kernels take most of the layer's time to build, and seldom change.
set_source_files_properties(drop/search/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Without these files, the library has no built-in book, or orders its moves without the network.
set(data ${PROJECT_SOURCE_DIR}/data)
set(header solve/drop/stored/data_files.hpp)
file(GLOB files CONFIGURE_DEPENDS ${data}/7x6-8.opening ${data}/*.network)
inarow_embed(inarow_solve HEADER ${header} FUNCTION inarow::solve::drop::data_file FOLDER ${data} FILES ${files})
if(NOT EMSCRIPTEN)
  file(GLOB files CONFIGURE_DEPENDS ${data}/7x6-12.opening)
  inarow_embed(inarow_solve HEADER ${header} FUNCTION inarow::solve::drop::large_data_file FOLDER ${data} FILES ${files})
endif()
