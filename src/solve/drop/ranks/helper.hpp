// Every rank of a solve but the first. It searches what the Leader asks, and reads and writes no file.
#pragma once

#include "inarow/control.hpp"
#include "solve/drop/ranks/letter.hpp"

namespace inarow::solve::drop {

/// Serves one Leader, until it is dismissed. If it throws, the other ranks wait for it in vain, and the
/// caller must end them.
void help(const Ranks& ranks, const Control& control);

}  // namespace inarow::solve::drop
