#include "request/explain/reasons.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "request/explain/sentences.hpp"
#include "request/input/position.hpp"

namespace inarow::request {
namespace {

/// Those that the sentences name, in their order.
Json cells_named(const Call& call, const MoveExplanation& found) {
  Json list = Json::array();
  const auto add = [&](const std::vector<Cell>& cells) {
    for (const Cell cell : cells) {
      const Json named{{"row", cell.row}, {"column", shown_column(call, cell.column)}};
      if (std::find(list.begin(), list.end(), named) == list.end()) list.push_back(named);
    }
  };
  for (const Effect& effect : found.effects) add(effect.cells);
  if (found.plan) add(found.plan->cells);
  if (found.missed) add({found.missed->first_move});
  return list;
}

/// The winner's stone that makes the deciding threat, in the plan or else in the missed win.
Json threat_stone(const MoveExplanation& found) {
  const std::optional<Plan>& plan = found.plan && found.plan->threat ? found.plan : found.missed;
  return plan && plan->threat ? Json(plan->threat_stone) : Json();
}

}  // namespace

Columns with_reason_columns(const Call& call, Columns own) {
  own.insert(own.end(), {"reasons", "line", "explanation"});
  if (call.reply.format() == Format::json)
    own.insert(own.end(), {"cells", "missed_line", "missed_reason", "threat_stone"});
  return own;
}

Cells with_reason_cells(const Call& call, const Game& game, const std::optional<MoveExplanation>& found,
                        Cells own) {
  const std::size_t size = own.size() + with_reason_columns(call, {}).size();
  if (found) {
    Json reasons = Json::array();
    for (const Reason reason : found->reasons()) reasons.push_back(to_string(reason));
    const std::optional<Reason> missed = found->missed_reason();
    own.insert(own.end(), {reasons, shown_cells(call, found->line), Json(Sentences(call, game).of(*found)),
                           cells_named(call, *found), shown_cells(call, found->missed_line),
                           missed ? Json(to_string(*missed)) : Json(), threat_stone(*found)});
  }
  own.resize(size);
  return own;
}

void print_reasons(Call& call, const Game& game, const MoveExplanation& found) {
  const Sentences words(call, game);
  for (const std::string& sentence : words.each_of(found)) call.reply.line("  ", sentence);
  if (found.line.size() > 1)
    call.reply.line(words.say("  Line: {}", "  变化：{}", plain(shown_cells(call, found.line))));
  if (found.missed_line.size() > 1) {
    call.reply.line(
        words.say("  The missed win: {}", "  错过的胜法：{}", plain(shown_cells(call, found.missed_line))));
  }
}

}  // namespace inarow::request
