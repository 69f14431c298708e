#include "support/work/buffer.hpp"

#include <cstring>
#include <limits>
#include <new>

#include "inarow/errors.hpp"
#include "platform/memory.hpp"

namespace inarow::support {
namespace {

constexpr std::size_t mapped_from = std::size_t{256} << 10U;
constexpr std::align_val_t cache_line{64};

}  // namespace

Block::Block(Work& work, std::uint64_t count, std::size_t item_bytes) {
  if (count == 0 || item_bytes == 0) return;
  if (count > std::numeric_limits<std::size_t>::max() / 2 / item_bytes) {
    throw LimitError(Limit::memory, say("table_too_large", "a table is larger than any memory"));
  }
  const std::size_t bytes = static_cast<std::size_t>(count) * item_bytes;
  work.charge(bytes);
  if (bytes >= mapped_from) {
    data_ = platform::take_zeroed_pages(bytes);
  } else {
    data_ = ::operator new(bytes, cache_line, std::nothrow);
    if (data_ != nullptr) std::memset(data_, 0, bytes);
  }
  if (data_ == nullptr) {
    work.release(bytes);
    throw LimitError(Limit::memory,
                     say("memory_refused", "the system refused {} of memory", describe_bytes(bytes)));
  }
  work_ = &work;
  bytes_ = bytes;
}

Block::~Block() {
  if (data_ == nullptr) return;
  if (bytes_ >= mapped_from) {
    platform::give_back_pages(data_, bytes_);
  } else {
    ::operator delete(data_, cache_line);
  }
  work_->release(bytes_);
}

}  // namespace inarow::support
