// One board: iterative-deepening A* (IDA*) with a transposition table, under an admissible bound on the moves
// that each line still needs. Time is exponential in the distance; memory follows the states that are met.
// See docs/methods/sliding.md.
#include "slide/search/shortest.hpp"

#include "slide/search/search.hpp"

namespace inarow {

slide::Answer slide::answer_board(const SlideQuestion& question, bool count, const Control& control,
                                  SlideBounds* known) {
  const SearchContext context(question.board.size(), question.connect);
  if (control.stop.stop_requested()) throw Interrupted();
  support::Work work(control);
  Search search(context, {stones_of(question.board), question.first}, work);
  try {
    if (search.run() == Search::Verdict::none) return {};
    return {replay(question, *search.best()), count ? search.count_solutions() : BigCount()};
  } catch (const Interrupted&) {
    if (known != nullptr) *known = search.bounds();
    throw;
  } catch (const LimitError& cause) {
    throw search.unproven(cause);
  }
}

std::optional<SlideSolution> shortest(const SlideQuestion& question, const Control& control) {
  return slide::answer_board(question, false, control).solution;
}

BigCount count_shortest(const SlideQuestion& question, const Control& control) {
  return slide::answer_board(question, true, control).solutions;
}

}  // namespace inarow
