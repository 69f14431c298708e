// Inclusion and exclusion over lines. The boards with no line are the sum, over every choice S of lines for
// each colour, of (-1)^|S| times the boards that hold S. A line is chosen just before its first cell is read,
// and a state is the unread cells that the choice covers. Lines that cross in an unread cell already exclude
// one another, and many choices cancel, so these states are far fewer than those of the open lines.
//
// The mover has won if its lines have cells in common. Those are adjacent, so they outnumber the steps
// between them by one. The won boards are thus a sum over *marks*, each of them negative:
//   - a cell that S covers. This takes the boards with no line from those with no line but through that cell.
//   - a run of K + n cells that holds all the mover's lines, once for each of their K - 1 - n common steps.
// By symmetry, marks are only made in the wedge that is read last, when the table is already shrinking.
#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "count/placing/reading.hpp"
#include "count/placing/stone_tally.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count::placing {
namespace {

constexpr std::size_t most_cover_words = 4;

// A run reaches one step beyond its line.
std::size_t cover_words(const Pass& pass) {
  const int span =
      pass.connect > pass.length ? 1 : std::min(pass.connect * (pass.breadth + 1) + 1, pass.cells());
  return static_cast<std::size_t>(span + 63) / 64;
}

// A key is the mover's cover, the other's, and the mark. A cell is the bit of its number, modulo the bits of
// a cover. Until a state has a mark, either colour may be the mover.
template <std::size_t Capacity>
class Covers final : public LineAutomaton {
 public:
  Covers(const Pass& pass, TallyPlan& plan)
      : pass_(&pass),
        words_(cover_words(pass)),
        most_stones_((pass.stones.value_or(2 * pass.cells()) + 1) / 2),
        puts_off_(pass.by_stones || pass.stones) {
    LinesByCell lines_from(static_cast<std::size_t>(pass.cells()));
    for (int cell = 0; cell < pass.cells(); ++cell) add_layers(cell, lines_from);
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
      if (layer->job == Job::choose) link_line(*layer, lines_from);
    }
    const int payments = 2 * static_cast<int>(std::bit_width(4U * static_cast<unsigned>(pass.connect)));
    layers_.insert(layers_.end(), static_cast<std::size_t>(payments), {.job = Job::wait});
    if (puts_off_) layers_.insert(layers_.end(), static_cast<std::size_t>(pass.cells()), {.job = Job::fill});
    for (const Layer& layer : layers_) plan.layers.push_back(tally_layer(layer.job));
    layers_.push_back({.job = Job::judge});
  }

  [[nodiscard]] std::size_t key_words() const override { return 2 * words() + 1; }

  std::size_t successors(int number, const Word* key, Word origin, Word* out) const override {
    const Layer& layer = layers_[static_cast<std::size_t>(number)];
    const Key from = unpack(key);
    Output output{out, origin, from.marking.unpaid};
    switch (layer.job) {
      case Job::choose:
        choose(layer, static_cast<std::uint32_t>(number), from, output);
        break;

      case Job::read:
        read(layer, from, output);
        break;
      case Job::wait:
        emit(from, gap, output);
        break;
      case Job::fill:
        emit_each(from, {movers_stone, others_stone, gap}, output);
        break;
      case Job::judge:
        judge(from, output);
        break;
    }
    return output.size;
  }

  // A layer changes only its own cells and those of the next line, and may swap or flip the rest.
  [[nodiscard]] Word affinity(int number, const Word* key) const override {
    const Layer& layer = layers_[std::min(static_cast<std::size_t>(number), layers_.size() - 1)];
    const Cover none{};
    const Cover& next = layer.next_in_lane != 0 ? layers_[layer.next_in_lane].cells : none;
    const Key from = unpack(key);
    Word sum = 0;
    for (const Cover& cover : from.covers) {
      Word hash = 0;
      Cover rest{};
      for (std::size_t word = 0; word < words(); ++word)
        rest[word] = cover[word] & ~layer.cells[word] & ~next[word];
      if (layer.ends_slice) rest = std::min(rest, flipped(rest, layer.cell));
      for (std::size_t word = 0; word < words(); ++word) hash = support::mix_bits(hash + rest[word]);
      sum += hash;
    }
    return sum;
  }

 private:
  using Cover = std::array<Word, Capacity>;

