#include "platform/memory.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace inarow::platform {
namespace {

constexpr std::size_t any_page = std::size_t{64} << 10U;  // a multiple of every page size in use

std::size_t in_whole_pages(std::size_t bytes) { return (bytes + any_page - 1) / any_page * any_page; }

}  // namespace

#ifdef __EMSCRIPTEN__

// WebAssembly has one heap, and cannot give back a part of a mapping.
void* take_zeroed_pages(std::size_t bytes) noexcept {
  void* const pages = std::aligned_alloc(64, in_whole_pages(bytes));
  return pages == nullptr ? nullptr : std::memset(pages, 0, bytes);
}

void give_back_pages(void* pages, std::size_t /*bytes*/) noexcept { std::free(pages); }

#else

void* take_zeroed_pages(std::size_t bytes) noexcept {
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  const std::size_t length = in_whole_pages(bytes);
  const std::size_t slack = length >= huge_page ? huge_page : 0;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_POPULATE
  // Small pages cost far less together than at a fault each.
  if (slack == 0) flags |= MAP_POPULATE;
#endif
  void* const mapped = mmap(nullptr, length + slack, PROT_READ | PROT_WRITE, flags, -1, 0);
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

void give_back_pages(void* pages, std::size_t bytes) noexcept { munmap(pages, in_whole_pages(bytes)); }

#endif

}  // namespace inarow::platform
