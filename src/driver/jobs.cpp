#include "driver/jobs.h"

#include <algorithm>
#include <array>

namespace theriac::driver {
namespace {

// Takes the quoted words up to the end of the line. A word may hold line breaks.
Job take_job(std::string_view& rest) {
  Job job;
  while (rest.starts_with(" \"")) {
    std::string& word = job.words.emplace_back();
    size_t at = 2;
    for (; at < rest.size() && rest[at] != '"'; ++at) {
      if (rest[at] == '\\' && at + 1 < rest.size()) ++at;
      word += rest[at];
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
  }
  return job;
}

bool is_diagnostic(std::string_view line) {
  return std::ranges::any_of(std::array{"warning: ", "error: ", "note: ", "remark: "},
                             [&](const char* kind) { return line.find(kind) != std::string_view::npos; });
}

}  // namespace

bool Job::reads_standard_input() const {
  return words.back() == "-" || std::ranges::count(words, "/dev/stdin") != 0;
}

std::string Job::text() const {
  std::string line;
  for (const std::string& word : words) {
    const bool is_quoted = line.empty() || word.find_first_of(" \"\\$") != std::string::npos;
    line += is_quoted ? " \"" : " ";
    for (const char letter : word)
      line.append(letter == '"' || letter == '\\' || letter == '$' ? "\\" : "") += letter;
    if (is_quoted) line += '"';
  }
  return line + "\n";
}

Schedule Schedule::parse(std::string_view listing) {
  Schedule schedule;
  while (!listing.empty()) {
    if (listing.starts_with(" \"")) schedule.jobs.push_back(take_job(listing));
    const std::string_view line = listing.substr(0, std::min(listing.find('\n'), listing.size() - 1) + 1);
    listing.remove_prefix(line.size());
    if (line != "\n" && line != " (in-process)\n")
      (is_diagnostic(line) ? schedule.messages : schedule.banner) += line;
  }
  return schedule;
}

}  // namespace theriac::driver