  // Along the board and across it.
  static constexpr std::array<std::array<int, 2>, 4> directions{{{1, 1}, {1, -1}, {1, 0}, {0, 1}}};
  static constexpr std::array<std::size_t, 4> flipped_directions{1, 0, 2, 3};

  // The layer that chooses the line that starts at each cell in each direction, or 0.
  using LinesByCell = std::vector<std::array<std::uint32_t, directions.size()>>;

  enum class Job : std::uint8_t { choose, read, wait, fill, judge };

  struct Run {
    int weight = 0;
    bool may_lengthen = false;  // A longer one has a weight.
  };

  struct Layer {
    Job job = Job::read;
    int cell = 0;
    Cover cells{};
    bool ends_slice = false;
    int weight = 0;  // Of a mark on the cell.
    std::size_t direction = 0;
    // The layers that choose these lines, or 0.
    std::uint32_t next_in_lane = 0;
    std::uint32_t flipped = 0;
    std::vector<Run> runs{};  // Those that end with this line, by their cells beyond K.
  };

  struct Mark {
    std::uint32_t last_of_run;  // The layer that chooses the last line so far, or 0 once the run has ended.
    std::uint8_t run_excess;    // Its cells beyond K.
    std::uint8_t is_made;
    std::uint16_t unpaid;  // The paths have yet to be multiplied by 1 more than this.

    friend auto operator<=>(const Mark&, const Mark&) = default;
  };

  struct Key {
    std::array<Cover, 2> covers;
    Mark marking;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  struct Output {
    Word* next;
    Word origin;
    unsigned unpaid;
    std::size_t size = 0;
  };

  [[nodiscard]] std::size_t words() const noexcept { return Capacity == 1 ? 1 : words_; }
  [[nodiscard]] int flipped(int cell) const noexcept {
    return cell + pass_->breadth - 1 - 2 * (cell % pass_->breadth);
  }
  void add_cell(Cover& cover, int cell) const noexcept {
    const auto bit = static_cast<std::size_t>(cell);
    cover[bit / 64 % words()] |= Word{1} << bit % 64;
  }

  // For a cover of cells after `last_read`.
  [[nodiscard]] Cover flipped(const Cover& cover, int last_read) const noexcept {
    Cover image{};
    const std::size_t bits = 64 * words();
    const std::size_t first = static_cast<std::size_t>(last_read + 1) % bits;
    for (std::size_t word = 0; word < words(); ++word) {
      for (Word rest = cover[word]; rest != 0; rest &= rest - 1) {
        const std::size_t bit = 64 * word + static_cast<std::size_t>(std::countr_zero(rest));
        add_cell(image, last_read + 1 + flips_[bit >= first ? bit - first : bit + bits - first]);
      }
    }
    return image;
  }

  void add_layers(int cell, LinesByCell& lines_from) {
    if (flips_.size() < 64 * words()) flips_.push_back(flipped(cell));
    const int reach = pass_->connect - 1;
    for (std::size_t direction = 0; direction < directions.size(); ++direction) {
      const auto [along, across] = directions.at(direction);
      const int end = cell % pass_->breadth + reach * across;
      if (cell / pass_->breadth + reach * along >= pass_->length || end < 0 || end >= pass_->breadth ||
          reach >= most_stones_)
        continue;
      lines_from[static_cast<std::size_t>(cell)].at(direction) = static_cast<std::uint32_t>(layers_.size());
      Layer& layer = layers_.emplace_back(Layer{.job = Job::choose, .cell = cell, .direction = direction});
      for (int step = 0; step <= reach; ++step)
        add_cell(layer.cells, cell + step * (along * pass_->breadth + across));
    }
    Layer& layer =
        layers_.emplace_back(Layer{.cell = cell,
                                   .ends_slice = (cell + 1) % pass_->breadth == 0,
                                   .weight = pass_->mover.may_win ? wedge_weight(*pass_, cell, cell) : 0});
    add_cell(layer.cells, cell);
  }

