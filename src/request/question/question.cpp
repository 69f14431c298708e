#include "request/question/question.hpp"

#include <algorithm>

#include "inarow/board.hpp"

namespace inarow::request {

Parameter board_parameter(std::string_view fallback) {
  return {"board", Type::size, "WxH", "The board's columns and rows", fallback};
}

Parameter connect_parameter() {
  return {"connect", Type::integer, "K", "How many stones make a line", "4", 1, max_side};
}

Parameter seed_parameter(std::string_view help) { return {"seed", Type::natural, "N", help, "0"}; }

Parameter batch_parameter(std::string_view help) {
  return {.name = "batch", .help = help, .recorded = false};
}

Parameter format_parameter() {
  return {.name = "format",
          .type = Type::choice,
          .value = "FORMAT",
          .help = "The form of the answer",
          .words = {"text", "csv", "json"},
          .recorded = false};
}

std::vector<Parameter> common_parameters() {
  std::vector<Parameter> common{
      format_parameter(),
      {"threads", Type::integer, "N", "How many threads to use (default: the cores available)", "", 1, 1024},
      {"memory", Type::bytes, "SIZE",
       "Stop rather than use more, such as 4G (default: most of what is free)"},
      {"time-limit", Type::duration, "TIME",
       "Stop after this long, such as 30, 0.5 or 10m; in a batch, for each line"},
      {.name = "progress", .help = "Show progress, even where it is not shown by default"}};
  for (Parameter& parameter : common) parameter.recorded = false;
  return common;
}

std::vector<Parameter> all_parameters(const Question& question) {
  std::vector<Parameter> all = question.parameters;
  for (const Parameter& common : common_parameters()) {
    if (std::ranges::find(all, common.name, &Parameter::name) == all.end()) all.push_back(common);
  }
  return all;
}

}  // namespace inarow::request
