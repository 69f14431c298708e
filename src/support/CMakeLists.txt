inarow_library_layer(support USES platform)

# Both are used as headers alone.
find_path(INAROW_BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp REQUIRED)
find_path(INAROW_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(inarow_support SYSTEM PRIVATE ${INAROW_BOOST_INCLUDE_DIR} ${INAROW_XXHASH_INCLUDE_DIR})