  // The later lines must have been linked.
  void link_line(Layer& layer, const LinesByCell& lines_from) const {
    const auto line_from = [&](int cell, std::size_t direction) {
      return lines_from[static_cast<std::size_t>(cell)].at(direction);
    };
    layer.flipped = line_from(flipped(layer.cell), flipped_directions.at(layer.direction));
    if (!pass_->mover.may_win || pass_->connect == 1) return;
    const auto [along, across] = directions.at(layer.direction);
    const int step = along * pass_->breadth + across;
    const int steps = pass_->connect - 1;
    layer.next_in_lane = line_from(layer.cell + step, layer.direction);
    layer.runs.resize(static_cast<std::size_t>(steps));
    for (int excess = 0; excess < steps; ++excess) {
      Run& run = layer.runs[static_cast<std::size_t>(excess)];
      // The cells common to the lines of a run have the same middle as the run.
      run.weight = (steps - excess) * wedge_weight(*pass_, layer.cell, layer.cell + (steps - excess) * step);
      if (layer.next_in_lane == 0 || excess + 1 == steps) continue;
      const Run longer = layers_[layer.next_in_lane].runs[static_cast<std::size_t>(excess) + 1];
      run.may_lengthen = longer.weight != 0 || longer.may_lengthen;
    }
  }

  [[nodiscard]] TallyLayer tally_layer(Job job) const noexcept {
    if (job == Job::read) return {puts_off_ ? TallyLayer::Kind::cover : TallyLayer::Kind::site, 1};
    return job == Job::fill ? TallyLayer{TallyLayer::Kind::fill, 1} : TallyLayer{TallyLayer::Kind::pause, 0};
  }

  [[nodiscard]] Key unpack(const Word* words_of_key) const noexcept {
    Key key{};
    for (std::size_t word = 0; word < words(); ++word) {
      key.covers[0][word] = words_of_key[word];
      key.covers[1][word] = words_of_key[words() + word];
    }
    key.marking = std::bit_cast<Mark>(words_of_key[2 * words()]);
    return key;
  }

  void write(const Key& key, unsigned transition, Output& output) const noexcept {
    const bool swaps = key.marking.is_made == 0 && key.covers[0] < key.covers[1];
    for (std::size_t word = 0; word < words(); ++word) {
      output.next[word] = key.covers[swaps ? 1 : 0][word];
      output.next[words() + word] = key.covers[swaps ? 0 : 1][word];
    }
    output.next[2 * words()] = std::bit_cast<Word>(key.marking);
    output.next[2 * words() + 1] = output.origin + (swaps ? transition ^ swaps_colours : transition);
    output.next += 2 * words() + 2;
    ++output.size;
  }

  // The path counter only adds, so a weight is paid off over the next layers: halved if even, or else less 1.
  void emit(Key key, unsigned transition, Output& output) const noexcept {
    if (output.unpaid != 0) {
      const bool is_even = output.unpaid % 2 == 1;
      key.marking.unpaid = static_cast<std::uint16_t>(is_even ? output.unpaid / 2 : output.unpaid - 1);
      write(key, transition, output);
      if (!is_even) key.marking.unpaid = 0;
    }
    write(key, transition, output);
  }

  void emit_each(const Key& key, std::initializer_list<unsigned> labels, Output& output) const noexcept {
    for (const unsigned label : labels) emit(key, label, output);
  }

  static Mark mark_of_weight(int weight) noexcept {
    return {0, 0, 1, static_cast<std::uint16_t>(weight - 1)};
  }

  // Returns the flag for the transition.
  static unsigned make_mover(std::size_t colour, Key& key) noexcept {
    if (colour == 0) return 0;
    std::swap(key.covers[0], key.covers[1]);
    return swaps_colours;
  }

  [[nodiscard]] int size_of(const Cover& cover) const noexcept {
    int cells = 0;
    for (std::size_t word = 0; word < words(); ++word) cells += std::popcount(cover[word]);
    return cells;
  }

  // Gives the line to that colour, unless it cannot have it.
  bool give(const Cover& line, std::size_t colour, Key& key) const noexcept {
    Word clash = 0;
    for (std::size_t word = 0; word < words(); ++word) {
      clash |= key.covers[1 - colour][word] & line[word];
      key.covers[colour][word] |= line[word];
    }
    return clash == 0 && (!pass_->stones || size_of(key.covers[colour]) <= most_stones_);
  }

  // The mover's run has come as far as this line.
  void end_or_lengthen_run(const Layer& layer, Key key, unsigned swap, Output& output) const noexcept {
    const std::uint8_t excess = key.marking.run_excess;
    const Run run = layer.runs[excess];
    if (run.weight != 0)
      write({key.covers, mark_of_weight(run.weight)}, unsigned{mark} | negates | swap, output);
    key.marking = {layer.next_in_lane, static_cast<std::uint8_t>(excess + 1), 1, 0};
    if (run.may_lengthen && give(layers_[layer.next_in_lane].cells, 0, key)) write(key, mark | swap, output);
  }

