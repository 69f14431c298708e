// Fits the solver's move order. See docs/methods/solving.md.
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "fit_network.hpp"
#include "fit_weights.hpp"
#include "inarow/board.hpp"

namespace {

int run_fitter(int count, char** words) {
  std::vector<std::string> boards{"7x6", "6x7", "7x7", "8x5",  "9x4", "5x10", "8x6",
                                  "9x5", "7x6", "6x6", "10x4", "8x7", "6x8",  "10x5"};
  std::uint64_t seed = 1;
  std::uint64_t games = 150'000;
  std::uint64_t steps = 20'000;
  std::string file;
  CLI::App app("Fits the solver's move order, for K = 4");
  app.require_subcommand(1)->fallthrough()->option_defaults()->always_capture_default();
  app.add_option("--boards", boards, "The sizes to fit on")->delimiter(',')->allow_extra_args(false);
  app.add_option("--seed", seed, "Decides the positions");
  CLI::App* network = app.add_subcommand("network", "Fit the network from nothing, by self-play");
  network->add_option("--games", games, "How many to play")->check(CLI::Range(1, 1'000'000'000));
  network->add_option("file", file, "Where to write it: data/move-order.network for the build to use it")
      ->required();
  CLI::App* weights = app.add_subcommand("weights", "Improve the linear weights, and print them as C++");
  weights->add_option("--steps", steps, "How many positions to try")->check(CLI::Range(1, 1'000'000'000));
  CLI11_PARSE(app, count, words);

  std::vector<inarow::Size> sizes;
  sizes.reserve(boards.size());
  for (const std::string& board : boards) sizes.push_back(inarow::parse_size(board));
  if (weights->parsed()) {
    inarow::fit::print_weights(inarow::fit::fit_weights(sizes, steps, seed, std::cerr), std::cout);
  } else {
    write_network(*inarow::fit::fit_network(sizes, games, seed, std::cerr), file);
  }
  return 0;
}

}  // namespace

int main(int count, char** words) {
  try {
    return run_fitter(count, words);
  } catch (const std::exception& error) {
    std::cerr << "fit_order: " << error.what() << '\n';
    return 2;
  }
}
