// Strings, containers and smart pointers.
#include <algorithm>
#include <any>
#include <charconv>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

// The red-black rules hold if every path has the same number of black nodes, which this returns.
static int black_height(const std::_Rb_tree_node_base* node) {
  if (node == nullptr) return 0;
  const int left = black_height(node->_M_left);
  const bool is_red = node->_M_color == std::_S_red;
  if (left < 0 || left != black_height(node->_M_right) || (is_red && node->_M_parent->_M_color == std::_S_red)) return -1;
  return left + (is_red ? 0 : 1);
}

static void trees() {
  std::multiset<unsigned> numbers;
  unsigned seed = 1, sum = 0;
  bool is_balanced = true;
  for (int i = 0; i < 600; i++) {
    seed = seed * 1664525 + 1013904223;
    const auto found = numbers.lower_bound(seed >> 25);
    if (i % 200 >= 90 && found != numbers.end()) numbers.erase(found);
    else numbers.insert(seed >> 25);
    is_balanced &= black_height(numbers.end()._M_node->_M_parent) >= 0;
    if (!numbers.empty()) sum = sum * 31 + *numbers.begin() + *numbers.rbegin();
  }
  for (auto at = numbers.rbegin(); at != numbers.rend(); ++at) sum = sum * 31 + *at;
  while (!numbers.empty()) numbers.erase(std::prev(numbers.end()));
  std::printf("%u %d %d\n", sum, is_balanced, numbers.begin() == numbers.end());
  std::map<std::string, int> ages = {{"bo", 3}, {"al", 9}, {"cy", 1}};
  for (const auto& [name, age] : ages) std::printf("%s=%d ", name.c_str(), age);
}

static void hashes_and_lists() {
  std::unordered_map<std::string, int> counts;
  for (int i = 0; i < 40; i++) counts["key" + std::to_string(i * i % 31)] += i;
  for (const auto& [key, count] : counts) std::printf("%s:%d ", key.c_str(), count);
  std::printf("%zu\n", counts.bucket_count());
  std::list<int> first = {5, 1, 4}, second = {3, 2}, empty;
  first.splice(std::next(first.begin()), second);
  first.sort();
  first.reverse();
  first.swap(empty);
  empty.remove(4);
  for (int number : empty) std::printf("%d ", number);
  std::deque<int> queue(200, 1);
  queue.push_front(7);
  std::printf("%zu %d\n", first.size(), queue.front());
}

struct Node : std::enable_shared_from_this<Node> {
  explicit Node(std::string name) : name(std::move(name)) {}
  ~Node() { std::printf("~%s ", name.c_str()); }
  std::string name;
  std::shared_ptr<Node> child;
  std::weak_ptr<Node> parent;
};

int main() {
  trees();
  hashes_and_lists();
  std::string text = "the quick brown fox";
  text.replace(text.find("quick"), 5, "very slow").insert(0, 2, '>').erase(text.size() - 4);
  std::printf("%s %d %g %zu\n", text.c_str(), std::stoi("42x"), std::stod("2.5"), std::wstring(L"wide").append(20, L'!').size());
  char digits[32];
  std::printf("%s\n", std::string(digits, std::to_chars(digits, digits + 32, 0.1 + 0.2).ptr).c_str());
  auto root = std::make_shared<Node>("root");
  root->child = std::make_shared<Node>("leaf");
  root->child->parent = root->shared_from_this();
  const std::weak_ptr<Node> leaf = root->child;
  root.reset();
  const std::function<int(int)> from_ten = std::bind(std::minus<>(), 10, std::placeholders::_1);
  const std::any boxed = std::string("boxed");
  const std::variant<int, std::string> choice = std::any_cast<std::string>(boxed);
  std::printf("%d %d %s %d\n", leaf.expired(), from_ten(3), std::get<1>(choice).c_str(), std::optional<int>().value_or(8));
}
