// Turns a source file into a command, with whichever compiler or interpreter is installed.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "contest/process/runner.hpp"
#include "contest/process/scratch.hpp"
#include "contest/process/toolbox.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

/// A standard of C or C++ that judges offer.
struct Standard {
  std::string_view name{};
  std::string_view flag{};
};

struct Build {
  Program program{};       ///< Without its limits.
  std::string messages{};  ///< The compiler's errors, or else its warnings.
  Standard standard{};
  /// How much more than the judge's limits the language gets.
  unsigned time_factor = 1;
  unsigned memory_factor = 1;
  std::vector<Caution> cautions{};

  [[nodiscard]] bool failed() const { return program.command.empty(); }
};

enum class SourceKind : std::uint8_t { cpp, c, pascal, python, java, unknown };

/// In either case.
[[nodiscard]] bool has_extension(const std::filesystem::path& file,
                                 std::initializer_list<std::string_view> known);
/// By the extension.
[[nodiscard]] SourceKind kind_of_source(const std::filesystem::path& source);

class PrecompiledLibrary;

inline constexpr RunLimits compiler_limits{std::chrono::seconds(60), std::uint64_t{2} << 30U,
                                           std::uint64_t{512} << 20U};

/// It works on a copy of the source, in a folder that holds nothing else of the user's.
/// Its builds last as long as it does. An executable file of no known language is its own command.
/// What may be the machine's fault is no compile error: it throws InputError for any other unknown language
/// and for a tool that is missing or broken, StorageError for a full disk, and LimitError for a slow
/// compiler.
class Builder {
 public:
  /// `library` may be null.
  Builder(const std::filesystem::path& source, Toolbox& toolbox, PrecompiledLibrary* library,
          support::Work& work, RunLimits limits = compiler_limits);

  [[nodiscard]] const std::string& code() const { return code_; }

  /// C and C++ are built under the first standard that compiles.
  [[nodiscard]] Build build();
  /// The standards after that one, likeliest first.
  [[nodiscard]] std::span<const Standard> other_standards() const { return untried_; }
  [[nodiscard]] Build build_as(Standard standard);
  /// Not optimised, which takes about half as long to compile.
  [[nodiscard]] Build build_draft(Standard standard);
  /// With the address and undefined-behaviour sanitizers. It fails where they are not installed.
  [[nodiscard]] Build build_sanitized(Standard standard);

 private:
  [[nodiscard]] Program tool(std::initializer_list<std::string_view> names, std::string_view language) const;
  void copy_as(const std::filesystem::path& name);
  [[nodiscard]] Build compile(Program compiler, Program program);
  [[nodiscard]] Build native(Standard standard, std::initializer_list<std::string_view> flags);
  [[nodiscard]] Build first_standard(std::span<const Standard> standards);
  void require_working_compiler(Standard standard);
  [[nodiscard]] Build pascal();
  [[nodiscard]] Build python();
  [[nodiscard]] Build java();
  [[nodiscard]] std::string fresh_binary();

  std::filesystem::path source_;
  std::string code_;
  std::string copy_;
  Toolbox* toolbox_;
  PrecompiledLibrary* library_;
  RunLimits limits_;
  SourceKind kind_;
  support::Work* work_;
  ScratchFolder scratch_;
  std::span<const Standard> untried_;
  bool stopped_ = false;
  unsigned binaries_ = 0;
};

}  // namespace inarow::contest
