// Builds a book from its deepest positions up. Only those are searched, or swept: every other score
// follows from the scores one move on.
#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/layer_scores.hpp"
#include "inarow/solve.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/stored/packed_book.hpp"
#include "solve/drop/stored/score_file.hpp"
#include "support/files/file_lock.hpp"
#include "support/text/concat.hpp"
#include "support/work/buffer.hpp"

namespace inarow {
namespace solve::drop {
namespace {

constexpr std::chrono::seconds least_time_between_saves{5};

/// A packed book holds the line of perfect play from every position of up to this many stones.
constexpr int stones_with_lines = 2;
constexpr std::size_t most_packed_bytes = std::size_t{1} << 30U;

/// Each layer shows only what the next step needs, so the whole may need more.
void require_at_least(std::uint64_t more_bytes, const support::Work& work) {
  if (more_bytes <= work.memory_free()) return;
  throw LimitError(Limit::memory, support::concat("a book this deep needs at least ",
                                                  support::describe_bytes(work.memory_used() + more_bytes),
                                                  ", but the memory limit is ",
                                                  support::describe_bytes(work.memory_limit())));
}

/// Sorts, and can be stopped while it does.
void sort_keys(std::span<Bitboard> keys, support::Work& work) {
  std::uint64_t comparisons = 0;
  std::sort(keys.begin(), keys.end(), [&](Bitboard a, Bitboard b) {
    if (++comparisons % (1U << 20U) == 0) work.poll();
    return a < b;
  });
}

/// The keys of the unfinished positions one move on from `layer`, in ascending order.
support::Buffer<Bitboard> next_layer(const BitLayout& layout, std::span<const Bitboard> layer,
                                     support::Work& work) {
  const std::size_t most = layer.size() * layout.columns_from_centre().size();
  require_at_least(most * sizeof(Bitboard), work);
  support::Buffer<Bitboard> found(work, most);
  std::size_t size = 0;
  for (std::size_t i = 0; i < layer.size(); ++i) {
    if (i % 4096 == 0) work.poll();
    const BitPosition position = layout.position_of(layer[i]);
    for (const int column : layout.columns_from_centre()) {
      if (layout.is_open(position, column) && !layout.wins(position, column)) {
        found[size++] = layout.key(layout.after(position, column));
      }
    }
  }
  sort_keys(found.span().first(size), work);
  support::Buffer<Bitboard> distinct(
      work, static_cast<std::size_t>(std::unique(found.begin(), found.begin() + size) - found.begin()));
  std::copy_n(found.begin(), distinct.size(), distinct.begin());
  return distinct;
}

BitPosition position_from(const ScoredBoard& board, const BitLayout& layout, int stones) {
  const auto with_guard_row = [&](std::uint64_t cells) {
    Bitboard bits = 0;
    for (int i = 0; i < layout.size().width; ++i)
      bits |= Bitboard{cells} >> (i * layout.size().height) << (i * layout.stride()) & layout.column(i);
    return bits;
  };
  const std::uint64_t mover = stones % 2 == 0 ? board.blacks : board.stones ^ board.blacks;
  return {with_guard_row(mover), with_guard_row(board.stones), stones};
}

class BookBuilder {
 public:
  BookBuilder(const BookQuestion& question, std::filesystem::path file, const Control& control)
      : layout_(question.size, question.connect),
        file_(std::move(file)),
        sweep_(question.sweep),
        work_(control) {
    if (file_.extension() == packed_book_extension) {
      throw InputError(support::concat("a name that ends in ", packed_book_extension,
                                       " is for a packed book, which cannot grow"));
    }
    if (question.depth < 0) throw InputError("the depth of a book cannot be negative");
    const int depth = std::min(question.depth, layout_.cells() - 1);
    if (sweep_ && !can_score_layer({question.size, question.connect, depth})) {
      throw LimitError(Limit::size, support::concat("a ", to_string(question.size),
                                                    " board is too large for a sweep; leave that out"));
    }
    std::error_code ignored;
    if (std::filesystem::exists(file_, ignored)) old_.emplace(file_, book_kind, layout_);
    list_positions(depth);
    knowledge_->use_as_book(records_.span());
    engine_.enter(work_, Seat::only);
  }

