// count --random-play.
#include "inarow/games.hpp"
#include "request/count/answers.hpp"

namespace inarow::request {

void give_odds(Term& term) {
  const CountQuestion& question = term.question;
  term.expect_rows(3);
  const Odds odds =
      random_play({question.size, question.connect, question.gravity}, term.control, term.options);
  term.table({"outcome", "fraction", "decimal"});
  const auto write = [&](Outcome outcome, const Chance& chance) {
    term.row({outcome, to_string(chance), to_decimal(chance)});
  };
  write(Outcome::black, odds.black);
  write(Outcome::white, odds.white);
  write(Outcome::draw, odds.draw);
}

}  // namespace inarow::request
