// Regular expressions, variants and virtual calls: deep recursion, shared pointers, exceptions.
#include <cstdio>
#include <memory>
#include <regex>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual long measure() const = 0;
};

struct Word : Shape {
  explicit Word(std::string text) : text(std::move(text)) {}
  long measure() const override { return text.size(); }
  std::string text;
};

struct Number : Shape {
  explicit Number(long value) : value(value) {}
  long measure() const override {
    if (value % 97 == 0) throw std::range_error("a multiple");
    return value % 1000;
  }
  long value;
};

int main() {
  std::string text;
  for (unsigned i = 1; text.size() < 60000; i = i * 69069 + 1)
    text += i % 3 ? std::string(1 + i % 7, 'a' + i % 26) + " " : std::to_string(i % 100000) + ", ";
  const std::regex token("([a-z]+)|([0-9]+)");
  long total = 0;
  for (int round = 0; round < 40; round++) {
    std::vector<std::variant<std::shared_ptr<Shape>, long>> items;
    for (std::sregex_iterator at(text.begin(), text.end(), token), end; at != end; ++at) {
      if ((*at)[1].matched)
        items.emplace_back(std::make_shared<Word>(at->str()));
      else
        items.emplace_back(std::make_shared<Number>(std::stol(at->str()) + round));
      items.emplace_back(at->position());
    }
    for (const auto& item : items) {
      try {
        total += item.index() == 0 ? std::get<0>(item)->measure() : std::get<1>(item);
      } catch (const std::range_error&) {
        total ^= 1;
      }
    }
  }
  std::printf("%ld\n", total);
}
