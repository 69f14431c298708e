// Runs the checker within the caller's limits, and turns its refusals into the library's errors.
#include <array>
#include <functional>
#include <istream>
#include <span>
#include <streambuf>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/proof.hpp"
#include "platform/file.hpp"
#include "proof/checker.hpp"
#include "support/files/storage_error.hpp"

template class inarow::checker::Strategy<128>;
template class inarow::checker::Strategy<512>;

namespace inarow {
namespace proof {
namespace {

/// Fills the start of a block with the bytes from an offset on, and says how many there were.
using ReadAt = std::function<std::size_t(std::uint64_t offset, std::span<char> block)>;

/// Hands out a proof a block at a time, so that a huge one is never read whole, nor past the limits.
class Blocks final : public std::streambuf {
 public:
  Blocks(ReadAt read_at, support::Work& work) : read_at_(std::move(read_at)), work_(work) {}

 private:
  int_type underflow() override {
    work_.poll();
    // The checker keeps what it has read, and has it twice while its vector grows.
    work_.charge(2 * static_cast<std::uint64_t>(egptr() - eback()));
    const std::size_t count = read_at_(offset_, block_);
    offset_ += count;
    setg(block_.data(), block_.data(), block_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
  }

  ReadAt read_at_;
  support::Work& work_;
  std::uint64_t offset_ = 0;
  std::array<char, 4096> block_{};
};

/// Its steps are the positions.
class CountingGuide final : public LimitedGuide {
 public:
  using LimitedGuide::LimitedGuide;

 private:
  void show_progress() override { work_.advance(positions - std::exchange(shown_, positions)); }

  std::uint64_t shown_ = 0;
};

Proved verify_from(ReadAt read_at, const std::string& name, const Control& control) try {
  constexpr std::uint64_t fixed_bytes = 40;
  support::Work work(control);
  work.stage("reading the proof");
  Blocks blocks(std::move(read_at), work);
  std::istream in(&blocks);
  in.exceptions(std::ios::badbit);  // Lets a limit, or the system's own error, through.
  CountingGuide guide(work);
  const checker::Claim claim = checker::read_claim(in, guide);
  work.stage("checking the proof", claim.most_positions);
  checker::check(claim, guide);

  const auto [width, height, connect, gravity] = claim.board;
  Game game({{width, height}, connect, gravity});
  for (const int move : claim.moves) game.play(cell_of({width, height}, move));
  return {game, static_cast<Outcome>(claim.result),
          fixed_bytes + claim.moves.size() + (8 * guide.words.size()), guide.positions};
} catch (const checker::Refusal& refusal) {
  if (refusal.status == 1) throw CheckError(support::concat(name, " fails as a proof: ", refusal.cause));
  throw StorageError(support::concat("cannot use ", name, ": ", refusal.cause));
}

}  // namespace
}  // namespace proof

Proved verify(std::string_view bytes, const Control& control) {
  const auto read_at = [&](std::uint64_t offset, std::span<char> block) {
    return bytes.copy(block.data(), block.size(), static_cast<std::size_t>(offset));
  };
  return proof::verify_from(read_at, "the data", control);
}

Proved verify_file(const std::filesystem::path& file, const Control& control) {
  return support::try_to("read", file, [&] {
    const platform::File opened = platform::File::open_to_read(file);
    if (!opened.size())
      throw StorageError(support::concat("cannot read ", file.string(), ": it is not a file"));
    const auto read_at = [&](std::uint64_t offset, std::span<char> block) {
      return opened.read_at(offset, std::as_writable_bytes(block));
    };
    return proof::verify_from(read_at, file.string(), control);
  });
}

}  // namespace inarow
