// The checkpoint of a long solve: the positions that took most work to settle, and the path that the search
// was on. These are facts about a game, so any question with the same rules may use them.
//
// It is a stored file (support/files/stored_file.hpp) with the rules as text, its capacity, the number of
// Steps, the Steps, and then the Results.
#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inarow/solve.hpp"
#include "solve/drop/search/kernel.hpp"
#include "support/files/checkpoint_folder.hpp"

namespace inarow::solve::drop {

/// The threads of a search may call `add` and `pass` at once.
class Journal {
 public:
  /// Reads `options.checkpoint`, or starts it. Throws StorageError, leaving it alone, if it holds anything
  /// else. A search first saves after `interval`, and then ever more rarely, down to once a minute. With 0,
  /// it saves at every chance.
  explicit Journal(const SolverOptions& options,
                   std::chrono::milliseconds interval = std::chrono::milliseconds(200));

  /// Takes its share of the memory, or throws LimitError. Call it once for each Work.
  void enter(support::Work& work);
  /// Gives the kernel what an earlier run had saved, the first time that it is called.
  void hand_over(Kernel& kernel, support::Work& work);
  /// A copy of up to `most` of its results, from the one at `first`.
  [[nodiscard]] std::vector<Result> results(std::size_t first, std::size_t most);
  void add(const Result& result);
  /// Saves, if that is due.
  void pass(std::span<const Step> path);
  void save_or_warn();

 private:
  void read();
  void save();

  support::CheckpointFolder folder_;
  std::filesystem::path file_;
  std::string rules_;
  std::function<void(std::string_view)> warn_;
  std::chrono::milliseconds interval_;
  std::recursive_mutex mutex_;
  const support::Work* work_ = nullptr;  ///< That was entered last. The next two go by its clock.
  std::optional<support::SavePace> pace_;
  std::chrono::milliseconds next_save_{0};
  bool has_news_ = false;
  bool is_handed_over_ = false;
  std::uint64_t capacity_ = 1;  ///< At so many results, the cheapest are forgotten.
  std::uint64_t least_nodes_ = 1;
  std::vector<Result> results_;
  std::vector<Step> path_;
};

}  // namespace inarow::solve::drop
