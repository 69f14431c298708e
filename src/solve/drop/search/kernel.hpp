// The search behind one interface, so that the kernel for a board is chosen once.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/ordering/weights.hpp"
#include "solve/drop/search/observer.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// Use a kernel from one thread at a time.
class Kernel {
 public:
  Kernel() = default;
  virtual ~Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  /// A kernel with the same table, which another thread may use meanwhile.
  [[nodiscard]] virtual std::unique_ptr<Kernel> sibling() const = 0;

  /// Counts the table against the budget of `work`, shrinking it if need be. Call it once for each Work.
  virtual void enter(support::Work& work) = 0;
  /// Bounds that settle whether the side to move scores `wanted` or more.
  /// The game must go on, and that side must not be able to win at once.
  [[nodiscard]] virtual Bounds test(const BitPosition& position, int wanted, support::Work& work,
                                    Seat seat) = 0;
  [[nodiscard]] virtual std::uint64_t nodes() const noexcept = 0;
  [[nodiscard]] virtual std::uint64_t nodes_with_siblings() const noexcept = 0;
  /// Its nodes, and what it has spent on ordering moves, counted in nodes.
  [[nodiscard]] virtual std::uint64_t effort() const noexcept = 0;
  /// Makes `test` throw NodesSpent once its effort has grown by about this much.
  virtual void stop_after(std::uint64_t nodes) = 0;

  /// It must outlast the tests that follow. Null for none.
  virtual void set_observer(Observer* observer) noexcept = 0;
  /// Takes up what the observer of an earlier run was told: its results, and its last path.
  virtual void resume(std::span<const Result> results, std::span<const Step> path, support::Work& work) = 0;

  // The two halves of `test`, for kernels that share it among processes: see ranks/member.hpp.
  /// Gives up, with bounds that settle nothing, once the test turns out to be hard.
  [[nodiscard]] virtual Bounds test_if_easy(const BitPosition& position, int wanted, support::Work& work) = 0;
  /// Heeds what it is told by `hear`. Throws Interrupted once it is `called_off`.
  [[nodiscard]] virtual Bounds test_with_others(const BitPosition& position, int wanted, support::Work& work,
                                                const std::stop_token& called_off) = 0;
  /// Where its threads are. Another thread may call this, and `hear`, during a test.
  [[nodiscard]] virtual std::vector<Mark> marks() const = 0;
  /// What the others have settled, and where they are now.
  virtual void hear(std::span<const Result> results, std::span<const Mark> marks) = 0;
};

/// The kernel that serves any board on any processor.
[[nodiscard]] std::unique_ptr<Kernel> make_portable_kernel(const BitLayout& layout,
                                                           const OrderModel& model = {});
/// The fastest kernel for this board and this processor.
[[nodiscard]] std::unique_ptr<Kernel> make_kernel(const BitLayout& layout, const OrderModel& model = {});

}  // namespace inarow::solve::drop
