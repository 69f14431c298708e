# Compiler and linker settings. None of them reaches a project that uses the library.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wimplicit-fallthrough)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlaps that do not exist in std::string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  # This warning takes a source file for a header once a unity build includes it.
  add_compile_options(-Wno-subobject-linkage)
endif()
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION version INAROW_USES_LIBCXX)
if(INAROW_USES_LIBCXX)
  # Before version 20, libc++ hides std::stop_token. Boost 1.74 still names std::unary_function.
  add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
endif()
if(WIN32 AND INAROW_USES_LIBCXX)
  # See src/platform/windows/utf8_paths.cpp.
  add_compile_definitions(__wide_to_char=inarow_wide_to_utf8 __char_to_wide=inarow_utf8_to_wide)
endif()
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0a00 NOMINMAX)
endif()
if(INAROW_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

if(INAROW_SANITIZE)
  add_compile_options(-fsanitize=${INAROW_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INAROW_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Sanitizers make this warning misfire, as on any local std::stop_source. The release build keeps it.
    add_compile_options(-Wno-maybe-uninitialized)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

  find_program(INAROW_CCACHE ccache)
  if(INAROW_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${INAROW_CCACHE})
  endif()

  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold INAROW_HAS_MOLD)
  if(INAROW_HAS_MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
  endif()
endif()
