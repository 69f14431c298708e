inarow_library_sources(
  big_count.cpp
  buffer.cpp
  cpu.cpp
  machine.cpp
  stored_file.cpp
  thread_pool.cpp
  work.cpp)

find_path(INAROW_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(inarow_src_support SYSTEM PRIVATE ${INAROW_XXHASH_INCLUDE_DIR})
target_link_libraries(inarow_src_support PRIVATE inarow::gmp)
target_compile_definitions(inarow_src_support PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
