// The decoded lines of the input, as they arrive, in runs of a bounded size.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "notation/text.hpp"
#include "request/front_end.hpp"

namespace inarow::request {

class LineReader {
 public:
  LineReader(FrontEnd& source, text::Characters characters) : source_(&source), decoder_(characters) {}

  /// Waits for one whole line, and returns it with others that have arrived. They last until the next
  /// call. Empty at the end. A line past the limit comes cut, but still past the limit.
  [[nodiscard]] std::vector<text::Line> next();

 private:
  void read_more();

  FrontEnd* source_;
  text::Decoder decoder_;
  std::string plain_;
  std::size_t whole_ = 0;  // The length of the whole lines in `plain_`.
  std::size_t taken_ = 0;  // The length of those that the last call returned.
  std::size_t next_number_ = 1;
  bool skipping_ = false;  // Inside the rest of an overlong line.
  bool ended_ = false;
};

}  // namespace inarow::request
