#include "refine/smt/solver.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <z3.h>

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <random>
#include <thread>

#include "base/check.h"
#include "base/error.h"
#include "base/output_file.h"
#include "refine/smt/integers.h"
#include "refine/smt/smtlib.h"

namespace theriac::smt {
namespace {

// Trying every value beats Z3's overhead up to about this many evaluations of a term.
constexpr uint64_t kMaxEnumerationSteps = 150'000;
constexpr ptrdiff_t kMaxBlastedApplications = 60;
constexpr Seconds kWatchInterval{0.005};

// One context serves the whole process, which is one that the prover forked for a single job.
class Z3 {
 public:
  static Z3& instance() {
    static Z3 z3;
    return z3;
  }
  std::string run(const std::string& commands) const { return evaluate_(context_, commands.c_str()); }

  // Nothing if the commands take more processor time than this. Z3's own limits count the time on the wall.
  std::optional<std::string> run_for(Seconds time, const std::string& commands) {
    const Seconds end = Clock::now() + time;
    std::mutex mutex;
    std::condition_variable finished;
    bool is_done = false;
    bool is_interrupted = false;
    std::thread watchdog([&] {
      std::unique_lock lock(mutex);
      // Z3 forgets an interruption that comes before its search, so it is repeated.
      while (!finished.wait_for(lock, std::max<Seconds>(end - Clock::now(), kWatchInterval),
                                [&] { return is_done; })) {
        is_interrupted = Clock::now() >= end;
        if (is_interrupted) interrupt_(context_);
      }
    });
    std::string reply = run(commands);
    {
      const std::scoped_lock lock(mutex);
      is_done = true;
    }
    finished.notify_one();
    watchdog.join();
    if (!is_interrupted) return reply;
    // The interruption may have left the context between two commands.
    find<decltype(Z3_del_context)>("Z3_del_context")(context_);
    start_context();
    return std::nullopt;
  }

 private:
  Z3() : library_(dlopen(THERIAC_Z3_LIBRARY, RTLD_LAZY)) {
    if (library_ == nullptr) library_ = dlopen("libz3.so.4", RTLD_LAZY);
    if (library_ == nullptr) throw SystemError("cannot load the Z3 solver; on Debian, install libz3-4");
    evaluate_ = find<decltype(Z3_eval_smtlib2_string)>("Z3_eval_smtlib2_string");
    interrupt_ = find<decltype(Z3_interrupt)>("Z3_interrupt");
    start_context();
  }

  void start_context() {
    context_ = find<decltype(Z3_mk_context)>("Z3_mk_context")(nullptr);
    find<decltype(Z3_set_error_handler)>("Z3_set_error_handler")(context_, nullptr);
    run("(push)(pop)");
  }

  template <typename Signature>
  Signature* find(const char* name) const {
    void* function = dlsym(library_, name);
    if (function == nullptr) throw SystemError(fmt::format("the Z3 library has no {}", name));
    return reinterpret_cast<Signature*>(function);
  }

  void* library_;
  decltype(Z3_eval_smtlib2_string)* evaluate_ = nullptr;
  decltype(Z3_interrupt)* interrupt_ = nullptr;
  Z3_context context_ = nullptr;
};

uint32_t bits_of(Term variable) { return std::max(variable.width(), 1U); }

Model model_of(std::span<const Term> variables, std::span<const WideInt> values) {
  Model model;
  for (size_t i = 0; i < variables.size(); ++i) model.assign(variables[i], values[i]);
  return model;
}

std::optional<Answer> enumerate(Term formula) {
  if (formula.has(kFunction)) return std::nullopt;
  Evaluator evaluator(formula);
  uint32_t bits = 0;
  for (const Term variable : evaluator.variables()) bits += bits_of(variable);
  if (bits > 20 || evaluator.size() << bits > kMaxEnumerationSteps) return std::nullopt;
  std::vector<WideInt> values(evaluator.variables().size());
  for (uint64_t code = 0; code >> bits == 0; ++code) {
    uint64_t rest = code;
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = WideInt(bits_of(evaluator.variables()[i]), rest);
      rest >>= values[i].width();
    }
    if (evaluator.holds(values)) return Answer{Answer::Kind::kSat, model_of(evaluator.variables(), values)};
  }
  return Answer{Answer::Kind::kUnsat};
}

// `true`, `false`, `#b101`, `#x1f` or `31`.
std::optional<WideInt> parse_value(std::string_view text, uint32_t width) {
  if (text == "true" || text == "false") return WideInt(1, text == "true" ? 1 : 0);
  if (text.starts_with("#x")) return WideInt::parse_hex(width, text.substr(2));
  if (!text.starts_with("#b")) return WideInt::parse_decimal(width, text);
  WideInt value(width, 0);
  for (const char digit : text.substr(2)) value = value.shl(1) | WideInt(width, digit == '1' ? 1 : 0);
  return value;
}

std::optional<Model> read_model(std::span<const Term> symbols) {
  Model model;
  if (symbols.empty()) return model;
  std::string request = "(get-value (";
  for (const Term symbol : symbols) request += name_in_script(symbol) + ' ';
  const std::string reply = Z3::instance().run(request + "))");
  size_t at = 0;
  for (const Term symbol : symbols) {
    at = reply.find_first_of(" \n", reply.find("(t", at));
    at = reply.find_first_not_of(" \n", at);
    if (at == std::string::npos) return std::nullopt;
    const std::optional<WideInt> value =
        parse_value(std::string_view(reply).substr(at, reply.find(')', at) - at), symbol.width());
    if (!value) return std::nullopt;
    model.assign(symbol, *value);
  }
  return model;
}

// Bit-blasting everything is fastest until the equations between function applications become too many.
std::vector<std::string> tactics_for(const Script& script, Term formula, bool is_quantified) {
  const std::string start =
      formula.has(kFloating) ? "simplify fpa2bv simplify" : "simplify propagate-values solve-eqs";
  if (is_quantified) return {formula.has(kFloating) ? "(then " + start + " smt)" : "bv"};
  if (!formula.has(kFunction)) {
    return {formula.has(kFloating)
                ? "qffpbv"
                : "(then " + start + " elim-uncnstr simplify max-bv-sharing bit-blast sat)"};
  }
  const std::string blasting =
      "(then " + start +
      " (using-params ackermannize_bv :div0_ackermann_limit 100000) simplify bit-blast sat)";
  const std::string lazy = "(then " + start + " (using-params smt :relevancy 0))";
  const auto applications =
      std::ranges::count_if(script.symbols, [](Term symbol) { return !symbol->operands.empty(); });
  if (applications > kMaxBlastedApplications) return {lazy};
  return {blasting, lazy};
}

WideInt sample(uint32_t width, unsigned round, std::mt19937_64& random) {
  const auto position = static_cast<uint32_t>(random() % width);
  const uint64_t kind = random() % (round < 32 ? 1 : round < 128 ? 4 : 8);
  if (width == 1) return {1, random() & 1};
  switch (kind) {
    case 0: return {width, random() % (2 + round / 4)};
    case 1: return WideInt::from_signed(width, -1 - static_cast<int64_t>(random() % 3));
    case 2:
      return WideInt::signed_min(width) + WideInt::from_signed(width, static_cast<int64_t>(random() % 4) - 2);
    case 3: return WideInt::one_bit(width, position);
    case 4: return WideInt::low_ones(width, position);
    case 5: return {width, position};
    default: return WideInt::from_words(width, std::array{random(), random()});
  }
}

}  // namespace

