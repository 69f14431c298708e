// The whole check of one program: build it, examine it, and look into what went wrong.
#pragma once

#include "contest/process/examination.hpp"
#include "contest/process/precompiled.hpp"
#include "contest/process/toolbox.hpp"

namespace inarow::contest {

/// `library` may be null.
[[nodiscard]] CheckReport check_program(const CheckQuestion& question, const Suite& suite, Toolbox& toolbox,
                                        PrecompiledLibrary* library, support::Work& work);

}  // namespace inarow::contest
