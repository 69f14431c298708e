inarow_layer(serve LEVEL -O0 USES notation platform request support SOURCES explorer.cpp gate.cpp http.cpp http_target.cpp
                                                                    scheduler.cpp serve.cpp)
target_include_directories(inarow_serve PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_serve PUBLIC inarow_request inarow_console)

# The page is part of the program. It is embedded as it stands, so a build needs no Node.
set(page_folder ${PROJECT_SOURCE_DIR}/web/page)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${page_folder}/*.html ${page_folder}/*.css ${page_folder}/*.js
     ${page_folder}/*.svg)
inarow_embed(inarow_serve HEADER app/serve/page.hpp FUNCTION inarow::serve::embedded_page_file
             FOLDER ${page_folder} FILES ${page_files})

target_include_directories(inarow_serve SYSTEM PRIVATE ${INAROW_BOOST_INCLUDE_DIR})
# The first definition leaves out what
# the thread sanitizer cannot follow. Boost 1.74 needs the others under C++20.
set_source_files_properties(
  http.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
             COMPILE_DEFINITIONS
             "BOOST_ASIO_DISABLE_FENCED_BLOCK;BOOST_ASIO_DISABLE_CO_AWAIT;BOOST_ASIO_HAS_STD_INVOKE_RESULT")
