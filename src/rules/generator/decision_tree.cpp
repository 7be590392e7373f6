#include "rules/generator/decision_tree.h"

#include <algorithm>
#include <map>
#include <utility>

namespace theriac::rules {
namespace {

class TreeWriter {
 public:
  std::string run(const std::vector<std::vector<Row>>& groups) {
    std::vector<Row> all;
    for (const std::vector<Row>& rows : groups) all.insert(all.end(), rows.begin(), rows.end());
    fetch_operands("t", all);
    for (const std::vector<Row>& rows : groups) write(rows);
    line("return false;");
    return std::move(text_);
  }

 private:
  void line(const std::string& code) { text_ += std::string(2 * depth_, ' ') + code + "\n"; }
  void open(const std::string& code) {
    line(code + " {");
    ++depth_;
  }
  void close() {
    --depth_;
    line("}");
  }

  void fetch_operands(const Path& parent, const std::vector<Row>& rows) {
    std::set<Path> needed;
    const auto note = [&](const Path& path) {
      if (path.size() > parent.size() && path.starts_with(parent))
        needed.insert(path.substr(0, parent.size() + 1));
    };
    for (const Row& row : rows) {
      std::ranges::for_each(row.uses, note);
      for (const Test& test : row.tests) std::ranges::for_each(test.paths, note);
    }
    for (const Path& path : needed)
      line("const Term " + path + " = m.operand(" + parent + ", " + path.back() + ");");
  }

  static bool is_ready(const Test& test, const Row& row) {
    return std::ranges::none_of(row.tests, [&](const Test& other) {
      return other.is_switch() && std::ranges::count(test.after, other.paths[0]) != 0;
    });
  }

  // The code of the test that the most rows are ready for. Empty if no test is left.
  static std::string most_common_test(const std::vector<Row>& rows) {
    std::map<std::string, size_t> scores;
    for (const Row& row : rows) {
      for (const Test& test : row.tests) {
        // Switches are cheaper than calls, and rule out more.
        if (is_ready(test, row)) scores[test.code] += test.is_switch() ? 3 : 2;
      }
    }
    const auto best = std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; });
    return best == scores.end() ? "" : best->first;
  }

  void write(std::vector<Row> rows) {
    for (std::string code; !(code = most_common_test(rows)).empty();) {
      std::map<Test, std::vector<Row>> cases;
      for (Row& row : std::exchange(rows, {})) {
        const auto test = std::ranges::find(row.tests, code, &Test::code);
        if (test == row.tests.end() || !is_ready(*test, row)) {
          rows.push_back(std::move(row));
          continue;
        }
        std::vector<Row>& same = cases[*test];
        row.tests.erase(test);
        same.push_back(std::move(row));
      }
      write_cases(cases);
    }
    for (const Row& row : rows) line("if (" + row.attempt + ") return true;");
  }

  void write_cases(const std::map<Test, std::vector<Row>>& cases) {
    const Test& first = cases.begin()->first;
    if (!first.is_switch()) {
      open("if (" + first.code + ")");
      write(cases.begin()->second);
      return close();
    }
    open("switch (" + first.code + ")");
    for (const auto& [test, rows] : cases) {
      open("case " + test.label + ":");
      fetch_operands(test.paths[0], rows);
      write(rows);
      line("break;");
      close();
    }
    close();
  }

  std::string text_;
  size_t depth_ = 1;
};

}  // namespace

std::string decision_tree(const std::vector<std::vector<Row>>& groups) { return TreeWriter().run(groups); }

}  // namespace theriac::rules
