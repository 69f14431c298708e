find_package(nlohmann_json 3.10 REQUIRED)

inarow_layer(
  request
  USES contest count notation picture platform slide support
  SOURCES api.cpp
          arguments.cpp
          batch.cpp
          call.cpp
          json.cpp
          line_reader.cpp
          position.cpp
          quantity.cpp
          question.cpp
          questions.cpp
          released.cpp
          reply.cpp
          contest/commands.cpp
          contest/parameters.cpp
          count/conditions.cpp
          count/count.cpp
          count/estimate.cpp
          count/legal.cpp
          count/odds.cpp
          count/positions.cpp
          count/range.cpp
          count/table.cpp
          count/term.cpp
          play/move.cpp
          play/positions.cpp
          play/review.cpp
          play/values.cpp
          play/wording.cpp
          slide/family.cpp
          slide/shortest.cpp
          solve/book.cpp
          solve/no_gravity.cpp
          solve/solve.cpp
          solve/solvers.cpp)
target_link_libraries(inarow_request PUBLIC inarow::inarow nlohmann_json::nlohmann_json)
if(INAROW_SANITIZE OR INAROW_CHEAP_BUILD)
  target_compile_options(inarow_request PRIVATE -O0)
endif()
if(INAROW_CHECKER)
  target_sources(inarow_request PRIVATE contest/check.cpp contest/html.cpp contest/overview.cpp
                                        contest/plain_text.cpp contest/reporter.cpp contest/tables.cpp)
  set_source_files_properties(questions.cpp PROPERTIES COMPILE_DEFINITIONS INAROW_CHECKER)
endif()