  BookSummary build() {
    save();  // A file that cannot be written is found out before any work is lost.

    const auto is_solved = [](const Record& record) { return record.bounds().is_exact(); };
    const auto resumed = static_cast<std::uint64_t>(std::ranges::count_if(records_, is_solved));
    try {
      if (sweep_) sweep_deepest(*sweep_);
      work_.stage("solving the book's positions", records_.size());
      work_.advance(static_cast<std::uint64_t>(std::ranges::count_if(records_, is_solved)));
      for (std::size_t stones = layers_.size(); stones-- > 0;) {
        for (const Bitboard key : layers_[stones]) solve_position(key);
      }
    } catch (const LimitError& error) {
      save();
      throw LimitError(
          error.limit(),
          support::say("book_stopped", "{}; {} of {} positions are saved, and can be used or resumed",
                       error.message(), std::ranges::count_if(records_, is_solved), records_.size()));
    } catch (const CheckError&) {
      throw;  // What was found since the last save is in doubt.
    } catch (const Error&) {
      save();
      throw;
    }
    save();
    return {.positions = records_.size() + old_records().size() - resumed, .resumed = old_records().size()};
  }

  BookSummary pack(const std::filesystem::path& packed) {
    const auto index = OpeningIndex::make(layout_, depth(), most_packed_bytes);
    if (!index) throw LimitError(Limit::size, "a book this deep is too large to pack");
    // The table of a search may take all that is not set aside.
    support::Charge room(work_);
    require_at_least(index->size(), work_);
    room.add(index->size());
    support::StoredFileWriter writer(packed, packed_book_kind);
    const BookSummary summary = build();
    work_.stage("finding the lines of perfect play");
    std::set<std::string> games;
    add_perfect_games(Game({layout_.size(), layout_.connect()}), games);
    work_.stage("packing the book");
    room.clear();
    writer.write_string(
        packed_contents(layout_, depth(), *index, records_.span(), {games.begin(), games.end()}, work_));
    writer.commit();
    return summary;
  }

 private:
  [[nodiscard]] int depth() const { return static_cast<int>(layers_.size()) - 1; }

  /// From this position, and from the shallow ones that follow it.
  void add_perfect_games(const Game& start, std::set<std::string>& games) {
    if (start.outcome() != Outcome::ongoing) return;
    std::string columns;
    for (const Cell move : start.moves()) columns.push_back(static_cast<char>(move.column));
    for (const Cell move : engine_.perfect_line(start, engine_.score(start)))
      columns.push_back(static_cast<char>(move.column));
    if (std::cmp_greater(columns.size(), depth())) games.insert(columns);
    if (std::cmp_greater_equal(start.moves().size(), std::min(stones_with_lines, depth() - 1))) return;
    for (const Cell move : engine_.ordered_moves(start)) {
      Game next = start;
      next.play(move);
      add_perfect_games(next, games);
    }
  }

  [[nodiscard]] std::span<const Record> old_records() const {
    return old_ ? old_->records() : std::span<const Record>{};
  }

  void list_positions(int depth) {
    work_.stage("listing the book's positions", static_cast<std::uint64_t>(depth));
    layers_.emplace_back(work_, 1)[0] = layout_.key({});
    std::size_t total = 1;
    for (int stones = 1; stones <= depth; ++stones, work_.advance()) {
      layers_.push_back(next_layer(layout_, layers_.back().span(), work_));
      total += layers_.back().size();
    }
    require_at_least(total * (sizeof(Bitboard) + sizeof(Record)), work_);
    support::Buffer<Bitboard> keys(work_, total);
    Bitboard* end = keys.begin();
    for (const auto& layer : layers_) end = std::copy(layer.begin(), layer.end(), end);
    sort_keys(keys.span(), work_);
    records_ = support::Buffer<Record>(work_, total);
    for (std::size_t i = 0; i < total; ++i) {
      if (i % 4096 == 0) work_.poll();
      records_[i] = Record::of(keys[i], find_bounds(old_records(), keys[i]));
    }
  }

