#include "request/input/line_reader.hpp"

#include <algorithm>

namespace inarow::request {
namespace {

// These bound the memory of a batch, which holds a run's lines and their answers.
constexpr std::size_t ample_run_bytes = std::size_t{1} << 20U;
constexpr std::size_t most_run_lines = 32768;

}  // namespace

std::vector<text::Line> LineReader::next() {
  plain_.erase(0, taken_);
  whole_ -= taken_;
  while (!ended_ && (whole_ == 0 || (plain_.size() < ample_run_bytes && source_->can_read()))) read_more();
  const std::string_view whole = std::string_view(plain_).substr(0, whole_);
  taken_ = 0;
  for (std::size_t lines = 0; lines < most_run_lines && taken_ < whole_; ++lines) {
    taken_ = std::min(whole.find('\n', taken_), whole_ - 1) + 1;
  }
  std::vector<text::Line> lines = text::split_lines(whole.substr(0, taken_), next_number_);
  next_number_ += lines.size();
  return lines;
}

void LineReader::read_more() {
  const std::size_t old_size = plain_.size();
  const std::string_view piece = source_->read();
  ended_ = piece.empty();
  if (ended_) {
    decoder_.finish(plain_);
  } else {
    decoder_.feed(piece, plain_);
  }
  if (skipping_) {
    const std::size_t end = plain_.find('\n', old_size);
    skipping_ = end == std::string::npos;
    plain_.erase(old_size, skipping_ ? std::string::npos : end + 1 - old_size);
  }
  const std::size_t last_end = std::string_view(plain_).substr(old_size).rfind('\n');
  if (last_end != std::string_view::npos) whole_ = old_size + last_end + 1;
  if (plain_.size() - whole_ > text::max_line_bytes) {
    plain_ += '\n';
    skipping_ = true;
  }
  if (ended_ || skipping_) whole_ = plain_.size();
}

}  // namespace inarow::request
