// The standard streams, string streams, file streams and locales.
#include <complex>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <regex>
#include <sstream>

struct Early { Early() { std::cout << "before main\n"; } ~Early() { std::cout << "after main" << std::endl; } } early;

struct Thousands : std::numpunct<char> {
  char do_thousands_sep() const override { return '\''; }
  std::string do_grouping() const override { return "\3"; }
};

struct Shouting : std::streambuf {
  int overflow(int c) override { return std::putchar(std::toupper(c)); }
};

static void show(const std::istream& in) { std::cout << '(' << in.gcount() << in.eof() << in.fail() << ')'; }

static void formatting() {
  std::cout << 42 << ' ' << -1.5f << ' ' << 1e100 << ' ' << 2.5L << ' ' << true << std::boolalpha << false << std::noboolalpha << ' ' << nullptr << '\n';
  std::ios saved(nullptr);
  saved.copyfmt(std::cout);
  std::cout << std::setw(8) << std::setfill('*') << std::internal << -7 << std::hex << std::showbase << 255 << std::left << std::setw(4) << "a"
            << std::fixed << std::setprecision(2) << 3.14159 << std::scientific << std::uppercase << 1234.5 << std::hexfloat << 0.5 << '\n';
  std::cout.copyfmt(saved);
  std::cout << std::quoted("a \"b\"") << std::complex<double>(1, -2) * std::complex<double>(0, 1) << 255 << '\n';
  std::stringstream grouped;
  grouped.imbue(std::locale(std::locale(), new Thousands));
  long number = 0;
  grouped << 1234567;
  grouped >> number;
  std::cout << grouped.str() << ' ' << number << ' ' << grouped.getloc().name() << std::locale().name() << '\n';
  Shouting buffer;
  std::ostream loud(&buffer);
  loud.iword(20) = 6;
  loud << "custom " << loud.iword(20) << std::endl;
  std::tm date{};
  std::istringstream("2024-02-29 13:05") >> std::get_time(&date, "%Y-%m-%d %H:%M");
  std::cout << std::put_time(&date, "%d %b %Y, %I:%M %p") << '\n';
}

static void parsing() {
  std::istringstream in("12 3.5e2 word abcdef\nline two\n\nxyz;tail 1e999 last");
  int integer;
  double real;
  std::string word, line;
  char small[4];
  in >> integer >> real >> word >> std::setw(sizeof small) >> small;
  std::cout << integer << ' ' << real << ' ' << word << ' ' << small;
  in.ignore(100, '\n');
  show(in);
  in.getline(small, sizeof small);
  show(in);
  in.clear();
  while (std::getline(in, line) && !line.empty()) std::cout << '<' << line << '>';
  in.getline(small, sizeof small, ';');
  show(in);
  in >> word >> real;
  std::cout << real;
  show(in);
  in.clear();
  in >> word;
  show(in);
  in.exceptions(std::ios::failbit);
  try { in >> word; } catch (const std::ios::failure& error) { std::cout << error.what() << '\n'; }
  std::cout << static_cast<bool>(std::cin >> integer) << std::cin.eof() << '\n';
}

static void files() {
  { std::ofstream out("streams.txt"); out << "1 2 3\n" << std::string(9000, 'x') << '\n'; }
  std::ofstream("streams.txt", std::ios::app) << "end";
  std::fstream file("streams.txt");
  std::copy_n(std::istream_iterator<int>(file), 3, std::ostream_iterator<int>(std::cout, ","));
  file.seekp(2);
  file.put('9').flush();
  std::ifstream moved = std::ifstream("streams.txt"), in = std::move(moved);
  std::ostringstream all;
  all << in.rdbuf();
  std::cout << all.str().size() << all.str().substr(0, 5) << std::ifstream("missing").is_open() << std::remove("streams.txt") << '\n';
}

int main() {
  formatting();
  parsing();
  files();
  std::cout << std::regex_replace("al@home, bo@work", std::regex(R"((\w+)@([a-z]+))"), "$2:$1") << '\n';
  std::wstringstream wide(L"7 wörds\nrest");
  std::wstring word;
  int number;
  wide >> number >> word;
  std::getline(wide.ignore(5, L'\n'), word);
  wide.clear();
  wide << std::setw(6) << number * 0.5 << "x" << word;
  std::cout << std::string(wide.str().size(), '.') << std::endl;
  for (const wchar_t c : wide.str()) std::cout << static_cast<int>(c) << ' ';
  std::cerr << "to standard error\n";
}
