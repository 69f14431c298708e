// Checks a proof of who wins a position of Connect Four, or of another k-in-a-row game. It takes no code
// from the solver. docs/methods/proof-format.md defines the file.
//     g++ -O2 -std=c++20 checker/verify.cpp -o verify && ./verify FILE
// Exit status: 0 proved, 1 the proof fails, 2 the file is no proof, 3 out of memory.
// A proof is a strategy for the winner, or for a draw one for each side. The checker plays it against every
// reply, and never takes a move back. Part 4 needs no trust: it suggests moves, and a bad one fails.
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace inarow::checker {

struct Refusal {
  int status;
  const char* cause;
};

inline void require(bool condition, int status, const char* otherwise) {
  if (!condition) throw Refusal{status, otherwise};
}

/// Lets a for loop go through a set, from its least member up.
template <std::size_t N>
struct Each {
  using Words = std::array<std::uint64_t, N / 64>;
  static_assert(std::bit_cast<Words>(std::bitset<N>(1))[0] == 1, "a set must keep its least members first");
  explicit Each(const std::bitset<N>& set) : words(std::bit_cast<Words>(set)) {}
  [[nodiscard]] Each begin() const { return *this; }
  [[nodiscard]] static int end() { return N / 64; }
  bool operator!=(int end) {
    while (at < end && words[at] == 0) ++at;
    return at < end;
  }
  int operator*() const { return 64 * at + std::countr_zero(words[at]); }
  void operator++() { words[at] &= words[at] - 1; }
  Words words;
  int at = 0;
};

template <std::size_t N>
int first(const std::bitset<N>& set) {
  for (const int member : Each(set)) return member;
  throw Refusal{1, "a set is empty"};
}

// ---- 1. The board ----

/// Cells count from 0, up each column and then to the right.
using Cells = std::bitset<128>;
constexpr int no_cell = 128;

struct Board {
  int width;
  int height;
  int connect;
  bool gravity;

  [[nodiscard]] int cells() const { return width * height; }

  /// Every `connect` cells in a row: up, to the right, or along a diagonal.
  [[nodiscard]] std::vector<Cells> lines() const {
    std::vector<Cells> found;
    for (int start = 0; start < cells(); ++start) {
      for (const auto& [right, up] : {std::pair(0, 1), {1, 0}, {1, 1}, {1, -1}}) {
        const int last_row = start % height + up * (connect - 1);
        if (start / height + right * (connect - 1) >= width || last_row < 0 || last_row >= height) continue;
        found.emplace_back();
        for (int i = 0; i < connect; ++i) found.back().set(start + i * (right * height + up));
      }
    }
    return found;
  }

  /// Symmetry 0 changes nothing, and 1 swaps left and right. Gravity allows no others.
  [[nodiscard]] int symmetries() const { return gravity ? 2 : width == height ? 8 : 4; }
  [[nodiscard]] Cells image(const Cells& set, int symmetry) const {
    Cells mapped;
    for (const int cell : Each(set)) {
      const int x = (symmetry & 1) != 0 ? width - 1 - cell / height : cell / height;
      const int y = (symmetry & 2) != 0 ? height - 1 - cell % height : cell % height;
      mapped.set((symmetry & 4) != 0 ? y * height + x : x * height + y);
    }
    return mapped;
  }
};

/// Gives the moves that the checker does not find by itself. The prover, which chooses them, overrides this.
struct Guide {
  virtual ~Guide() = default;
  /// Told of each side's strategy as it begins, and then of each step of the work and the memory it takes.
  virtual void begin(int /*side*/) {}
  virtual void spend(std::size_t /*bytes*/) {}
  /// Which of the `moves`, from 0: the next digit of the proof. `path` leads here from the empty board.
  virtual std::size_t choose(const std::vector<int>& /*path*/, const Cells& moves) {
    if (room < moves.count()) {
      require(taken < words.size(), 1, "its moves run out");
      word = words[taken++];
      room = ~0ULL;
    }
    room /= moves.count();
    return std::exchange(word, word / moves.count()) % moves.count();
  }

  static constexpr std::size_t most_words = 1 << 23;
  std::vector<std::uint64_t> words;
  std::size_t taken = 0;
  std::uint64_t word = 0;
  std::uint64_t room = 0;
  std::uint64_t positions = 0;  // In so many, every reply has been tried.
};

struct Claim {
  Board board{};
  int result = 0;  // 0: Black wins. 1: White wins. 2: a draw.
  std::vector<int> moves;
  std::uint64_t most_positions = 0;
};

/// Checks the strategy of one side, the "player", whose goal is to win, or else only not to lose. The other
/// side is the "rival". The board has at most `MostLines`.
template <std::size_t MostLines>
class Strategy {
 public:
  using Lines = std::bitset<MostLines>;

  /// The rest of a game depends only on the empty cells, and on the lines that each side can still fill.
  struct Position {
    Cells empty;
    Lines mine;    // No stone of the rival's is on these.
    Lines theirs;  // No stone of the player's is on these.
  };

  /// Says of some empty cells, and a side to move: the player reaches its goal if it can still fill every
  /// line of `mine`, and the rival can fill none outside `theirs`. More lines for the player, or fewer for
  /// the rival, leave every move legal and can only end the game sooner in the player's favour.
  struct Lemma {
    Lines mine;
    Lines theirs;
  };

  /// `side` is 0 for Black and 1 for White.
  Strategy(const Claim& claim, int side, Guide& guide) : claim_(claim), side_(side), guide_(guide) {
    guide.begin(side);
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      all_.set(line);
      for (const int cell : Each(lines_[line])) through_[cell].set(line);
      for (int kind = 0; kind < board_.symmetries(); ++kind)
        images_[kind][line] = std::ranges::find(lines_, board_.image(lines_[line], kind)) - lines_.begin();
    }
    for (int cell = board_.cells() - 1; cell >= 0; --cell) {
      const int next = above_[cell] = board_.gravity && (cell + 1) % board_.height != 0 ? cell + 1 : no_cell;
      only_[cell].set(cell);
      resting_ |= only_[next];
      odd_[cell] = next == no_cell || !odd_[next];
      over_[cell] = through_[next] | over_[next];
      alternate_[cell] = through_[cell] | alternate_[above_[next]];
      twos_[cell] = (through_[cell] & through_[next]) | twos_[above_[next]];
    }
  }

  /// Returns only if the player reaches its goal after these moves from the empty board.
  Lemma check(const std::vector<int>& moves) {
    Position position{~Cells() >> (128 - board_.cells()), all_, all_};
    bool is_mine = side_ == 0;
    for (const int cell : path_ = moves) {
      require(cell < no_cell && playable(position.empty)[cell], 2, "its position has an illegal move");
      const Lines made = (is_mine ? position.mine : position.theirs) & ripe(position.empty) & through_[cell];
      position = is_mine ? after_player(position, cell) : after_rival(position, cell);
      is_mine = !is_mine;
      require(made.none() && position.empty.any(), 2, "its position is a game that is over");
    }
    return is_mine ? player_moves(position) : rival_moves(position);
  }

 private:
  using Found = std::optional<Lemma>;

  [[nodiscard]] Position after_player(const Position& position, int cell) const {
    return {position.empty & ~only_[cell], position.mine, position.theirs & ~through_[cell]};
  }
  [[nodiscard]] Position after_rival(const Position& position, int cell) const {
    return {position.empty & ~only_[cell], position.mine & ~through_[cell], position.theirs};
  }
  [[nodiscard]] Cells playable(const Cells& empty) const { return empty & ~((empty << 1) & resting_); }

  /// The lines with empty cells, or "gaps", in several columns. Without gravity, each cell is a column.
  [[nodiscard]] Lines spread(const Cells& empty) const {
    Lines once;
    Lines twice;
    for (const int cell : Each(playable(empty))) {
      twice |= once & (through_[cell] | over_[cell]);
      once |= through_[cell] | over_[cell];
    }
    return twice;
  }

  /// The lines with just one gap, which can be played now.
  [[nodiscard, gnu::flatten]] Lines ripe(const Cells& empty) const {
    Lines found;
    for (const int cell : Each(playable(empty))) found |= through_[cell] & ~over_[cell];
    return found & ~spread(empty);
  }

  // ---- 2. Every reply. Both functions return a lemma that covers their position, or throw. ----

  Lemma rival_moves(const Position& position) {
    const Lines at_once = ripe(position.empty);
    require((position.theirs & at_once).none(), 1, "its strategy loses a game");
    if (const Found lemma = known(position)) return *lemma;
    require(position.empty.any(), 1, "its strategy only draws a game");
    require(++guide_.positions <= claim_.most_positions, 1, "it takes more positions than it says");
    // A line that the rival could fill at once must be closed to it, and all that a reply needs must hold.
    Lemma lemma{{}, all_ & ~at_once};
    for (const int reply : Each(playable(position.empty))) {
      path_.push_back(reply);
      const Lemma next = player_moves(after_rival(position, reply));
      path_.pop_back();
      lemma = {lemma.mine | next.mine, lemma.theirs & next.theirs};
    }
    // A win at the next move is not worth the room.
    if (safe_moves(position.empty, position.mine).any()) remember(position.empty, lemma);
    return lemma;
  }

  Lemma player_moves(const Position& position) {
    const Lines winning = position.mine & ripe(position.empty);
    if (winning.any()) return {Lines().set(first(winning)), all_};
    if (position.empty.none() && !must_win_) return {{}, all_};
    require(position.empty.any(), 1, "its strategy only draws a game");
    const int move = choose(position);
    require(playable(position.empty).test(move), 1, "its strategy has an illegal move");
    path_.push_back(move);
    const Lemma next = rival_moves(after_player(position, move));
    path_.pop_back();
    return {next.mine, next.theirs | through_[move]};  // The move itself closes these.
  }

  /// What holds for a position holds for its images.
  void remember(const Cells& empty, const Lemma& lemma) {
    for (int symmetry = 0; symmetry < board_.symmetries(); ++symmetry) {
      std::vector<Lemma>& shelf = lemmas_[board_.image(empty, symmetry)];
      guide_.spend(2 * sizeof(Lemma) + (shelf.empty() ? 64 : 0));
      Lemma& image = shelf.emplace_back();
      for (const int line : Each(lemma.mine)) image.mine.set(images_[symmetry][line]);
      for (const int line : Each(lemma.theirs)) image.theirs.set(images_[symmetry][line]);
    }
  }

  /// A lemma for a position with the rival to move: by a rule of part 3, or else the newest that covers it.
  [[nodiscard, gnu::flatten]] Found known(const Position& position) const {
    if (const Found lemma = by_rule(position)) return lemma;
    const auto shelf = lemmas_.find(position.empty);
    if (shelf == lemmas_.end()) return std::nullopt;
    for (auto lemma = shelf->second.rbegin(); lemma != shelf->second.rend(); ++lemma)
      if (((lemma->mine & ~position.mine) | (position.theirs & ~lemma->theirs)).none()) return *lemma;
    return std::nullopt;
  }

  // ---- 3. Rules that end a strategy early. The rival is to move. ----

  [[nodiscard]] Found by_rule(const Position& position) const {
    if (!board_.gravity) return must_win_ ? std::nullopt : only_block(position);
    const Cells lowest = playable(position.empty);
    if ((lowest & odd_).count() % 2 == 0) return follow_up(position, lowest, no_cell, {});
    const Lines narrow = position.mine & ~spread(position.empty);
    for (const int spare : Each(narrow.any() ? lowest : Cells())) {
      const Split column = split(only_[spare], spare);
      const Lines ending = narrow & column.claimed & ~column.unclaimed;
      if (ending.none()) continue;
      if (const Found lemma = follow_up(position, lowest, spare, Lines().set(first(ending)))) return lemma;
    }
    for (const int spare : Each(must_win_ ? Cells() : lowest))
      if (const Found lemma = pair_off(position, lowest, spare)) return lemma;
    return std::nullopt;
  }

  /// A column's empty cells are split into twos from the top down, but a "spare" column leaves out its top.
  /// The upper of two is "claimed". One left at the bottom is a "single". A column goes by its lowest cell.
  struct Split {
    Lines claimed;    // The lines through a claimed cell,
    Lines unclaimed;  // and through any other empty one.
    Cells singles;
  };

  [[nodiscard]] Split split(const Cells& columns, int spare) const {
    Split found{{}, {}, columns & (odd_ ^ only_[spare])};
    for (const int cell : Each(columns)) {
      const int lower = found.singles[cell] ? above_[cell] : cell;
      found.claimed |= alternate_[above_[lower]];
      found.unclaimed |= through_[cell] | alternate_[lower];
    }
    return found;
  }

  /// Follow-up. With an even number of empty cells and no spare column, or an odd number and one, the singles
  /// are even in number, so they can all be paired. The player answers a single with its partner, and any
  /// other cell with the claimed one above it. Only the top of a spare column has no answer. So the player
  /// must have a line, in `used`, whose gaps are all claimed cells of that column: it ends the game first.
  ///
  /// So the player gets each claimed cell, and one of each pair. The rival cannot fill a line that holds
  /// a claimed cell or a pair. The player is "sure" of a line whose gaps are all claimed: it fills that line
  /// unless the game ends sooner. Nor, then, can the rival fill a line that has a cell above each of those
  /// gaps. If that stops every line of the rival's, the player does not lose, and with a sure line it wins.
  [[nodiscard]] Found follow_up(const Position& position, const Cells& lowest, int spare, Lines used) const {
    auto [stopped, unclaimed, singles] = split(lowest, spare);
    const Lines sure = position.mine & ~unclaimed;
    if (must_win_ && sure.none()) return std::nullopt;
    for (const int line : Each(sure)) {
      Lines too_late = all_;
      for (const int gap : Each(lines_[line] & position.empty)) too_late &= over_[gap];
      if ((too_late & position.theirs & ~stopped).any()) used.set(line);
      if (used[line]) stopped |= too_late;
    }
    if (must_win_ && used.none()) used.set(first(sure));
    return pair_singles(position, singles, {used, stopped});
  }

  /// Pairing off, with an odd number of empty cells. Only the spare column is split as above. Each other is
  /// paired off upwards, from its lowest empty cell, or else from the next, which makes the lowest a single.
  /// The player answers a cell of a pair with the other, and the cell under a claimed one with that one. When
  /// no answer is due it plays outside the spare column, which breaks no promise. If it cannot, the spare
  /// column has an even number of empty cells, so its lowest is not under a claimed one, and will do.
  /// So the rival fills no line that holds a claimed cell or a pair. If none is left, it cannot win.
  [[nodiscard]] Found pair_off(const Position& position, Cells lowest, int spare) const {
    auto [stopped, unclaimed, singles] = split(only_[spare], spare);
    for (const int cell : Each(lowest.reset(spare))) {
      singles[cell] = (position.theirs & twos_[cell] & ~twos_[above_[cell]]).none();
      stopped |= twos_[singles[cell] ? above_[cell] : cell];
    }
    return pair_singles(position, singles, {{}, stopped});
  }

  /// Stops each line of the rival's that `lemma` does not, by making a pair of its first two free singles.
  [[nodiscard]] Found pair_singles(const Position& position, Cells singles, Lemma lemma) const {
    while ((position.theirs & ~lemma.theirs).any()) {
      const Cells& line = lines_[first(position.theirs & ~lemma.theirs)];
      Lines through_both = all_;
      for (int taken = 0; taken < 2; ++taken) {
        if ((line & singles).none()) return std::nullopt;
        through_both &= through_[first(line & singles)];
        singles.reset(first(line & singles));
      }
      lemma.theirs |= through_both;
    }
    return lemma;
  }

  /// Without gravity, after Erdos and Selfridge. A line of the rival's with n gaps weighs 2^-n, and a cell
  /// as much as its lines. The rival's move adds its cell's weight to the sum, so a sum below 1/2 stays below
  /// 1. From then on the player takes the heaviest cell, which removes at least what the next reply can add.
  /// A full line would weigh 1, so the rival never has one. Counting at most 40 gaps only adds weight.
  ///
  /// Failing that, every empty cell counts as a single. The player answers one of a pair with the other, and
  /// when no answer is due it takes any cell, which breaks no promise. So the rival gets no whole pair.
  [[nodiscard]] Found only_block(const Position& position) const {
    std::uint64_t sum = 0;
    for (const int line : Each(position.theirs)) {
      sum += std::uint64_t{1} << (40 - std::min<std::size_t>((lines_[line] & position.empty).count(), 40));
      if (sum >= std::uint64_t{1} << 39) return pair_singles(position, position.empty, {});
    }
    return Lemma{{}, position.theirs};
  }

  // ---- 4. The player's move. Nothing here can make a false claim pass. ----

  int choose(const Position& position) {
    Cells moves = safe_moves(position.empty, position.theirs);
    require(moves.any(), 1, "its strategy loses a game");
    if (moves.count() == 1) return first(moves);
    for (const int rounds : {0, 1}) {
      for (const int move : Each(moves))
        if (is_evident(after_player(position, move), rounds)) return move;
    }
    for (auto skipped = guide_.choose(path_, moves); skipped > 0; --skipped) moves.reset(first(moves));
    return first(moves);
  }

  /// The moves after which the other side cannot at once fill one of its `lines`.
  [[nodiscard, gnu::flatten]] Cells safe_moves(const Cells& empty, const Lines& lines) const {
    Cells safe = playable(empty);
    const Lines threats = lines & ~spread(empty);
    if (threats.none()) return safe;
    const Lines now = threats & ripe(empty);
    for (const int cell : Each(safe))
      safe[cell] = ((now | (threats & through_[above_[cell]] & ~over_[cell + 1])) & ~through_[cell]).none();
    return safe;
  }

  /// Whether so many more `rounds` surely lead to a known position, or to one in which every reply loses.
  [[nodiscard]] bool is_evident(const Position& position, int rounds) const {
    guide_.spend(0);
    if (known(position)) return true;
    for (const int reply : Each(safe_moves(position.empty, position.mine))) {
      if (rounds == 0) return false;
      const Position next = after_rival(position, reply);
      bool is_answered = next.empty.none() && !must_win_;
      for (const int move : Each(safe_moves(next.empty, next.theirs)))
        is_answered = is_answered || is_evident(after_player(next, move), rounds - 1);
      if (!is_answered) return false;
    }
    return position.empty.any();
  }

  const Claim& claim_;
  int side_;
  Guide& guide_;
  Board board_ = claim_.board;
  bool must_win_ = claim_.result == side_;
  std::vector<Cells> lines_ = board_.lines();
  std::array<std::array<std::size_t, MostLines>, 8> images_{};  // Of each line, by symmetry.
  Lines all_;
  Cells resting_;  // These rest on another cell.
  Cells odd_;      // From these up, a column has an odd number of cells.
  std::vector<int> above_ = std::vector<int>(no_cell + 1, no_cell);  // The cell that rests on this one.
  std::array<Cells, no_cell + 1> only_{};       // A cell as a set, which for `no_cell` is empty.
  std::array<Lines, no_cell + 1> through_{};    // The lines through a cell. `no_cell` has none.
  std::array<Lines, no_cell + 1> over_{};       // Those through any cell above it.
  std::array<Lines, no_cell + 1> alternate_{};  // Those through it, or a cell an even number of rows above.
  std::array<Lines, no_cell + 1> twos_{};       // Those through such a cell and the one that rests on that.
  std::unordered_map<Cells, std::vector<Lemma>> lemmas_;  // By their empty cells, with the rival to move.
  std::vector<int> path_;
};

