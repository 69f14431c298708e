// Every sentence of an explanation, in English and in Chinese. The front ends show them as they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/explain.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// --lang, for a question that gives reasons.
[[nodiscard]] Parameter reasons_language_parameter();

/// About one position, in the call's language and with its columns. The call and the game must outlast it.
class Sentences {
 public:
  Sentences(const Call& call, const Game& game);

  [[nodiscard]] bool is_chinese() const noexcept { return chinese_; }
  /// Each `{}` takes the next value, in both languages.
  template <class... Values>
  [[nodiscard]] std::string say(std::string_view english, std::string_view chinese,
                                const Values&... values) const {
    return support::say("", chinese_ ? chinese : english, values...).text;
  }

  [[nodiscard]] std::string side(Colour colour) const;
  /// "White wins with its third stone from here (score -18)".
  [[nodiscard]] std::string value(int score) const;
  [[nodiscard]] std::string of(const Threat& threat) const;
  /// A sentence or a few for each reason. They leave the value out.
  [[nodiscard]] std::vector<std::string> each_of(const MoveExplanation& found) const;
  [[nodiscard]] std::string of(const MoveExplanation& found) const;

 private:
  /// Whose plan it is, seen from the move that is explained.
  enum class Role : std::uint8_t { own, reply, missed };

  [[nodiscard]] std::string where(Cell move) const;
  [[nodiscard]] std::string cell(Cell cell, bool with_parity = false) const;
  [[nodiscard]] std::string cells(std::span<const Cell> cells, bool either, bool with_parity = false) const;
  [[nodiscard]] std::string stone(int number) const;
  [[nodiscard]] std::string effect(const Effect& effect) const;
  [[nodiscard]] std::string following_up(const Plan& plan) const;
  [[nodiscard]] std::string finish(const Plan& plan) const;
  /// `moves` is the length of the plan's line.
  [[nodiscard]] std::string point(const Plan& plan, std::size_t moves) const;
  [[nodiscard]] std::string lead_in(const Plan& plan, Role role) const;
  [[nodiscard]] std::string deciding_threat(const Plan& plan) const;
  void add_plan(std::vector<std::string>& parts, const Plan& plan, std::size_t moves, Role role) const;

  const Call& call_;
  const Game& game_;
  bool chinese_;
};

}  // namespace inarow::request
