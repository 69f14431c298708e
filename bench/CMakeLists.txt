add_executable(stopwatch EXCLUDE_FROM_ALL stopwatch.cpp)
target_link_options(stopwatch PRIVATE LINKER:--as-needed)
