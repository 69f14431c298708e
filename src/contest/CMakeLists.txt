# The Kattis packages hold the model solutions and the files in package/, so the library embeds them.
set(embedded "#include \"contest/embedded.hpp\"\n")
foreach(problem IN ITEMS connect3 slide4)
  string(APPEND embedded "constinit const inarow::contest::PackageTexts inarow::contest::${problem}_texts{\n")
  foreach(file IN ITEMS ${PROJECT_SOURCE_DIR}/examples/${problem}.cpp
                        ${CMAKE_CURRENT_SOURCE_DIR}/package/${problem}.tex
                        ${CMAKE_CURRENT_SOURCE_DIR}/package/${problem}_validator.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND embedded "R\"embedded(${text})embedded\",\n")
  endforeach()
  string(APPEND embedded "};\n")
endforeach()
file(CONFIGURE OUTPUT embedded.cpp CONTENT "@embedded@" @ONLY)

inarow_library_sources(
  answer.cpp
  check.cpp
  compact_suite.cpp
  connect3_model.cpp
  descendants.cpp
  export.cpp
  files.cpp
  kattis.cpp
  mistakes.cpp
  runner.cpp
  setter.cpp
  slide4_model.cpp
  toolchain.cpp
  warden.cpp
  zip.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
# These files are short and share heavy standard headers, so together they compile much faster.
set_target_properties(inarow_src_contest PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