std::chrono::nanoseconds Clock::now() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void load_z3() { Z3::instance(); }

Answer Solver::solve(Term formula, double share, std::span<const Term> universal) {
  if (formula.is_constant()) return {formula.is_true() ? Answer::Kind::kSat : Answer::Kind::kUnsat};
  if (is_out_of_time()) return {};
  if (std::optional<Answer> answer = universal.empty() ? enumerate(formula) : std::nullopt) return *answer;
  return ask_z3(formula, share, universal);
}

bool Solver::refutes(const std::string& script, std::string_view tactic, double share) const {
  return !is_out_of_time() && check({script}, std::string(tactic), time_left() * share).is_unsat();
}

Answer Solver::solve_as_integers(Term formula, double share) {
  if (formula.is_constant() || is_out_of_time()) return solve(formula);
  // The older of Z3's two solvers for arithmetic gets lost less often among numbers this large. Left to
  // configure itself, Z3 may take difference logic instead, and then complains on standard error.
  return check(to_integer_smtlib(formula),
               "(then simplify (using-params smt :arith.solver 2 :auto_config false))", time_left() * share);
}

Answer Solver::ask_z3(Term formula, double share, std::span<const Term> universal) {
  const Script script = to_smtlib(formula, universal);
  const Seconds end = Clock::now() + time_left() * share;
  const std::vector<std::string> tactics = tactics_for(script, formula, !universal.empty());
  for (size_t i = 0; i < tactics.size(); ++i) {
    Answer answer = check(script, tactics[i], (end - Clock::now()) / (tactics.size() - i));
    if (answer.is_unsat() || (answer.is_sat() && (!universal.empty() || answer.model.holds(formula))))
      return answer;
  }
  return {};
}

Answer Solver::check(const Script& script, const std::string& tactic, Seconds time) const {
  if (!dump_prefix_.empty()) {
    write_file(fmt::format("{}-{:016x}.smt2", dump_prefix_, std::hash<std::string>()(script.text)),
               script.text + "(check-sat)\n");
  }
  Z3& z3 = Z3::instance();
  const std::optional<std::string> reply =
      z3.run_for(time, fmt::format("(push){}(check-sat-using {})", script.text, tactic));
  if (!reply) return {};
  Answer answer;
  if (reply == "unsat\n") answer.kind = Answer::Kind::kUnsat;
  if (std::optional<Model> model = reply == "sat\n" ? read_model(script.symbols) : std::nullopt)
    answer = {Answer::Kind::kSat, std::move(*model)};
  z3.run("(pop)");
  return answer;
}

std::optional<Model> guess_model(Term formula, unsigned tries) {
  if (formula.has(kFunction)) return std::nullopt;
  Evaluator evaluator(formula);
  std::mt19937_64 random(1);
  std::vector<WideInt> values(evaluator.variables().size());
  for (unsigned round = 0; round < tries && round * evaluator.size() < kMaxEnumerationSteps; ++round) {
    for (size_t i = 0; i < values.size(); ++i) {
      const uint32_t width = evaluator.variables()[i].width();
      // Booleans say that something is poison or undef, which most runs should not have.
      values[i] = width == 0 ? WideInt(1, round > tries / 2 && random() % 4 == 0 ? 1 : 0)
                             : sample(width, round, random);
    }
    if (evaluator.holds(values)) return model_of(evaluator.variables(), values);
  }
  return std::nullopt;
}

}  // namespace theriac::smt
