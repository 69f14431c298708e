// The published tables in tests/data.
#pragma once

#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/values.hpp"

namespace inarow::values {

inline std::vector<ValueRow> published_table(const std::string& board) {
  std::vector<ValueRow> rows;
  for (const auto& row : harness::read_csv("drop_by_value.csv")) {
    if (row.at("board") != board) continue;
    rows.push_back({std::stoi(row.at("stones")), std::stoull(row.at("black")), std::stoull(row.at("white")),
                    std::stoull(row.at("draw"))});
  }
  return rows;
}

}  // namespace inarow::values
