# cmake -DLAYER=NAME -DFOLDER=DIR -DUSES=LAYERS -DROOT=DIR -P CheckIncludes.cmake
cmake_minimum_required(VERSION 3.22)

# Only these may call the system: everything else must build wherever the C++ library does.
set(system_places "^(src/platform/|src/contest/process/)")
# Any other <NAME.h> counts as the system's.
set(libraries "^(xxhash|iconv|immintrin|mpi|Python)\\.h$|^(emscripten|nanobind)[./]")

file(GLOB_RECURSE files RELATIVE ${ROOT} ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
set(allowed inarow ${LAYER} ${USES})
foreach(file IN LISTS files)
  file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include")
  foreach(include IN LISTS includes)
    if(include MATCHES "include *\"(app/)?([^/\"]*)")
      if(NOT CMAKE_MATCH_2 IN_LIST allowed)
        message(SEND_ERROR "${file}: ${include}: the layer ${LAYER} may not use ${CMAKE_MATCH_2}")
      endif()
    elseif(include MATCHES "<([^>]*\\.h)>")
      set(header ${CMAKE_MATCH_1})
      if(NOT header MATCHES "${libraries}" AND NOT file MATCHES "${system_places}")
        message(SEND_ERROR "${file}: ${include}: calls to the system belong in src/platform")
      endif()
    endif()
  endforeach()
endforeach()
