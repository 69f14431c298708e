inarow_library_layer(
  support
  USES platform
  SOURCES atomic_file.cpp
          big_count.cpp
          buffer.cpp
          checkpoint_folder.cpp
          checksum.cpp
          file_lock.cpp
          file_snapshot.cpp
          message.cpp
          stored_file.cpp
          thread_pool.cpp
          work.cpp)

# Both are used as headers alone.
find_path(INAROW_BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp REQUIRED)
find_path(INAROW_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(inarow_support SYSTEM PRIVATE ${INAROW_BOOST_INCLUDE_DIR} ${INAROW_XXHASH_INCLUDE_DIR})
