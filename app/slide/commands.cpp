#include "app/slide/commands.hpp"

namespace inarow::app {

std::vector<Command> slide_commands() {
  const Option black{.name = "--black", .value = "N", .help = "The number of black stones", .required = true};
  const Option white{.name = "--white", .value = "N", .help = "The number of white stones", .required = true};
  return {
      {.name = "shortest",
       .summary = "Find the fewest slides that make a line",
       .description =
           "Reads a board of B, W and O, top row first, of up to 64 cells. Prints the distance and then each "
           "move, drawn, or 'none' when it has proved that there is no solution.\n"
           "If a limit stops the search, it prints 'unknown', the proven lower bound and the best solution "
           "found, and exits with status 3.",
       .positionals = {{"FILE", "The board (default: standard input)"}},
       .options = {{"--first", "WHO", "Who starts: black, white or either (the default)"},
                   {"--all", "", "Also count the different shortest solutions"},
                   {"--batch", "", "Answer a board a line, with the distance alone"},
                   {"--table", "FILE", "Look the board up in a table saved by survey, and take its K"},
                   {"--svg", "FILE", "Also draw the solution in this file"}},
       .examples = {"echo BWBO/WBWB/BWBW/WBWO | inarow shortest",
                    "inarow shortest --batch --connect 5 boards.txt"},
       .takes_connect = true,
       .run = run_shortest},
      {.name = "survey",
       .summary = "Solve every sliding board of a family",
       .description = "Prints how many boards lie at each distance, and how many have no solution. The board "
                      "is 4x4 unless given.",
       .options =
           {black,
            white,
            {"--hardest", "", "List the farthest boards, one for each symmetry class"},
            {.name = "--number", .value = "N", .help = "List at most this many of them", .alias = "-n"},
            {"--save", "FILE", "Keep every distance in a table, for shortest --table"}},
       .examples = {"inarow survey --board 4x4 --black 7 --white 7 --hardest",
                    "inarow survey --board 5x5 --connect 5 --black 12 --white 11 --save 5x5.table"},
       .takes_board = true,
       .takes_connect = true,
       .run = run_survey},
      {.name = "puzzles",
       .summary = "Make sliding boards of an exact distance",
       .description = "Prints distinct boards, one a line: drawn uniformly from a family of up to "
                      "500,000,000 boards, and "
                      "searched for in a larger one. The board is 4x4 unless given.\n"
                      "It exits with status 2 if too few exist and 3 if too few were found, after printing "
                      "those it has.",
       .options =
           {black,
            white,
            {.name = "--distance", .value = "N", .help = "The moves each puzzle takes", .required = true},
            {.name = "--number", .value = "N", .help = "How many puzzles (default: 1)", .alias = "-n"},
            {"--seed", "N", "The same seed gives the same boards (default: 0)"},
            {"--unique", "", "Only boards with exactly one shortest solution"}},
       .examples = {"inarow puzzles --board 4x4 --black 7 --white 7 --distance 6 -n 20 --seed 1"},
       .takes_board = true,
       .takes_connect = true,
       .run = run_puzzles},
  };
}

}  // namespace inarow::app
