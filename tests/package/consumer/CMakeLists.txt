# A project outside inarow. It fetches the library from INAROW_URL, or else finds the installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(INAROW_URL)
  include(FetchContent)
  FetchContent_Declare(inarow GIT_REPOSITORY ${INAROW_URL} GIT_TAG main)
  FetchContent_MakeAvailable(inarow)
else()
  find_package(inarow 1 REQUIRED)
endif()

# A shared library can hold the static one.
add_library(answers SHARED answers.cpp)
target_link_libraries(answers PRIVATE inarow::inarow)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE answers)
