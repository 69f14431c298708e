// Proofs of who wins, which can be checked without a solver. See docs/proofs.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "inarow/board.hpp"
#include "inarow/control.hpp"

namespace inarow {

/// What a proof has been checked to show.
struct Proved {
  Game game;                        ///< Its rules, and the moves that lead to the position.
  Outcome outcome = Outcome::draw;  ///< With perfect play from there. Never `ongoing`.
  std::uint64_t bytes = 0;          ///< The size of the proof.
  std::uint64_t positions = 0;      ///< In how many the check tried every reply.
};

struct Proof {
  Proved proved;
  std::string bytes;  ///< As in a file.
};

/// Solves `game`, writes down why, and checks that. Throws InputError for a game that is over, and
/// LimitError for a board that a Solver does not take.
[[nodiscard]] Proof prove(const Game& game, const Control& control = {});
/// The same, into a file. Throws StorageError, before the work, if that holds anything but a proof.
Proved prove_to_file(const Game& game, const std::filesystem::path& file, const Control& control = {});

/// Throws StorageError for what is no proof or is damaged, and CheckError for a proof that fails.
[[nodiscard]] Proved verify(std::string_view bytes, const Control& control = {});
[[nodiscard]] Proved verify_file(const std::filesystem::path& file, const Control& control = {});

}  // namespace inarow
