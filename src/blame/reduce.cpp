#include "blame/reduce.h"

#include "base/error.h"
#include "blame/change.h"
#include "cfg/edit.h"
#include "ir/editor.h"
#include "text/printer.h"

namespace theriac::blame {
namespace {

// From those that remove most to those that remove least.
enum class Cut : uint8_t { kFirstWay, kSecondWay, kEffect, kToArgument, kToOperand, kToZero };

constexpr std::array kCuts = {Cut::kFirstWay,   Cut::kSecondWay, Cut::kEffect,
                              Cut::kToArgument, Cut::kToOperand, Cut::kToZero};

Value replacement_for(const Function& fn, InstId id, Cut cut) {
  const TypeId type = fn[id].type;
  if (type == kVoid || is_terminator(fn[id].op) || is_exception_pad(fn[id].op)) return {};
  for (uint32_t i = 0; cut == Cut::kToArgument && i < fn.argument_count(); ++i) {
    if (fn[Function::argument(i)].type == type) return Function::argument(i);
  }
  for (const Value operand : cut == Cut::kToOperand ? fn.operands(id) : std::span<const Value>()) {
    if (operand != id && fn.type_of(operand) == type && !operand.is_global()) return operand;
  }
  return cut == Cut::kToZero && type != kPtr ? fn.constants().zero(type) : Value();
}

bool applies(const Function& fn, InstId id, Cut cut) {
  if (cut == Cut::kFirstWay || cut == Cut::kSecondWay)
    return id == fn.terminator(fn[id].block) && ends_in_branch(fn, fn[id].block) &&
           fn.successors(fn[id].block).size() > 1;
  if (cut == Cut::kEffect)
    return fn[id].use_count == 0 && !is_terminator(fn[id].op) && !is_exception_pad(fn[id].op);
  return static_cast<bool>(replacement_for(fn, id, cut));
}

std::vector<InstId> places_for(const Function& fn, Cut cut) {
  std::vector<InstId> places;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (applies(fn, id, cut)) places.push_back(id);
    }
  }
  return places;
}

void apply(Editor& edit, InstId id, Cut cut) {
  const Function& fn = edit.function();
  if (fn.is_erased(id) || !applies(fn, id, cut)) return;
  if (cut == Cut::kFirstWay || cut == Cut::kSecondWay) {
    keep_only_successor(edit, fn[id].block, cut == Cut::kFirstWay ? 0 : 1);
  } else if (cut == Cut::kEffect) {
    edit.erase(id);
  } else {
    edit.replace(id, replacement_for(fn, id, cut));
  }
}

void tidy(Editor& edit) {
  const Function& fn = edit.function();
  UnreachableBlockRemover().run(edit);
  for (const BlockId block : fn.blocks()) {
    const BlockId before = fn.single_predecessor(block);
    if (before && before != block && ends_in_jump(fn, before) && !fn.address_label(block))
      edit.merge_into_predecessor(block);
  }
  edit.erase_dead();
}

// Nothing if the result is not valid, as when an operand of a phi does not dominate the phi's uses.
std::optional<std::string> with_cuts(const std::string& text, const std::string& function, Cut cut,
                                     size_t first, size_t count) {
  const std::unique_ptr<Module> module = read_text(text);
  Editor edit(*(*module)[module->find_global(function)].body);
  const std::vector<InstId> places = places_for(edit.function(), cut);
  for (const InstId id : std::span(places).subspan(first, std::min(count, places.size() - first)))
    apply(edit, id, cut);
  tidy(edit);
  try {
    return extracted(print_module(*module), function, true);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

size_t count_places(const std::string& text, const std::string& function, Cut cut) {
  const std::unique_ptr<Module> module = read_text(text);
  return places_for(*(*module)[module->find_global(function)].body, cut).size();
}

}  // namespace

std::string reduced(std::string module, const std::string& function,
                    FunctionRef<bool(const std::string&)> is_interesting, size_t tries) {
  for (bool has_shrunk = true; std::exchange(has_shrunk, false);) {
    for (const Cut cut : kCuts) {
      size_t places = count_places(module, function, cut);
      for (size_t count = places; count != 0; count /= 2) {
        for (size_t first = 0; first < places;) {
          if (tries-- == 0) return module;
          const std::optional<std::string> smaller = with_cuts(module, function, cut, first, count);
          if (!smaller || *smaller == module || !is_interesting(*smaller)) {
            first += count;
            continue;
          }
          module = *smaller;
          places = count_places(module, function, cut);
          has_shrunk = true;
        }
      }
    }
  }
  return module;
}

}  // namespace theriac::blame
