// The sheet of marks: a row a pupil, for a spreadsheet.
#pragma once

#include <filesystem>
#include <vector>

#include "inarow/contest.hpp"
#include "support/files/atomic_file.hpp"

namespace inarow::request {

/// A score needs exactly one. Of several, those that solve the other problem do not count.
[[nodiscard]] std::vector<const ProgramResult*> programs_to_mark(const Pupil& pupil,
                                                                 const ClassReport& report);

class MarkSheet {
 public:
  /// Throws StorageError at once if the file cannot be written, or holds anything but an earlier sheet.
  explicit MarkSheet(const std::filesystem::path& path);

  void write(const ClassReport& report);

 private:
  support::AtomicFile file_;
};

}  // namespace inarow::request
