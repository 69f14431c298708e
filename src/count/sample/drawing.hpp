// What samples and lists have in common, with gravity and without.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "inarow/count.hpp"
#include "legal/goal.hpp"
#include "support/numbers/random.hpp"
#include "support/work/work.hpp"

namespace inarow::count {

using Receiver = std::function<void(const Position&)>;

[[nodiscard]] inline legal::Goal goal_of(const CountQuestion& question) {
  return {question.connect, question.first_column, question.outcome, question.last_row, question.last_column};
}

[[noreturn]] void refuse_empty_set();

[[nodiscard]] BigCount random_below(const BigCount& bound, support::Random& random);

/// Numbers the boards that meet a question's conditions, without regard to symmetry.
class Catalogue {
 public:
  virtual ~Catalogue() = default;

  [[nodiscard]] virtual const BigCount& positions() const = 0;
  /// How many ranks fit in memory at once.
  [[nodiscard]] virtual std::size_t batch_size() const = 0;
  /// Shows the boards of these ranks in their order, but for those for which one of their images stands.
  virtual void visit(std::vector<BigCount> ranks, const std::function<void(const Board&)>& see) = 0;
  virtual void add_game(Position& position) = 0;
};

/// A board has at most `images`, itself included.
void sample_by_rank(Catalogue& catalogue, std::uint64_t images, const SampleOptions& options,
                    const Receiver& receive);
/// In the order of their one-line forms. Throws CheckError unless there are `total`.
void list_catalogue(support::Work& work, Catalogue& catalogue, const BigCount& total, bool with_games,
                    const Receiver& receive);

/// Has all threads call `draw` with the number of a sample and room for it and some that follow. It adds one
/// to the number after each. `receive` gets the samples in order, on the calling thread, even if a limit cuts
/// a round.
void sample_in_rounds(support::Work& work, Size size, std::uint64_t samples, const Receiver& receive,
                      const std::function<void(std::uint64_t&, std::span<Position>)>& draw);

/// `sample_positions` and `list_positions` without gravity. `total` is the question's count.
namespace placing {
void sample(const CountQuestion& question, const SampleOptions& options, const Receiver& receive,
            const Control& control);
void list(support::Work& work, const CountQuestion& question, const BigCount& total, bool with_games,
          const Receiver& receive);
}  // namespace placing

}  // namespace inarow::count
