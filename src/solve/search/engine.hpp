// The search behind one interface, so that the kernel for a board is chosen once.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>

#include "solve/board/bit_layout.hpp"
#include "solve/ordering/weights.hpp"
#include "support/work/work.hpp"

namespace inarow::solve {

/// A search has used the nodes that `Engine::stop_after` gave it.
class NodesSpent : public std::exception {};

/// `own` is the calling thread alone, as inside `Work::parallel_for`.
enum class Threads : std::uint8_t { all, own };

/// Use an engine from one thread at a time.
class Engine {
 public:
  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// An engine with the same table, which another thread may use meanwhile.
  [[nodiscard]] virtual std::unique_ptr<Engine> sibling() const = 0;

  /// Counts the table against the budget of `work`, shrinking it if need be. Call it once for each Work.
  virtual void enter(support::Work& work) = 0;
  /// Bounds that settle whether the side to move scores `wanted` or more.
  /// The game must go on, and that side must not be able to win at once.
  [[nodiscard]] virtual Bounds test(const BitPosition& position, int wanted, support::Work& work,
                                    Threads threads) = 0;
  [[nodiscard]] virtual std::uint64_t nodes() const noexcept = 0;
  [[nodiscard]] virtual std::uint64_t nodes_with_siblings() const noexcept = 0;
  /// Makes `test` throw NodesSpent once it has searched about this many more positions. On one
  /// thread, and with the same memory, it stops at the same place every time.
  virtual void stop_after(std::uint64_t nodes) = 0;
};

/// The kernel that serves any board on any processor.
[[nodiscard]] std::unique_ptr<Engine> make_portable_engine(const BitLayout& layout,
                                                           const OrderModel& model = {});
/// The fastest kernel for this board and this processor.
[[nodiscard]] std::unique_ptr<Engine> make_engine(const BitLayout& layout, const OrderModel& model = {});

}  // namespace inarow::solve
