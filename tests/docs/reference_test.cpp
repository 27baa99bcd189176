#include <set>

#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using Reference = ProgramTest;

fs::path committed_reference() { return fs::path(TILEWRIGHT_SOURCE) / "docs/reference"; }

/// The commands that a --help lists, including those of families such as `export`.
std::vector<Arguments> listed_commands(const fs::path& folder, const Arguments& family = {}) {
  std::istringstream help(
      Process(folder, Arguments{TILEWRIGHT_PROGRAM} + family + Arguments{"--help"}).wait().out);
  std::string line;
  while (std::getline(help, line) && line != "Commands:") continue;
  std::vector<Arguments> commands;
  while (std::getline(help, line) && !line.empty()) {
    for (const Arguments& command :
         listed_commands(folder, family + Arguments{line.substr(2, line.find(' ', 2) - 2)}))
      commands.push_back(command);
  }
  return commands.empty() ? std::vector<Arguments>(1, family) : commands;
}

/// The options that a help or a page lists: each name in `text` that follows `line_start`, such as "-o".
std::multiset<std::string> listed_options(const std::string& text, const std::string& line_start) {
  std::multiset<std::string> names;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(line_start + '-')) continue;
    names.insert(
        line.substr(line_start.size(), line.find_first_of(",` ", line_start.size()) - line_start.size()));
  }
  return names;
}

TEST_F(Reference, TheCommittedPagesAreThoseThatTheBuildGenerates) {
  ASSERT_TRUE(fs::exists(TILEWRIGHT_REFERENCE "/README.md"));
  EXPECT_THAT(differences(committed_reference(), TILEWRIGHT_REFERENCE), testing::IsEmpty())
      << "Build the target `reference`, and commit docs/reference.";
}

TEST_F(Reference, EachCommandsPageHasExactlyTheOptionsAndTheExampleOfItsHelp) {
  std::multiset<std::string> common = listed_options(read(committed_reference() / "README.md"), "| `");
  ASSERT_EQ(common.erase("--version"), 1) << "only the program's own help lists it";
  const std::vector<Arguments> commands = listed_commands(dir.path);
  EXPECT_EQ(commands.size() + 1, files_in(committed_reference()).size());

  for (const Arguments& command : commands) {
    const auto name_with = [&](char separator) {
      return command.size() == 1 ? command.front() : command.front() + separator + command.back();
    };
    SCOPED_TRACE(name_with(' '));
    const Outcome help = run(command + Arguments{"--help"});
    const std::string page = read(committed_reference() / (name_with('-') + ".md"));
    std::multiset<std::string> documented = listed_options(page, "| `");
    documented.insert(common.begin(), common.end());
    EXPECT_EQ(help.code, 0);
    EXPECT_EQ(listed_options(help.out, "  "), documented);

    const std::size_t start = help.out.find("tilewright", help.out.find("Example:\n"));
    const std::string example = help.out.substr(start, help.out.find('\n', start) - start);
    EXPECT_THAT(example, testing::StartsWith("tilewright " + name_with(' ')));
    EXPECT_THAT(page, HasSubstr("```shell\n" + example + '\n'));
  }
}

TEST_F(Reference, ADefaultThatItShowsIsTheOneThatIsUsed) {
  const std::string page = read(committed_reference() / "capture-plan.md");
  const Json plan = ok({"capture", "plan", "--map", "arland"});
  EXPECT_THAT(page, testing::ContainsRegex("`--step M`[^\n]* Default: " + plan["step"].dump() + "\\. "));
}

}  // namespace
}  // namespace test
