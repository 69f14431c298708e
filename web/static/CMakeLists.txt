# The library and the request layer as WebAssembly. web/build-static configures this with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(inarow_static LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(INAROW_BUILD_REQUEST ON)
set(INAROW_CHECKER OFF)
add_compile_options(-Oz -fwasm-exceptions -msimd128)
add_compile_definitions(NDEBUG _LIBCPP_ENABLE_EXPERIMENTAL)
add_subdirectory(../.. inarow EXCLUDE_FROM_ALL)

# The last level given is the one that counts, so these outrank a layer's own.
set(engines count games legal rules slide solve support values)
file(GLOB layers RELATIVE ${PROJECT_SOURCE_DIR}/../../src ../../src/*/CMakeLists.txt)
list(TRANSFORM layers REPLACE "/.*" "")
foreach(layer IN LISTS layers)
  if(layer IN_LIST engines)
    target_compile_options(inarow_${layer} PRIVATE -O2)
  else()
    target_compile_options(inarow_${layer} PRIVATE -Oz)
  endif()
endforeach()
# With SIMD, xxhash.h includes a header of Emscripten's where C++ cannot compile it.
target_compile_options(inarow_support PRIVATE -mno-simd128)

add_executable(inarow_wasm engine.cpp)
set_target_properties(inarow_wasm PROPERTIES OUTPUT_NAME inarow)
target_link_libraries(inarow_wasm PRIVATE inarow_request)
target_link_options(
  inarow_wasm
  PRIVATE
  -fwasm-exceptions
  --no-entry
  -sEXPORT_ES6
  -sENVIRONMENT=worker
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,HEAPU8
  -sALLOW_MEMORY_GROWTH
  # With the stack below the data, an overflow traps and cannot change an answer.
  -sSTACK_SIZE=4MB
  -Wl,--stack-first
  # A higher level runs Binaryen, and the toolchain's is too old for its Emscripten.
  -O1
  -Wno-version-check
  # Without Binaryen, every index and address would stay padded to five bytes.
  -Wl,--compress-relocations,--strip-debug
  # Emscripten builds each system library that it lacks. These keep to the C library and the compiler's
  # run-time library that come built, which saves two minutes.
  -sAUTO_NATIVE_LIBRARIES=0
  -sSUPPORT_LONGJMP=0
  -nolibc
  -lc-debug
  -lmalloc)
