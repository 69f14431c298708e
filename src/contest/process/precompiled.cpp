#include "contest/process/precompiled.hpp"

#include <cstdint>
#include <system_error>

#include "contest/files.hpp"

namespace inarow::contest {
namespace {

// The header takes over 100 MB, and a full disk would fail the programs' own builds.
constexpr std::uintmax_t least_free_bytes = std::uintmax_t{1} << 30U;

}  // namespace

// Compiling the header costs about as much as it saves on three programs, which a large class is sure to
// have.
PrecompiledLibrary::PrecompiledLibrary(std::size_t programs)
    : use_that_precompiles_(programs >= 12 ? 1 : 3) {}

std::filesystem::path PrecompiledLibrary::folder_for(Program compiler, support::Work& work) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[compiler.command];
  if (++entry.uses != use_that_precompiles_) return entry.folder;
  const std::filesystem::path folder = scratch_.path() / std::to_string(++folders_);
  lock.unlock();

  std::error_code error;
  if (std::filesystem::space(scratch_.path(), error).available < least_free_bytes || error) return {};
  // g++ takes NAME.gch where it suits the program, or else NAME itself.
  write_small(folder / "bits/stdc++.h", "#include_next <bits/stdc++.h>\n");
  write_small(folder / "all.h", "#include <bits/stdc++.h>\n");
  compiler.command.insert(compiler.command.end(),
                          {"-x", "c++-header", folder / "all.h", "-o", folder / "bits/stdc++.h.gch"});
  compiler.workshop = folder;
  if (!ended_well(*run_once(compiler, "\n", work))) return {};
  lock.lock();
  return entry.folder = folder;
}

}  // namespace inarow::contest
