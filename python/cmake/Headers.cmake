# Gives pip's build its header-only libraries from the declared build requirements, whatever the system has.
# They are linked into the build folder, since pip's own folders have a new name each time, which defeats ccache.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})

# Links NAME to what lies at PATH in an installed package, if there is one.
function(inarow_link_from_package name package path)
  execute_process(
    COMMAND ${Python_EXECUTABLE} -c "import importlib.util as u; print(u.find_spec('${package}').origin)"
    OUTPUT_VARIABLE origin RESULT_VARIABLE is_missing ERROR_QUIET)
  cmake_path(GET origin PARENT_PATH folder)
  if(NOT is_missing)
    file(CREATE_LINK ${folder}/${path} ${headers}/${name} SYMBOLIC)
  endif()
endfunction()
inarow_link_from_package(boost libboost_headers include/boost)
inarow_link_from_package(nlohmann nlohmann_json include/nlohmann)
# The wheels of Python's xxhash lack the header, and Arrow's have a plain copy of it.
inarow_link_from_package(xxhash.h pyarrow include/arrow/vendored/xxhash/xxhash.h)

# scripts/release puts xxHash and CLI11 into third_party, in the source distribution alone.
list(PREPEND CMAKE_INCLUDE_PATH ${PROJECT_SOURCE_DIR}/third_party ${headers})
include_directories(SYSTEM ${headers})
set(nlohmann_json_DIR ${headers})
file(WRITE ${headers}/nlohmann_jsonConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
file(WRITE ${headers}/nlohmann_jsonConfig.cmake
     "if(NOT TARGET nlohmann_json::nlohmann_json)\n"
     "  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n"
     "endif()\n")

# No package of Python's has CLI11.
find_path(INAROW_CLI11_INCLUDE_DIR CLI/App.hpp)
if(NOT INAROW_CLI11_INCLUDE_DIR)
  message(WARNING "Without the headers of CLI11 (libcli11-dev), the package will lack the inarow command")
  set(INAROW_BUILD_PROGRAM OFF)
endif()
