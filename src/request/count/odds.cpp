// count --random-play.
#include "inarow/games.hpp"
#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

void give_odds(Term& term) {
  term.expect_rows(3);
  const Odds odds = random_play(term.question.rules(), term.control, term.options);
  term.table({"outcome", "fraction", "decimal"});
  const auto write = [&](Outcome outcome, const Chance& chance) {
    term.row({outcome, to_string(chance), to_decimal(chance)});
  };
  write(Outcome::black, odds.black);
  write(Outcome::white, odds.white);
  write(Outcome::draw, odds.draw);
}

}  // namespace

CountKind odds_kind() {
  return {"--random-play", {"random-play", "no-gravity", "double-check", "checkpoint"}, give_odds};
}

}  // namespace inarow::request
