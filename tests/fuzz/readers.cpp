// libFuzzer's target for the readers; .ci/steps/fuzz builds and runs it. The last byte chooses the options.
// A reader may only answer or throw InputError, every message is one clean line, and what was read
// reads the same from our own writing of it.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "notation/file.hpp"
#include "notation/read/transcript.hpp"
#include "notation/text.hpp"

namespace inarow {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void check_message(std::string_view line) {
  require(!line.empty() && text::printable(line, line.size()) == line);
}

ReadOptions options_of(unsigned bits) {
  constexpr std::array<std::optional<Size>, 4> sizes{std::nullopt, Size{3, 3}, Size{30, 2}, Size{1, 1}};
  constexpr std::array<const char*, 4> starters{"", "", "O", "red"};
  return {.size = sizes.at(bits & 3U),
          .gravity = (bits & 16U) == 0,
          .zero_based = (bits & 32U) != 0,
          .first_player = starters.at((bits >> 6U) & 3U),
          .empty = (bits >> 6U) == 1 ? "-1" : ""};
}

void check_moves(const text::MoveList& list, const ReadOptions& options) {
  Game game({options.size.value_or(Size{}), 4, options.gravity});
  if (const auto bad = text::play_moves(list, game)) check_message(bad->cause.text);
  const std::string written = write_moves(game.moves(), game.rules(), options.zero_based);
  const ReadOptions sized{
      .size = game.rules().size, .gravity = options.gravity, .zero_based = options.zero_based};
  Game again(game.rules());
  require(!text::play_moves(std::get<text::MoveList>(text::transcribe(written, sized).content), again) &&
          again.moves() == game.moves());
}

void check_grid(const text::Grid& grid) {
  require(grid.symbols.size() == static_cast<std::size_t>(grid.size.cells()));
  const Board board = text::to_board(grid);
  require(read_board(to_string(board), {.size = grid.size}).board == board);
}

// Only the reading may throw: an error in a check ends the run.
template <class Read, class Check>
void attempt(Read read, Check check) {
  std::optional<decltype(read())> result;
  try {
    result = read();
  } catch (const InputError& error) {
    return check_message(error.what());
  }
  check(*result);
}

void fuzz(std::string_view bytes, unsigned bits) {
  const ReadOptions options = options_of(bits);
  std::string storage;
  const std::string_view plain = text::decode(bytes, storage);
  const auto check = [&](const text::Transcript& transcript, const ReadOptions& stated) {
    if (transcript.refusal) return check_message(transcript.refusal->what());
    if (const auto* list = std::get_if<text::MoveList>(&transcript.content)) check_moves(*list, stated);
    if (const auto* grid = std::get_if<text::Grid>(&transcript.content)) check_grid(*grid);
  };
  const auto read_line = [&](std::string_view line) {
    attempt([&] { return text::read_form(line, options); },
            [&](const std::optional<text::Statement>& statement) {
              const ReadOptions& stated = statement ? statement->options : options;
              attempt(
                  [&] { return statement ? text::transcribe(*statement) : text::transcribe(line, stated); },
                  [&](const text::Transcript& transcript) { check(transcript, stated); });
            });
  };
  if ((bits & 12U) == 4) {
    text::PositionFile file(options, {});
    attempt(
        [&] {
          std::vector<text::Line> lines = text::split_lines(plain);
          file.take(lines, true);
          return lines;
        },
        [&](const std::vector<text::Line>& lines) {
          for (const text::Line& line : lines) read_line(line.text);
        });
  } else if ((bits & 12U) == 12) {
    attempt([&] { return text::parse_grid(bytes, {.allow_free = true, .size = options.size}); }, check_grid);
  } else {
    read_line(plain);
    attempt([&] { return text::read_only_row(bytes, options); }, [](const std::optional<text::OnlyRow>&) {});
  }
}

}  // namespace
}  // namespace inarow

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // A line end, as the seed files have, chooses the defaults.
  if (size > 0)
    inarow::fuzz({reinterpret_cast<const char*>(data), size - 1}, data[size - 1] ^ unsigned{'\n'});
  return 0;
}
