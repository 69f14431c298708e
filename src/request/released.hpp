// Where the API's first routes spell things otherwise than the command line. Programs rely on both, so
// the differences stay, and all of them are here. Every other question has one shape.
#pragma once

#include <string>
#include <string_view>

#include "request/question/arguments.hpp"

namespace inarow::request {

class ReleasedSpelling {
 public:
  ReleasedSpelling(std::string_view route, NamedTexts parameters);

  /// The call, as the command line would put it.
  [[nodiscard]] std::string_view question() const noexcept {
    return route_ == "analyze" ? "solve" : std::string_view(route_);
  }
  [[nodiscard]] const NamedTexts& parameters() const noexcept { return parameters_; }
  /// The caller's name for a parameter.
  [[nodiscard]] std::string_view spelling_of(std::string_view name) const {
    return has_moves_ && name == "position" ? "moves" : name;
  }
  /// Turns the command line's JSON into the API's.
  void respell(Json& document) const;

 private:
  [[nodiscard]] bool has(std::string_view name, std::string_view value = {}) const;
  [[nodiscard]] bool is_on(std::string_view flag) const;
  void imply(std::string_view name, std::string_view value);

  std::string route_;
  NamedTexts parameters_;
  bool has_moves_ = false;
  bool applies_ = false;
};

/// The route `board`, which has no command.
[[nodiscard]] Question board_question();

}  // namespace inarow::request