  /// Null if no game goes on there.
  [[nodiscard]] Record* record_of(Bitboard key) {
    Record* found = std::partition_point(records_.begin(), records_.end(),
                                         [&](const Record& other) { return other.key() < key; });
    return found != records_.end() && found->key() == key ? found : nullptr;
  }

  void sweep_deepest(const std::filesystem::path& folder) {
    const auto is_solved = [&](Bitboard key) { return find_bounds(records_.span(), key).is_exact(); };
    if (std::ranges::all_of(layers_.back(), is_solved)) return;
    const auto keep = [&](const ScoredBoard& board) {
      const Bitboard key = layout_.key(position_from(board, layout_, depth()));
      Record* record = record_of(key);
      if (record == nullptr) return;
      // Its mirror image, or a search before, may have given it a score already.
      const Bounds bounds = record->bounds().with({board.score, board.score});
      if (!bounds.is_exact()) throw CheckError("two proofs about one position disagree");
      *record = Record::of(key, bounds);
    };
    score_layer({layout_.size(), layout_.connect(), depth()}, {.checkpoint = folder}, keep,
                work_.part(1, support::Shown::part));
  }

  void solve_position(Bitboard key) {
    Record& record = *record_of(key);
    work_.poll();
    if (record.bounds().is_exact()) return;
    const BitPosition position = layout_.position_of(key);
    const bool deepest = static_cast<std::size_t>(position.count) + 1 == layers_.size();
    const int score = deepest ? engine_.score_of(position) : best_of_next(position);
    record = Record::of(key, {score, score});
    work_.advance();
    if (work_.elapsed() >= next_save_) save();
  }

  [[nodiscard]] int best_of_next(const BitPosition& position) const {
    if (layout_.can_win_now(position)) return win_score(layout_.cells(), position.count + 1);
    int best = no_bound;
    for (const int column : layout_.columns_from_centre()) {
      if (!layout_.is_open(position, column)) continue;
      best =
          std::max(best, -find_bounds(records_.span(), layout_.key(layout_.after(position, column))).upper);
    }
    return best;
  }

  void save() {
    const auto start = work_.elapsed();
    write_score_file(file_, book_kind, layout_, old_records(), records_.span());
    const auto end = work_.elapsed();
    next_save_ = end + std::max<std::chrono::milliseconds>(least_time_between_saves, 20 * (end - start));
  }

  BitLayout layout_;
  std::filesystem::path file_;
  support::FileLock lock_{file_};
  std::optional<std::filesystem::path> sweep_;
  support::Work work_;
  std::optional<ScoreFile> old_;
  std::vector<support::Buffer<Bitboard>> layers_;  ///< By the number of stones.
  support::Buffer<Record> records_;
  std::shared_ptr<Knowledge> knowledge_ = std::make_shared<Knowledge>(
      SolverOptions{.size = layout_.size(), .connect = layout_.connect(), .built_in_book = false});
  DropEngine engine_{knowledge_};
  std::chrono::milliseconds next_save_{0};
};

}  // namespace
}  // namespace solve::drop

BookSummary build_book(const BookQuestion& question, const std::filesystem::path& file,
                       const Control& control) {
  return solve::drop::BookBuilder(question, file, control).build();
}

BookSummary pack_book(const BookQuestion& question, const std::filesystem::path& file,
                      const std::filesystem::path& packed, const Control& control) {
  if (packed.extension() != solve::drop::packed_book_extension) {
    throw InputError(
        support::concat("the name of a packed book must end in ", solve::drop::packed_book_extension));
  }
  return solve::drop::BookBuilder(question, file, control).pack(packed);
}

}  // namespace inarow
