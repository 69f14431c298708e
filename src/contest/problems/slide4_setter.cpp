// The suites of Slide4. The original's compact suite is stored, and a variant's is derived on the spot.
#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "contest/problems/setter.hpp"
#include "contest/problems/slide4_boards.hpp"
#include "contest/problems/slide4_model.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {
namespace {

constexpr std::uint64_t candidates_per_distance = 2'000;
// How many moves the search for a board that exposes one form may try.
constexpr std::uint64_t steps_per_form = 2'000'000;
constexpr std::uint64_t steps_per_rare_form = 50'000;

// A pass that counts as a move shortens a solution only where a free one does.
bool within(Scope scope, MistakeModel& model, Case input) {
  return scope == Scope::every_input || (input.right != 0 && !model.fails(slide_quirk::free_pass, input));
}

// Takes from each pile in turn, so a pile that runs out leaves the rest even.
template <class Usable>
void deal(Piles piles, std::size_t wanted, const Usable& usable, std::vector<Case>& suite) {
  while (!piles.empty()) {
    for (std::vector<Case>& pile : piles) {
      if (suite.size() == wanted) return;
      while (!pile.empty() && !usable(pile.back())) pile.pop_back();
      if (pile.empty()) continue;
      suite.push_back(pile.back());
      pile.pop_back();
    }
    std::erase_if(piles, [](const std::vector<Case>& pile) { return pile.empty(); });
  }
}

class Slide4Setter final : public Setter {
 public:
  Slide4Setter(const ProblemRules& rules, const Control& control) : rules_(rules) {
    if (rules.size.cells() > most_slide4_cells) {
      throw LimitError(Limit::size, support::concat(to_string(rules), ": a problem's board has at most ",
                                                    most_slide4_cells, " cells"));
    }
    possible_inputs_ = count_boards(rules.family()).to_uint64().value_or(0);
    support::Work work(control);
    if (rules.is_original()) {
      recall_suite(work);
    } else {
      derive_suite(work);
    }
  }

  [[nodiscard]] ProblemFacts facts() const override { return {possible_inputs_, {sample_}, reach_.moves}; }

  [[nodiscard]] std::vector<Case> compact_suite(Scope scope) const override {
    Slide4Model model(rules_, reach_);
    std::vector<Case> cases = compact_;
    std::erase_if(cases, [&](Case input) { return !within(scope, model, input); });
    return cases;
  }

  void add_sample(std::vector<Case>& suite, std::uint64_t count, std::uint64_t seed, Scope scope,
                  const Control& control) const override {
    if (count == 0) return;
    count = std::min(count, possible_inputs_);
    if (count == possible_inputs_ && !can_survey(rules_)) {
      throw LimitError(Limit::size,
                       support::concat(to_string(rules_), " has ", count, " boards, too many to take all"));
    }
    std::set<std::uint64_t> taken;
    for (const Case input : suite) taken.insert(input.code);
    Slide4Model model(rules_, reach_);
    support::Work work(control);
    const auto usable = [&](Case input) {
      work.poll();
      return input.right <= reach_.moves && !taken.contains(input.code) && within(scope, model, input);
    };
    deal(draw_piles(rules_, count + suite.size(), seed, work), suite.size() + count, usable, suite);
  }

  [[nodiscard]] std::string input_text(std::uint64_t code) const override {
    return slide4_text(rules_.size, code, '\n') + '\n';
  }

  [[nodiscard]] std::string file_name(Case input) const override {
    return support::concat('d', input.right, '-', slide4_text(rules_.size, input.code, '-'));
  }

  [[nodiscard]] bool starts_with_line(Case input) const override { return input.right == 0; }

  [[nodiscard]] std::unique_ptr<MistakeModel> make_model() const override {
    return std::make_unique<Slide4Model>(rules_, reach_);
  }

 private:
  void recall_suite(support::Work& work) {
    sample_ = slide4_code(slide4_sample);
    for (const std::string_view board : compact_slide4_boards()) {
      const auto solution = shortest({.board = parse_board(board), .connect = rules_.connect}, work.part());
      if (!solution) throw CheckError("a board of the compact suite has no solution");
      compact_.push_back({slide4_code(board), static_cast<std::uint32_t>(solution->distance())});
    }
  }

  // Boards of every distance, in turn.
  std::vector<Case> candidates(support::Work& work) {
    const bool has_room = rules_.connect <= std::max(rules_.size.width, rules_.size.height) &&
                          rules_.connect <= std::max(rules_.black, rules_.white);
    const Piles piles = has_room ? draw_piles(rules_, candidates_per_distance, 0, work) : Piles();
    if (piles.size() < 2) {
      throw InputError(to_string(rules_) + ": no board was found on which a move makes the first line");
    }
    reach_.moves = static_cast<unsigned>(piles.size() - 1);
    if (can_survey(rules_))
      possible_inputs_ -= survey(rules_.family(), work.part(1, support::Shown::part)).unsolvable;
    std::vector<Case> boards;
    deal(piles, piles.size() * candidates_per_distance, [](Case /*board*/) { return true; }, boards);
    return boards;
  }

  void add_first(const std::vector<Case>& boards, Slide4Model& model, const Form& form) {
    const Scope scope = form.is_open_point() ? Scope::every_input : Scope::without_open_points;
    const auto exposes = [&](Case board) {
      return model.fails(form.quirks, board) && within(scope, model, board);
    };
    if (form.kind != FormKind::common && std::ranges::any_of(compact_, exposes)) return;
    std::uint64_t steps = 0;
    for (const Case board : boards) {
      if (exposes(board)) return compact_.push_back(board);
      steps += model.steps();
      if (steps > (form.kind == FormKind::rare ? steps_per_rare_form : steps_per_form)) return;
    }
  }

  // A board of each distance, and the first that exposes each form of each mistake.
  void derive_suite(support::Work& work) {
    const std::vector<Case> boards = candidates(work);
    work.stage("finding the traps");
    Slide4Model model(rules_, reach_);
    std::vector<int> tried(reach_.moves + 1);
    std::vector<bool> covered(reach_.moves + 1);
    for (const Case board : boards) {
      if (++tried[board.right] > 32) continue;
      work.poll();
      require_solved_in_time(rules_, model, board.code);
      reach_.steps = std::max(reach_.steps, model.steps());
      if (covered[board.right] || !within(Scope::without_open_points, model, board)) continue;
      covered[board.right] = true;
      compact_.push_back(board);
    }
    sample_ = compact_.at(compact_.size() / 2).code;
    for (const Form& form : model.forms()) {
      work.poll();
      add_first(boards, model, form);
    }
    std::ranges::sort(compact_, {},
                      [](Case board) { return std::tuple(board.right == 0, board.right, board.code); });
    compact_.erase(std::ranges::unique(compact_, {}, &Case::code).begin(), compact_.end());
  }

  ProblemRules rules_;
  Slide4Reach reach_;
  std::uint64_t possible_inputs_ = 0;
  std::uint64_t sample_ = 0;
  std::vector<Case> compact_;
};

}  // namespace

std::unique_ptr<Setter> make_slide4_setter(const ProblemRules& rules, const Control& control) {
  return std::make_unique<Slide4Setter>(rules, control);
}

}  // namespace inarow::contest
