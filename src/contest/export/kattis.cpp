#include "contest/export/kattis.hpp"

#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

// A variant's numbers, each below 100, take the place of the last ten digits.
std::string uuid_of(const ProblemRules& rules) {
  std::string uuid =
      rules.slides() ? "0b9e7a52-3f64-4d18-b7c5-51de4a402346" : "6d1c0f0e-52b7-4c33-9a41-c3c3e1a40017";
  if (rules.is_original()) return uuid;
  uuid.resize(uuid.size() - 10);
  for (const int number : {rules.size.width, rules.size.height, rules.connect, rules.black, rules.white}) {
    support::append(uuid, number / 10, number % 10);
  }
  return uuid;
}

std::string metadata_of(const ProblemRules& rules) {
  return concat("name: ", rules.slides() ? "Slide4" : "Connect3",
                rules.is_original() ? "" : concat(" (", to_string(rules.size), ", K=", rules.connect, ')'),
                "\nuuid: ", uuid_of(rules), "\nsource: After ",
                rules.slides() ? "CodeVS 1004 and Luogu P2346" : "ICPC Daejeon 2017, problem B",
                "\n# The package is also under the MIT licence, for which the format has no name.\n"
                "license: cc by\n"
                "rights_owner: The inarow project\n"
                "limits:\n"
                "  memory: ",
                rules.memory_bytes() >> 20U, '\n');
}

}  // namespace

std::vector<File> kattis_files(const Edition& edition, Language language,
                               std::span<const WrongSolution> wrong) {
  const auto tenths = edition.rules.time_limit().count() / 100;
  std::vector<File> files{
      {"problem.yaml", metadata_of(edition.rules)},
      {"problem_statement/problem.en.tex", statement_tex(edition, Language::english)},
      {"input_validators/validate.cpp", validator_source(edition)},
      {"submissions/accepted/solution.cpp", solution_source(edition)},
  };
  for (const WrongSolution& solution : wrong) {
    files.push_back({concat("submissions/wrong_answer/", solution.mistake, ".cpp"), solution.source});
  }
  if (language == Language::chinese) {
    files.push_back({"problem_statement/problem.zh.tex", statement_tex(edition, language)});
  }
  // DOMjudge reads seconds from either, at the top of the zip, and gives 10 s without them. `zip *` leaves
  // the first out.
  const std::string seconds = concat(tenths / 10, tenths % 10 == 0 ? "" : concat('.', tenths % 10));
  files.push_back({".timelimit", seconds + '\n'});
  files.push_back({"domjudge-problem.ini", concat("timelimit='", seconds, "'\n")});
  return files;
}

}  // namespace inarow::contest