// ---- 5. The file and its claim ----

/// Also hands `guide` its words. It reads no further than the file says it goes, and one byte more.
inline Claim read_claim(std::istream& in, Guide& guide) {
  std::uint64_t sum = 0xCBF29CE484222325;
  const auto number = [&](int bytes) {
    std::uint64_t value = 0;
    for (; bytes > 0; --bytes, sum = (sum ^ (value % 256)) * 0x100000001B3) value = value * 256 + in.get();
    require(in.good(), 2, "it is cut short");
    return value;
  };
  const auto small = [&](int bytes) { return static_cast<int>(number(bytes)); };
  for (const char letter : std::string("inarow proof"))
    require(in.peek() == letter && number(1) != 0, 2, "it is not a proof");
  require(number(1) == 1, 2, "it is a proof of another format version");
  const int gravity = small(1);
  Claim claim{{small(1), small(1), small(2), gravity == 1}, small(1), {}, number(8)};
  for (int count = small(1); count > 0; --count) claim.moves.push_back(small(1));
  const std::uint64_t length = number(4);
  require(length <= Guide::most_words, 2, "it is damaged: it is longer than any proof");
  while (guide.words.size() < length) guide.words.push_back(number(8));
  const std::uint64_t expected = sum;
  require(number(8) == expected, 2, "it is damaged: its checksum is wrong");
  require(in.peek() == std::istream::traits_type::eof(), 2, "it is damaged: it goes on after its end");
  require(claim.board.cells() >= 1 && claim.board.cells() <= 128 && claim.board.connect >= 1 &&
              claim.board.connect <= 1000 && gravity <= 1 && claim.result <= 2,
          2, "its rules or its result make no sense");
  return claim;
}

