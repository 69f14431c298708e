// Connect3 has so few inputs that every suite holds them all.
#include <algorithm>
#include <utility>

#include "contest/problems/connect3_model.hpp"
#include "contest/problems/setter.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {
namespace {

void require_countable(const ProblemRules& rules, support::Work& work) {
  const auto [width, height] = rules.size;
  if ((width + 1) * height > 32)
    refuse_variant(rules, "its bitboard holds 32 cells, a spare column included");
  if (rules.connect > std::max(width, height)) return;  // nobody wins, which the caller finds
  Connect3Model model(rules);
  for (int first = (width + 1) / 2; first >= 1; --first) {
    work.poll();
    if (model.ends_in_time(0, Connect3Input{static_cast<unsigned>(first)}.code())) continue;
    refuse_variant(
        rules, support::concat("from column ", first, " it tries more than ", most_connect3_steps, " moves"));
  }
}

class Connect3Setter final : public Setter {
 public:
  Connect3Setter(const ProblemRules& rules, const Control& control) : rules_(rules) {
    support::Work work(control);
    if (!rules.is_original()) require_countable(rules, work);
    CountQuestion question{.size = rules.size, .connect = rules.connect, .outcome = Outcome::white};
    for (int first = 1; first <= rules.size.width; ++first) {
      question.first_column = first;
      for (const CountRow& row : count_by(question, {Breakdown::last_cell}, work.part())) {
        const Cell cell = row.last_cell.value_or(Cell{});
        const Connect3Input input{static_cast<unsigned>(first), static_cast<unsigned>(cell.row),
                                  static_cast<unsigned>(cell.column)};
        cases_.push_back({input.code(), static_cast<std::uint32_t>(row.count.to_uint64().value_or(0))});
      }
    }
    std::ranges::sort(cases_, {}, [](Case input) { return std::pair(input.right, input.code); });
    if (cases_.back().right == 0)
      throw InputError(to_string(rules) + ": White never wins, so every answer is 0");
  }

  [[nodiscard]] ProblemFacts facts() const override {
    if (rules_.is_original())
      return {cases_.size(), {Connect3Input{2, 2, 3}.code(), Connect3Input{3, 4, 4}.code()}};
    return {cases_.size(), {std::ranges::find_if(cases_, &Case::right)->code}};
  }

  [[nodiscard]] std::vector<Case> compact_suite(Scope /*scope*/) const override { return cases_; }

  void add_sample(std::vector<Case>& /*suite*/, std::uint64_t /*count*/, std::uint64_t /*seed*/,
                  Scope /*scope*/, const Control& /*control*/) const override {}

  [[nodiscard]] std::string input_text(std::uint64_t code) const override {
    const auto [first_column, row, column] = Connect3Input::from_code(code);
    return support::concat(first_column, '\n', row, ' ', column, '\n');
  }

  [[nodiscard]] std::string file_name(Case input) const override {
    const auto [first_column, row, column] = Connect3Input::from_code(input.code);
    return support::concat('x', first_column, "-a", row, "-b", column);
  }

  [[nodiscard]] bool starts_with_line(Case /*input*/) const override { return false; }

  [[nodiscard]] std::unique_ptr<MistakeModel> make_model() const override {
    return std::make_unique<Connect3Model>(rules_);
  }

 private:
  ProblemRules rules_;
  std::vector<Case> cases_;
};

}  // namespace

std::unique_ptr<Setter> make_connect3_setter(const ProblemRules& rules, const Control& control) {
  return std::make_unique<Connect3Setter>(rules, control);
}

}  // namespace inarow::contest
