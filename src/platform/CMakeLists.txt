# The headers serve every system. What differs is in a folder for each: posix with linux or macos, or windows.
# Any other system takes linux, whose calls fall back on plain POSIX.
if(WIN32)
  set(systems windows)
elseif(APPLE)
  set(systems posix macos)
else()
  set(systems posix linux)
endif()
list(TRANSFORM systems APPEND /*.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${systems})
inarow_library_layer(platform LEVEL -O1 SOURCES ${sources})
target_compile_definitions(inarow_platform PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
