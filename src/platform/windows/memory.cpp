#include "platform/memory.hpp"

#include "platform/windows/win32.hpp"

namespace inarow::platform {

// Large pages need a privilege that users lack.
void* take_zeroed_pages(std::size_t bytes) noexcept {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void give_back_pages(void* pages, std::size_t /*bytes*/) noexcept { VirtualFree(pages, 0, MEM_RELEASE); }

}  // namespace inarow::platform
