#include "solve/drop/stored/built_in_book.hpp"

#include <optional>
#include <string_view>

#include "solve/drop/stored/data_files.hpp"

namespace inarow::solve::drop {
namespace {

constexpr Size built_in_size{7, 6};
constexpr int built_in_connect = 4;
constexpr int small_book_depth = 8;

/// Each `Source` has one book. A file that is missing may be there the next time.
template <auto Source>
const PackedBook* open_once(std::string_view name) {
  const std::optional<std::string_view> file = Source(name);
  if (!file) return nullptr;
  static const PackedBook book(name, *file, BitLayout(built_in_size, built_in_connect));
  return &book;
}

}  // namespace

const PackedBook* built_in_book(Size size, int connect, int stones) {
  // A book also bounds the positions one move past it.
  if (stones > built_in_depth + 1 || size != built_in_size || connect != built_in_connect) return nullptr;
  const PackedBook* large =
      stones > small_book_depth ? open_once<large_data_file>("7x6-12.opening") : nullptr;
  return large != nullptr ? large : open_once<data_file>("7x6-8.opening");
}

}  // namespace inarow::solve::drop
