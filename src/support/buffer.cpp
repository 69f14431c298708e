#include "support/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <limits>
#include <new>

#include "inarow/errors.hpp"

namespace inarow::support {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t mapped_from = std::size_t{256} << 10U;
constexpr std::size_t any_page = std::size_t{64} << 10U;  // a multiple of every page size in use
constexpr std::align_val_t cache_line{64};

std::size_t mapped_length(std::size_t bytes) { return (bytes + any_page - 1) / any_page * any_page; }

void* map_zeroed(std::size_t bytes) {
  const std::size_t length = mapped_length(bytes);
  const std::size_t slack = length >= huge_page ? huge_page : 0;
  void* const mapped =
      mmap(nullptr, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  if (slack == 0) return mapped;
  // Only aligned ranges get huge pages.
  const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(mapped) % huge_page) % huge_page;
  char* const aligned = static_cast<char*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(aligned + length, slack - lead);
#ifdef MADV_HUGEPAGE
  madvise(aligned, length, MADV_HUGEPAGE);
#endif
  return aligned;
}

}  // namespace

Block::Block(Work& work, std::size_t count, std::size_t item_bytes) {
  if (count == 0 || item_bytes == 0) return;
  if (count > std::numeric_limits<std::size_t>::max() / 2 / item_bytes) {
    throw LimitError(Limit::memory, "a table is larger than any memory");
  }
  const std::size_t bytes = count * item_bytes;
  work.charge(bytes);
  if (bytes >= mapped_from) {
    data_ = map_zeroed(bytes);
  } else {
    data_ = ::operator new(bytes, cache_line, std::nothrow);
    if (data_ != nullptr) std::memset(data_, 0, bytes);
  }
  if (data_ == nullptr) {
    work.release(bytes);
    throw LimitError(Limit::memory, "the system refused " + describe_bytes(bytes) + " of memory");
  }
  work_ = &work;
  bytes_ = bytes;
}

Block::~Block() {
  if (data_ == nullptr) return;
  if (bytes_ >= mapped_from) {
    munmap(data_, mapped_length(bytes_));
  } else {
    ::operator delete(data_, cache_line);
  }
  work_->release(bytes_);
}

}  // namespace inarow::support
