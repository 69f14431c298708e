#include <algorithm>
#include <list>
#include <numeric>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/played_positions.hpp"
#include "play/position_source.hpp"
#include "play/steps.hpp"

namespace inarow {
namespace play {
namespace {

class DatasetMaker {
 public:
  using Receiver = std::function<void(const LabelledPosition&)>;

  DatasetMaker(Solver& solver, const DatasetQuestion& question, const Receiver& receive,
               const Control& control)
      : solver_(&solver),
        question_(question),
        receive_(&receive),
        rules_(solver.rules()),
        split_(question.split.value_or(question.all ? Split::any : Split::train)),
        stones_(question.stones.value_or(default_stones(rules_.size))),
        work_(control),
        batcher_(work_, [this](std::span<Game> games) { label(games); }) {
    check_stones(stones_, rules_.size);
    if (question.all && question.play) throw InputError("games do not reach all the positions");
    if (question.shard.index < 1 || question.shard.index > question.shard.count)
      throw InputError("a shard's index must be from 1 to the number of shards");
  }

  std::uint64_t make() {
    if (question_.all) {
      take_all();
    } else if (question_.play) {
      take_from_games();
    } else {
      take_in_turn();
    }
    batcher_.flush();
    return taken_;
  }

 private:
  [[nodiscard]] CountQuestion positions_of(int stones) const {
    return {.size = rules_.size,
            .connect = rules_.connect,
            .outcome = Outcome::ongoing,
            .stones = stones,
            .up_to_mirror = question_.up_to_mirror,
            .gravity = rules_.gravity};
  }

  void start_stage(std::uint64_t total) {
    work_.stage(support::say("labelling", "labelling positions"), total);
  }

  void take_all() {
    const auto counts = count_to_list(positions_of(0), stones_, work_);
    start_stage(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    const auto take_or_skip = [&](Game game) {
      if (!take(std::move(game))) work_.advance();
    };
    for (int stones = stones_.least; stones <= stones_.most; ++stones) {
      list_games(positions_of(stones), take_or_skip, work_);
    }
  }

  void take_in_turn() {
    start_stage(question_.positions);
    std::list<PositionSource> sources;
    for (int stones = stones_.least; stones <= stones_.most; ++stones) {
      sources.emplace_back(positions_of(stones), question_.seed, work_);
    }
    auto source = sources.begin();
    while (taken_ < question_.positions && !sources.empty()) {
      if (source == sources.end()) source = sources.begin();
      std::optional<Game> game = source->next();
      if (!game) {
        source = sources.erase(source);
      } else if (take(std::move(*game))) {
        ++source;
      }
    }
  }

  void take_from_games() {
    start_stage(question_.positions);
    const PlayerOptions player{
        .level = *question_.play, .seed = question_.seed, .built_in_book = solver_->options().built_in_book};
    PlayedPositions source(rules_, player, stones_,
                           question_.up_to_mirror ? Likeness::mirror : Likeness::none, work_);
    while (taken_ < question_.positions) {
      std::optional<Game> game = source.next();
      if (!game) return;
      take(std::move(*game));
    }
  }

  /// Whether the game is a row of the whole. Every shard draws all of those, and labels only its own.
  bool take(Game game) {
    work_.poll();
    if (split_ != Split::any && split_of(game) != split_) return false;
    if (question_.unforced && (can_make_line(game, Colour::black) || can_make_line(game, Colour::white)))
      return false;
    const std::uint64_t row = taken_++;
    const auto shards = static_cast<std::uint64_t>(question_.shard.count);
    if (std::cmp_equal((row % shards) + 1, question_.shard.index) && row / shards >= question_.skip) {
      batcher_.add(std::move(game));
    } else {
      work_.advance();
    }
    return true;
  }

  void label(std::span<Game> games) {
    std::size_t next = 0;
    const auto hand_over = [&](std::size_t index, Label found) {
      if (index != next) return;  // A limit has left a gap.
      (*receive_)({std::move(games[next++]), found.score, std::move(found.move_scores)});
      work_.advance();
    };
    Control limits = work_.part(2);
    if (limits.memory_bytes == 0 && !question_.all) limits.memory_bytes = table_bytes_;
    const std::uint64_t searched = solver_->positions_searched();
    solver_->label(games, {.score_only = question_.score_only}, hand_over, limits);
    fit_table((solver_->positions_searched() - searched) / games.size());
  }

  /// A solver's table grows with all that it has ever searched. Drawn rows share little of that, so unless
  /// the caller gives the memory, the table is held to what one row needs.
  void fit_table(std::uint64_t nodes_per_row) {
    constexpr std::uint64_t least_bytes = std::uint64_t{4} << 20U;
    constexpr std::uint64_t bytes_per_node = 256;
    const std::uint64_t wanted = std::max({table_bytes_, least_bytes, nodes_per_row * bytes_per_node});
    table_bytes_ = std::min(wanted, work_.memory_limit());
  }

  Solver* solver_;
  DatasetQuestion question_;
  const Receiver* receive_;
  Rules rules_;
  Split split_;
  StoneRange stones_;
  support::Work work_;
  Batcher batcher_;
  std::uint64_t taken_ = 0;
  std::uint64_t table_bytes_ = 0;  ///< No bound for the first batch, which shows how hard the rows are.
};

}  // namespace
}  // namespace play

StoneRange default_stones(Size size) noexcept {
  const int cells = size.cells();
  return {std::max(0, cells - 34), std::min(cells - 1, std::max(30, cells - 12))};
}

std::uint64_t make_dataset(Solver& solver, const DatasetQuestion& question,
                           const std::function<void(const LabelledPosition&)>& receive,
                           const Control& control) {
  return play::DatasetMaker(solver, question, receive, control).make();
}

}  // namespace inarow
