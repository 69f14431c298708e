// The order of moves: it must save work, and must not change an answer.
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "minimax.hpp"
#include "solve/drop/board/geometry.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/ordering/forecast.hpp"
#include "support/numbers/random.hpp"

namespace inarow::solve::drop {
namespace {

std::unique_ptr<Network> random_network() {
  auto network = std::make_unique<Network>();
  support::Random random(1);
  const auto weight = [&] { return static_cast<std::int8_t>(static_cast<int>(random.below(256)) - 128); };
  for (auto& row : network->rows) std::ranges::generate(row, weight);
  for (auto& row : network->outputs) std::ranges::generate(row, weight);
  return network;
}

template <class Geometry>
Features features_of(const BitLayout& layout, const BitPosition& position, int wanted) {
  const Geometry geometry(layout);
  Features features{};
  FeatureReader<Geometry>::read(geometry, node_of(geometry, position), position.count, wanted, features);
  return features;
}

std::vector<int> sorted_rows(const Features& features) {
  std::vector<int> rows(features.rows.data(), features.rows.data() + features.size);
  std::ranges::sort(rows);
  return rows;
}

int plain_log_odds(const Network& network, const Features& features) {
  int sum = 0;
  for (std::size_t unit = 0; unit < Network::units; ++unit) {
    int hidden = 0;
    for (const int row : sorted_rows(features)) {
      hidden += network.rows.at(static_cast<std::size_t>(row))[Network::place_in_row(unit)];
    }
    sum += std::max(hidden, 0) * network.outputs.at(features.role)[unit];
  }
  return sum / (Network::row_scale * Network::output_scale / Network::result_scale);
}

TEST(SolveOrder, TheNetworkSeesMirrorImagesAlikeAndAddsUpAsPlainLoopsDo) {
  const auto network = random_network();
  for (const Size size : {Size{4, 4}, {7, 6}, {11, 10}, {25, 4}, {4, 31}}) {
    const BitLayout layout(size, 4);
    for (int stones = 0; stones < size.cells() / 2; stones += 5) {
      const DropGame game = oracle::random_game(size, 4, stones, 1);
      BitPosition image;
      for (const int move : game.moves()) image = layout.after(image, size.width - move);
      const Features features = features_of<AnyLines<Bitboard>>(layout, layout.position_of(game), stones - 9);
      EXPECT_EQ(sorted_rows(features),
                sorted_rows(features_of<AnyLines<Bitboard>>(layout, image, stones - 9)));
      EXPECT_EQ(network->log_odds(features), plain_log_odds(*network, features));
    }
  }
}

std::uint64_t nodes_for_sign(Size size, const OrderModel& model, int sign) {
  const BitLayout layout(size, 4);
  DropEngine engine(
      std::make_shared<Knowledge>(SolverOptions{.size = size, .connect = 4, .built_in_book = false}),
      make_kernel(layout, model));
  support::Work work(Control{.threads = 1, .memory_bytes = 64U << 20U});
  engine.enter(work, Seat::only);
  EXPECT_EQ(engine.score_of({}, Strength::weak), sign) << to_string(size);
  return engine.nodes();
}

TEST(SolveOrder, ANonsensicalNetworkGivesTheSameAnswer) {
  const auto network = random_network();
  EXPECT_NE(nodes_for_sign({6, 5}, {.network = network.get()}, 0),
            nodes_for_sign({6, 5}, {.network = nullptr}, 0));
}

TEST(LongSolveOrder, TheNetworkHalvesTheSearchOfTheStandardBoard) {
  ASSERT_NE(built_in_network(), nullptr);
  EXPECT_LT(2 * nodes_for_sign({7, 6}, {}, 1), nodes_for_sign({7, 6}, {.network = nullptr}, 1));
}

}  // namespace
}  // namespace inarow::solve::drop