/// Returns only if the claim is true.
inline void check(const Claim& claim, Guide& guide) {
  const bool has_few_lines = claim.board.lines().size() <= 128;  // At most four start at a cell.
  for (const int side : {0, 1}) {
    if (claim.result != 1 - side && has_few_lines) Strategy<128>(claim, side, guide).check(claim.moves);
    if (claim.result != 1 - side && !has_few_lines) Strategy<512>(claim, side, guide).check(claim.moves);
  }
}

}  // namespace inarow::checker

#ifndef CHECKER_WITHOUT_MAIN
int main(int argc, char** argv) try {
  using namespace inarow::checker;
  require(argc == 2, 2, "usage: verify FILE");
  std::ifstream file(argv[1], std::ios::binary);
  require(file.is_open(), 2, "the file cannot be opened");
  Guide guide;
  const Claim claim = read_claim(file, guide);
  check(claim, guide);
  const auto [width, height, connect, gravity] = claim.board;
  std::string cells(claim.board.cells(), 'O');
  for (std::size_t i = 0; i < claim.moves.size(); ++i) cells[claim.moves[i]] = "BW"[i % 2];
  std::cout << std::array{"black wins", "white wins", "draw"}[claim.result] << "\nRules: " << width << 'x'
            << height << ", " << connect << " in a row, with" << (gravity ? "" : "out") << " gravity\n";
  for (int row = height - 1; row >= 0; --row) {
    std::cout << (row == height - 1 ? "Position: " : "/");
    for (int column = 0; column < width; ++column) std::cout << cells[column * height + row];
  }
  std::cout << (claim.moves.size() % 2 == 0 ? ", Black to move\n" : ", White to move\n");
} catch (const inarow::checker::Refusal& refusal) {
  std::cerr << "verify: " << (refusal.status == 1 ? "the proof fails: " : "") << refusal.cause << '\n';
  return refusal.status;
} catch (const std::bad_alloc&) {
  std::cerr << "verify: out of memory\n";
  return 3;
}
#endif
