inarow_library_layer(contest LEVEL -O1 USES notation platform support WITHOUT elsewhere export/package process)

# What a problem package holds besides its cases.
file(GLOB package_files CONFIGURE_DEPENDS export/package/*)
inarow_embed(
  inarow_contest
  HEADER contest/export/embedded.hpp
  FUNCTION inarow::contest::embedded_file
  FOLDER ${PROJECT_SOURCE_DIR}
  FILES examples/connect3.cpp examples/slide4.cpp ${package_files})

if(INAROW_CHECKER)
  add_subdirectory(process)
else()
  target_sources(inarow_contest PRIVATE elsewhere/no_checker.cpp)
endif()
