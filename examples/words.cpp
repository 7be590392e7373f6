#include <iostream>
#include <map>
#include <string>

extern "C" int count_letters(char** words);

int main(int argc, char** argv) {
  std::map<std::string, int> counts;
  for (int i = 1; i < argc; ++i) ++counts[argv[i]];
  for (const auto& [word, count] : counts) std::cout << word << ' ' << count << '\n';
  std::cout << count_letters(argv + 1) << " letters\n";
}
