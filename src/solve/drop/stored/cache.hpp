// Bounds that were hard to prove, kept between runs in one file for each size and K.
//
// A save reads the file afresh, adds to it and replaces it whole, so programs can share it and a
// reader needs no lock. The cache is only a convenience: trouble with it is reported, never thrown.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/stored/score_file.hpp"

namespace inarow::solve::drop {

class Cache {
 public:
  /// A file that would pass this many records first forgets the half with the most stones.
  static constexpr std::size_t max_records = 250'000;

  Cache(const std::filesystem::path& folder, BitLayout layout, std::function<void(std::string_view)> warn);

  [[nodiscard]] Bounds find(Bitboard key) const;
  void add(Bitboard key, Bounds bounds);
  void save();
  /// How many records a save would write.
  [[nodiscard]] std::size_t size() const noexcept { return stored_.size() + unsaved_.size(); }

 private:
  /// False if the file is there but cannot be used.
  bool load();
  void write();
  void warn(const std::string& message) const;

  std::filesystem::path path_;
  BitLayout layout_;
  std::function<void(std::string_view)> warn_;
  std::vector<Record> stored_;
  std::map<Bitboard, Bounds> unsaved_;
  bool reported_damage_ = false;
  bool writable_ = true;
};

}  // namespace inarow::solve::drop
