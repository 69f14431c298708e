// What a sweep is for: something that looks at each block before it is dropped.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "values/block.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// What surveys have written down, one part after another.
using Findings = std::vector<Word>;

/// Of one part.
class Survey {
 public:
  Survey() = default;
  virtual ~Survey() = default;
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  /// Is called on many threads at once.
  virtual void visit(Profile profile, const Block& block, unsigned worker) = 0;
  virtual void report(Findings& findings) = 0;
};

using Surveyor = std::function<std::unique_ptr<Survey>(const Sides&)>;

}  // namespace inarow::values
