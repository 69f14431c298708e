add_executable(stopwatch EXCLUDE_FROM_ALL stopwatch.cpp)
target_link_options(stopwatch PRIVATE LINKER:--as-needed)

find_package(CLI11 REQUIRED)
add_executable(fit_order EXCLUDE_FROM_ALL fit_order/fit_network.cpp fit_order/fit_weights.cpp fit_order/learner.cpp
                                          fit_order/main.cpp)
target_include_directories(fit_order PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fit_order PRIVATE inarow::inarow CLI11::CLI11)
