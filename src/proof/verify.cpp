// Runs the checker within the caller's limits, and turns its refusals into the library's errors.
#include <array>
#include <sstream>
#include <streambuf>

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

/// Hands out a file a block at a time, so that a huge one is never read whole.
class FileBytes final : public std::streambuf {
 public:
  explicit FileBytes(const std::filesystem::path& path) : file_(platform::File::open_to_read(path)) {
    if (!file_.size())
      throw StorageError(support::concat("cannot read ", path.string(), ": it is not a file"));
  }

 private:
  int_type underflow() override {
    const std::size_t count = file_.read_at(offset_, std::as_writable_bytes(std::span(block_)));
    offset_ += count;
    setg(block_.data(), block_.data(), block_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
  }

  platform::File file_;
  std::uint64_t offset_ = 0;
  std::array<char, 4096> block_{};
};

Proved verify_stream(std::istream& in, const std::string& name, const Control& control) try {
  constexpr std::uint64_t fixed_bytes = 40;
  support::Work work(control);
  LimitedGuide guide(work);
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
  std::istringstream in{std::string(bytes)};
  return proof::verify_stream(in, "the data", control);
}

Proved verify_file(const std::filesystem::path& file, const Control& control) {
  return support::try_to("read", file, [&] {
    proof::FileBytes bytes(file);
    std::istream in(&bytes);
    in.exceptions(std::ios::badbit);  // Lets the system's own error through.
    return proof::verify_stream(in, file.string(), control);
  });
}

}  // namespace inarow
