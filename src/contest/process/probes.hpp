// A few more runs of a program, each of which tests one suspicion that its answers alone cannot settle.
#pragma once

#include <optional>
#include <string_view>

#include "contest/process/examination.hpp"

namespace inarow::contest {

/// Whether the program fails because it was written for another task: it solves the other problem, or it
/// takes its input in another way. `text` is its source or its binary, in which to look for a file's name.
[[nodiscard]] std::optional<Mistake> find_misfit(const Program& program, std::string_view text,
                                                 const Suite& suite, const CheckReport& report,
                                                 support::Work& work);

/// Whether a program with no fault gets one when the lines of its input end as on Windows.
[[nodiscard]] bool breaks_on_crlf(const Program& program, const Suite& suite, const CheckReport& report,
                                  support::Work& work);

/// The line at which a C or C++ program goes wrong, if the sanitizers find one. `sanitized` has the limits of
/// an ordinary run.
[[nodiscard]] std::optional<CrashSite> locate_crash(Program sanitized, const std::filesystem::path& source,
                                                    std::string_view code, const std::string& input,
                                                    support::Work& work);

}  // namespace inarow::contest
