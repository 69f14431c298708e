// Rank 0 of a solve on several ranks. It alone has the books, the cache and the checkpoint, and chooses the
// tests. The others only search: see helper.hpp.
#pragma once

#include "solve/drop/ranks/member.hpp"

namespace inarow::solve::drop {

class Leader {
 public:
  /// `journal` may be null.
  Leader(const Ranks& ranks, const BitLayout& layout, Kernel& kernel, Journal* journal)
      : layout_(&layout), kernel_(&kernel), journal_(journal), member_(ranks, kernel, journal) {}

  /// As the kernel's. The others hear of it only if it is hard.
  [[nodiscard]] Bounds test(const BitPosition& position, int wanted, support::Work& work);
  /// Must be told the kernel's results. For any thread.
  void tell(const Result& result) { member_.tell(result); }

 private:
  void send_checkpoint();

  const BitLayout* layout_;
  Kernel* kernel_;
  Journal* journal_;
  Member member_;
  bool has_sent_checkpoint_ = false;
};

/// Rank 0's last word, between two tests. It ends `help` on the other ranks.
void dismiss(const Ranks& ranks);

}  // namespace inarow::solve::drop
