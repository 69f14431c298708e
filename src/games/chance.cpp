#include <string>

#include "inarow/games.hpp"

namespace inarow {

std::string to_string(const Chance& chance) {
  return chance.numerator.to_string() + '/' + chance.denominator.to_string();
}

std::string to_decimal(const Chance& chance, unsigned places) {
  const BigCount scale = BigCount::from_string('1' + std::string(places, '0'));
  const BigCount rounded = (chance.numerator * scale * 2 + chance.denominator) / (chance.denominator * 2);
  std::string whole = (rounded / scale).to_string();
  if (places == 0) return whole;
  return whole + '.' + (rounded % scale + scale).to_string().substr(1);
}

}  // namespace inarow
