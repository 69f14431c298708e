#include "request/explain/sentences.hpp"

#include <cstddef>
#include <vector>

#include "request/contest/parameters.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"

namespace inarow::request {
namespace {

bool is_of_one_line(const Plan& plan) {
  return plan.tactic == Tactic::zugzwang || plan.tactic == Tactic::attack;
}

}  // namespace

Parameter reasons_language_parameter() {
  Parameter language = language_parameter();
  language.help = "The language of the reasons (default: the locale's)";
  return language;
}

Sentences::Sentences(const Call& call, const Game& game)
    : call_(call), game_(game), chinese_(read_language(call.arguments) == Language::chinese) {}

std::string Sentences::side(Colour colour) const {
  return say(side_name(colour), colour == Colour::black ? "黑方" : "白方");
}

std::string Sentences::where(Cell move) const {
  const std::string name = plain(shown_move(call_, move));
  return game_.rules().gravity ? say("in column {}", "在第 {} 列", name) : say("at {}", "在 {} ", name);
}

std::string Sentences::cell(Cell cell, bool with_parity) const {
  if (!game_.rules().gravity) return say("{}", " {} ", plain(shown_move(call_, cell)));
  std::string name = say("row {}, column {}", "第 {} 行第 {} 列", cell.row, shown_column(call_, cell.column));
  if (!with_parity) return name;
  return name +
         (cell.row % 2 == 1 ? say(" (an odd row)", "（奇数行）") : say(" (an even row)", "（偶数行）"));
}

std::string Sentences::cells(std::span<const Cell> cells, bool either, bool with_parity) const {
  std::string text;
  for (const Cell one : cells) {
    if (!text.empty()) text += either ? say(" or at ", "或") : say(" and at ", "和");
    text += cell(one, with_parity);
  }
  return text;
}

std::string Sentences::stone(int number) const {
  return say("its {} stone from here", "从现在起的第 {} 子",
             chinese_ ? std::to_string(number) : ordinal(number));
}

std::string Sentences::value(int score) const {
  if (score == 0) return say("a draw (score 0)", "和棋（分值 0）");
  return say("{} wins with {} (score {})", "{}以{}获胜（分值 {}）",
             side(score > 0 ? game_.to_move() : opponent(game_.to_move())),
             stone(winning_stone(game_, score)), score);
}

std::string Sentences::of(const Threat& threat) const {
  const std::string start =
      say("{} has a threat at {}", "{}在{}有威胁", side(threat.player), cell(threat.cell, true));
  if (threat.cut_off_by) {
    return say("{}, which can never be reached: whoever takes {} wins.",
               "{}，但永远走不到：谁下到{}，谁就获胜。", start, cell(*threat.cut_off_by));
  }
  return threat.playable ? say("{}, which is playable now.", "{}，现在就能落子。", start)
                         : say("{}, which is not playable yet.", "{}，暂时还不能落子。", start);
}

std::string Sentences::effect(const Effect& effect) const {
  const std::string mover = side(game_.to_move());
  const std::string other = side(opponent(game_.to_move()));
  const std::string at = cells(effect.cells, effect.reason == Reason::leaves_threat);
  switch (effect.reason) {
    case Reason::blocks:
      return say("It blocks {}'s threat at {}.", "这步挡住了{}在{}的威胁。", other, at);
    case Reason::threatens:
      return say("It threatens to win at {}, so {} must block.", "这步威胁在{}获胜，{}必须去挡。", at, other);
    case Reason::makes_threat:
      return say("It makes a threat at {}, for later.", "这步在{}做出威胁，留待以后。",
                 cells(effect.cells, false, true));
    case Reason::gives_up_threat:
      return say("It gives up {}'s threat at {}, which {} can now block.",
                 "这步放弃了{}在{}的威胁，{}现在可以把它挡住。", mover, at, other);
    case Reason::leaves_threat:
      return say("It leaves {} to win at once at {}.", "这步任由{}在{}立即获胜。", other, at);
    case Reason::plays_under_threat:
      return say("It lets {} win on the cell above, at {}.", "这步让{}在上面一格，即{}获胜。", other, at);
    default:
      return say("After it, neither side can make a line.", "这步之后，双方都不可能再连成一线。");
  }
}

std::string Sentences::following_up(const Plan& plan) const {
  const std::string player = side(plan.player);
  const std::string other = side(opponent(plan.player));
  const std::string start = say("{} can answer every move in the same column, so that {} never makes a line",
                                "{}可以每一手都跟在同一列，使{}永远连不成线", player, other);
  if (plan.cells.empty()) return plan.wins ? say("{} and {} does", "{}，而{}能连成", start, player) : start;
  return say("{}; {} loses at the latest when it must play under {}'s threat at {}",
             "{}；{}最迟在不得不下到{}位于{}的威胁之下时落败", start, other, player,
             cells(plan.cells, true, plan.tactic == Tactic::follow_up));
}

std::string Sentences::finish(const Plan& plan) const {
  const std::string winner = side(plan.player);
  const std::string loser = side(opponent(plan.player));
  if (plan.finish == Finish::two_threats) {
    return say("{} threatens to win at {}, and {} can block only one", "{}同时威胁在{}获胜，{}只能挡住一处",
               winner, cells(plan.cells, false), loser);
  }
  if (plan.finish == Finish::threat_above_threat) {
    return say("{} threatens to win at {}, and if {} blocks, {} wins on the cell above",
               "{}威胁在{}获胜，{}若去挡，{}就在上面一格获胜", winner, cell(plan.cells.front()), loser,
               winner);
  }
  if (plan.finish == Finish::following_up) return following_up(plan);
  return say("{} has no safe move, and must play under {}'s threat at {}",
             "{}已无安全的着法，只能下在{}位于{}的威胁之下", loser, winner, cells(plan.cells, true));
}

std::string Sentences::deciding_threat(const Plan& plan) const {
  const std::string at = cell(*plan.threat, true);
  if (plan.threat_stone == 0)
    return say("The threat at {} is on the board already.", "位于{}的威胁已经在棋盘上。", at);
  return say("In that line, {} makes the threat at {} with {}.",
             "在这条变化中，{}做出位于{}的威胁，用的是{}。", side(plan.player), at, stone(plan.threat_stone));
}

std::string Sentences::point(const Plan& plan, std::size_t moves) const {
  const std::string player = side(plan.player);
  const std::string other = side(opponent(plan.player));
  if (plan.tactic == Tactic::forcing) {
    return say("{} goes from threat to threat, and each reply is forced, until {}",
               "{}连续做出威胁，对方每一手都是被迫的，直到{}", player, finish(plan));
  }
  if (plan.tactic == Tactic::attack)
    return say("{} builds a fork: in the end {}", "{}逐步做成双重威胁：最后{}", player, finish(plan));
  if (plan.tactic != Tactic::zugzwang) return finish(plan);

  const std::string fight = say("{} loses the fight for the last moves", "{}输掉了最后几手的争夺", other);
  if (plan.finish == Finish::following_up)
    return say("{}: where the line stops, {}", "{}：到这条变化结束时，{}", fight, finish(plan));
  const std::size_t filled = moves - 3;  // Between the first move and the last two.
  return say("{}: after the first move {} more cells are filled, an {} number, and then {}",
             "{}：第一手之后又填了 {} 格，是{}数，于是{}", fight, filled,
             filled % 2 == 1 ? say("odd", "奇") : say("even", "偶"), finish(plan));
}

std::string Sentences::lead_in(const Plan& plan, Role role) const {
  if (is_of_one_line(plan)) {
    return role == Role::missed ? say("In one line of that win, ", "在该胜法的一条变化中，")
                                : say("In the line shown, ", "在所示的变化中，");
  }
  // Without this, the words would seem to tell of the move that was played.
  if (role == Role::missed) return say("In that win, ", "在该胜法中，");
  if (role == Role::own && plan.tactic == Tactic::forcing) return "";
  const bool forks = role == Role::own && plan.tactic == Tactic::fork && plan.finish != Finish::no_safe_move;
  return forks ? say("It forks: ", "这步形成双重威胁：") : say("Then ", "此后");
}

void Sentences::add_plan(std::vector<std::string>& parts, const Plan& plan, std::size_t moves,
                         Role role) const {
  const std::string first = where(plan.first_move);
  if (plan.tactic == Tactic::line) {  // The effects tell of the other side's.
    if (role == Role::own) parts.push_back(say("It makes a line.", "这步连成一线。"));
    if (role == Role::missed)
      parts.push_back(say("It misses a win at once {}.", "这步错过了{}立即获胜的机会。", first));
    return;
  }
  if (role == Role::missed)
    parts.push_back(say("It misses a win that starts {}.", "这步错过了{}落子的胜法。", first));
  if (role == Role::reply && !is_of_one_line(plan))
    parts.push_back(say("{} answers {}.", "{}{}应一手。", side(plan.player), first));
  parts.push_back(say("{}{}.", "{}{}。", lead_in(plan, role), point(plan, moves)));
  if (plan.tactic == Tactic::zugzwang || (plan.tactic == Tactic::attack && plan.threat_stone <= 1))
    parts.push_back(deciding_threat(plan));
}

std::vector<std::string> Sentences::each_of(const MoveExplanation& found) const {
  std::vector<std::string> parts;
  parts.reserve(found.effects.size());
  for (const Effect& one : found.effects) parts.push_back(effect(one));
  if (found.plan)
    add_plan(parts, *found.plan, found.line.size(),
             found.plan->player == game_.to_move() ? Role::own : Role::reply);
  if (found.missed) add_plan(parts, *found.missed, found.missed_line.size(), Role::missed);
  const Reason last = found.reasons().back();
  if (last == Reason::no_short_reason) {
    parts.push_back(say("No short reason for the result was found; the line shows best play.",
                        "没有找到能说明这个结果的简短理由；所示的变化是双方的最佳着法。"));
  } else if (last == Reason::from_book) {
    parts.push_back(say("The result is the opening book's; ask about this move alone for its whole line.",
                        "这个结果来自开局库；单独询问这一步，可以得到完整的变化。"));
  }
  return parts;
}

std::string Sentences::of(const MoveExplanation& found) const {
  std::string text;
  for (const std::string& part : each_of(found))
    support::append(text, text.empty() || chinese_ ? "" : " ", part);
  return text;
}

}  // namespace inarow::request
