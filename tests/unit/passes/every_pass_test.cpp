// Whoever adds a pass or a statistic must add a file test in which it does something.
#include <gtest/gtest.h>

#include <filesystem>
#include <regex>
#include <set>
#include <sstream>
#include <string>

#include "base/source.h"
#include "support/file_test.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

std::vector<std::string> texts_under(std::string_view folder) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(repository_path(folder))) {
    if (entry.is_regular_file()) texts.emplace_back(SourceFile::open(entry.path()).text());
  }
  return texts;
}

// Adds each statistic that the source code counts, as `-stats` prints it.
void collect_statistics(const std::string& text, std::set<std::string>& found) {
  static const std::regex pattern(R"re(count\(\s*\{"([^"]+)",\s*"([^"]+)"\})re");
  for (std::sregex_iterator match(text.begin(), text.end(), pattern); match != std::sregex_iterator();
       ++match)
    found.insert(match->str(1) + " - " + match->str(2));
}

TEST(EveryPass, IsNamedByAFileTest) {
  std::string commands;
  for (const std::string& text : texts_under("tests/files")) {
    for (const std::string_view command : commands_of(text)) commands.append(command).append(" ");
  }

  std::istringstream registered(run_theriac({"opt", "-print-passes"}).output);
  // This one writes files, which a file test cannot show. tests/unit/cli reads them.
  commands += "-passes=dot-cfg ";
  size_t count = 0;
  for (std::string name; std::getline(registered, name); ++count)
    EXPECT_TRUE(std::regex_search(commands, std::regex("[=,(']" + name + "[,)<' ]"))) << name;
  EXPECT_GT(count, 50U);
}

TEST(EveryPass, CountsEachOfItsStatisticsInAFileTest) {
  std::set<std::string> statistics;

  for (const std::string& text : texts_under("src/passes")) collect_statistics(text, statistics);
  EXPECT_GT(statistics.size(), 50U);
  std::string counted;
  for (const std::string& text : texts_under("tests/files/passes")) counted += statistics_of(text);
  // This one counts rewrites that undo each other, so no input may reach it.
  const std::string alarm = "instcombine - instructions that ran out of fuel";
  EXPECT_TRUE(statistics.contains(alarm));
  for (const std::string& statistic : statistics)
    EXPECT_EQ(mentions(counted, " " + statistic + "\n"), statistic != alarm) << statistic;
}

}  // namespace
}  // namespace theriac
