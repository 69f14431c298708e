#include "solve/drop/ordering/network.hpp"

#include <string_view>

#include "inarow/errors.hpp"
#include "solve/drop/stored/data_files.hpp"
#include "support/files/stored_file.hpp"
#include "support/text/concat.hpp"

namespace inarow::solve::drop {
namespace {

constexpr support::FileKind network_kind{"move-order network", 1};

const Network* find_built_in_network() {
  constexpr std::string_view name = "move-order.network";
  const auto file = data_file(name);
  if (!file) return nullptr;
  const std::string_view contents = verified_contents(name, *file, network_kind);
  if (contents.size() != sizeof(Network)) {
    throw StorageError(support::concat(name, ": this network was fitted to other features"));
  }
  return reinterpret_cast<const Network*>(contents.data());
}

}  // namespace

const Network* built_in_network() {
  static const Network* const network = find_built_in_network();
  return network;
}

void write_network(const Network& network, const std::filesystem::path& file) {
  support::StoredFileWriter writer(file, network_kind);
  writer.write_string({reinterpret_cast<const char*>(&network), sizeof network});
  writer.commit();
}

}  // namespace inarow::solve::drop