  void choose(const Layer& layer, std::uint32_t number, const Key& from, Output& output) const noexcept {
    if (number != 0 && from.marking.last_of_run == number) return end_or_lengthen_run(layer, from, 0, output);
    const unsigned label = from.marking.is_made != 0 ? mark : gap;
    bool cancels = false;
    for (std::size_t colour = 0; colour < 2; ++colour) {
      Key to = from;
      if (!give(layer.cells, colour, to)) continue;
      // To choose a line that is already covered undoes leaving it out.
      cancels = to.covers[colour] == from.covers[colour];
      if (!cancels) emit(to, label | negates, output);
      if (from.marking.is_made != 0 || layer.runs.empty()) continue;
      const unsigned swap = make_mover(colour, to);
      end_or_lengthen_run(layer, to, swap, output);
    }
    if (!cancels) emit(from, label, output);
  }

  void read(const Layer& layer, Key key, Output& output) const noexcept {
    unsigned label = gap;
    for (unsigned colour = 0; colour < 2; ++colour) {
      for (std::size_t word = 0; word < words(); ++word) {
        if ((key.covers[colour][word] & layer.cells[word]) != 0) label = movers_stone + colour;
        key.covers[colour][word] &= ~layer.cells[word];
      }
    }
    if (layer.ends_slice) key = lesser_image(key, layer.cell);
    if (label == gap && !puts_off_) emit_each(key, {movers_stone, others_stone}, output);
    emit(key, label, output);
    if (label == gap || key.marking.is_made != 0 || layer.weight == 0) return;
    const unsigned swap = make_mover(label - movers_stone, key);
    write({key.covers, mark_of_weight(layer.weight)}, label | negates | swap, output);
  }

  // Between slices, a state and its flipped image have the same future.
  [[nodiscard]] Key lesser_image(const Key& key, int last_read) const noexcept {
    Key image{{flipped(key.covers[0], last_read), flipped(key.covers[1], last_read)}, key.marking};
    if (key.marking.last_of_run != 0) image.marking.last_of_run = layers_[key.marking.last_of_run].flipped;
    const auto rank = [](Key ranked) {
      if (ranked.covers[0] < ranked.covers[1]) std::swap(ranked.covers[0], ranked.covers[1]);
      return ranked;
    };
    return std::pair(rank(image), image) < std::pair(rank(key), key) ? image : key;
  }

  // Each colour has been the mover of a won board, so a board with no line counts twice too.
  void judge(const Key& key, Output& output) const noexcept {
    if (key.marking.is_made != 0) return emit({}, mover_won, output);
    if (pass_->mover.may_have_no_line) emit_each({}, {no_line, no_line_swapped}, output);
  }

  const Pass* pass_;
  std::size_t words_;
  int most_stones_;  // Of one colour.
  bool puts_off_;

  std::vector<Layer> layers_;
  std::vector<int> flips_;  // The image of each of the first cells.
};

}  // namespace

bool suits_covers(const Pass& pass) {
  const auto is_free = [](const Side& side) {
    const auto may_be_either = [](std::uint8_t permits) {
      return (permits & may_hold) != 0 && (permits & may_lack) != 0;
    };
    return !side.needs_first && !side.needs_last &&
           std::ranges::all_of(side.alternatives.front(), may_be_either);
  };
  // On a full board each colour settles the other, so the pairs are few.
  return is_free(pass.mover) && is_free(pass.other) && !pass.is_folded() && !pass.is_full &&
         cover_words(pass) <= most_cover_words;
}

Reading read_covers(support::Work& work, const Pass& pass) {
  TallyPlan plan{.merges_swaps = true, .stones = pass.stones};
  Reading reading{.automata = {}, .paths_per_board = 2};
  if (cover_words(pass) == 1) {
    reading.automata.lines = std::make_unique<Covers<1>>(pass, plan);
  } else {
    reading.automata.lines = std::make_unique<Covers<most_cover_words>>(pass, plan);
  }
  reading.layers = static_cast<int>(plan.layers.size()) + 1;
  reading.automata.order = make_stone_tally(work, pass, std::move(plan));
  return reading;
}

}  // namespace inarow::count::placing
