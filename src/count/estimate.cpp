#include "count/estimate.hpp"
namespace inarow::count {
void refuse_if_hopeless(support::Work&, const Sweep&, const Surroundings&) {}
}  // namespace inarow::count
#include "inarow/count.hpp"
#include "inarow/errors.hpp"
inarow::CountEstimate inarow::estimate_count(const CountQuestion&, const std::vector<Breakdown>&,
                                             const Control&, const CountOptions&) {
  throw InputError("no estimate is available");
}
