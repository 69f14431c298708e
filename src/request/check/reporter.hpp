// Tells what a check found, in English or in Chinese.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "contest/problems/problem.hpp"
#include "inarow/contest.hpp"
#include "request/check/document.hpp"
#include "support/text/message.hpp"

namespace inarow::request {

/// "BWBO/WBWB/BWBW/WBWO" or "2 2 3", which `answer` reads too.
[[nodiscard]] std::string one_line_input(Problem problem, std::string_view input);
/// That of the simplest fault, or nothing.
[[nodiscard]] std::string failing_input(Problem problem, const CheckReport& report);
/// "no-columns+wrap"
[[nodiscard]] std::string mistake_ids(const CheckReport& report);

class Reporter {
 public:
  Reporter(const contest::ProblemRules& rules, Language language, Control control);

  /// The title starts with the program's name, if it has one.
  [[nodiscard]] Document account(const ProgramResult& program) const;
  /// The account, and further failing cases.
  [[nodiscard]] Section section(const ProgramResult& program) const;
  /// A row a program, and then the mistakes that they share.
  [[nodiscard]] Document overview(const ClassReport& report) const;

  /// Each `{}` takes the next value, so both sentences hold them in the same order.
  template <class... Values>
  [[nodiscard]] std::string tell(std::string_view english, std::string_view chinese,
                                 const Values&... values) const {
    return support::fill_in("", chinese_ ? chinese : english, {support::as_message(values)...}).text;
  }
  /// "3 cases", or the number alone in Chinese.
  [[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun) const;

 private:
  [[nodiscard]] const std::string& pick(const std::string& english, const std::string& chinese) const {
    return chinese_ ? chinese : english;
  }
  [[nodiscard]] std::string name_of(Verdict verdict) const;
  [[nodiscard]] std::string verdict_of(const ProgramResult& program) const;
  [[nodiscard]] std::string actual(const FailedCase& failure) const;
  [[nodiscard]] std::string caution_text(Caution caution, const CheckReport& report) const;
  [[nodiscard]] std::string tally(const CheckReport& report) const;
  void add_summary(Document& out, const ProgramResult& program) const;
  void add_failure(Document& out, const FailedCase& failure) const;
  void add_slides(Document& out, Board board) const;
  void add_game(Document& out, std::string_view input) const;
  void add_crash(Document& out, const CrashSite& crash) const;
  void add_mistakes(Document& out, const Explanation& explanation) const;
  void add_explanations(Document& out, const CheckReport& report) const;
  void add_open_point(Document& out, const CheckReport& report, OpenPoint point) const;

  contest::ProblemRules rules_;
  bool chinese_;
  Control control_;
};

}  // namespace inarow::request
