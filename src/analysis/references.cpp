#include "analysis/references.h"

#include <ranges>

namespace theriac {
namespace {

// Other metadata lets a global go, and then holds `null`. These attachments are for the linker, and may not.
void scan_linked_globals(ReferenceFinder& finder, const Module& module, const Global& global,
                         std::vector<Reference>& found) {
  if (!global.attachments) return;
  for (const Attachment attachment : module.metadata[global.attachments]) {
    const std::string_view kind = module.metadata.name(attachment.kind);
    if (kind != "associated" && kind != "implicit.ref") continue;
    for (const MetadataId operand : module.metadata.tuple_operands(attachment.node)) {
      if (const Value value = module.metadata.value(operand))
        finder.scan_constant(module.constants, value, found);
    }
  }
}

}  // namespace

void ReferenceFinder::scan_body(const Function& fn, std::vector<Reference>& found) {
  const Module& module = fn.module();
  seen_.clear();
  saw_must_tail_call_ = false;
  // In bitcode, a function's attachments are read with its body.
  scan_linked_globals(*this, module, fn.global(), found);
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      saw_must_tail_call_ |= fn[id].op == Opcode::kCall && fn[id].call().tail == TailKind::kMustTail;
      const std::span<const Value> operands = fn.operands(id);
      for (size_t i = 0; i < operands.size(); ++i) {
        if (operands[i].is_global()) {
          const GlobalId target = operands[i].global();
          const bool is_direct_call =
              i == 0 && is_call_like(fn[id].op) &&
              module.call_sites[fn[id].call().site].function_type == module[target].value_type;
          found.push_back({target, is_direct_call ? id : InstId{}});
        } else if (operands[i].is_pooled()) {
          scan_constant(module.constants, operands[i], found);
        }
      }
    }
  }
}

void ReferenceFinder::scan_header(const Module& module, GlobalId id, std::vector<Reference>& found) {
  const Global& global = module[id];
  seen_.clear();
  for (const Value value : {global.initializer, global.personality, global.prefix, global.prologue})
    scan_constant(module.constants, value, found);
  if (global.is_variable()) scan_linked_globals(*this, module, global, found);
}

void ReferenceFinder::scan_constant(const ConstantPool& constants, Value constant,
                                    std::vector<Reference>& found) {
  if (!constants.mentions_global(constant)) return;
  pending_.assign(1, constant);
  while (!pending_.empty()) {
    const Value value = pending_.back();
    pending_.pop_back();
    if (value.is_global()) {
      found.push_back({value.global()});
    } else if (constants.mentions_global(value) && seen_.insert(value, true).second) {
      for (const Value operand : std::views::reverse(constants[value].operands)) pending_.push_back(operand);
    }
  }
}

const BodyReferences::Entry& BodyReferences::operator[](GlobalId function) {
  const Function& body = *module_[function].body;
  if (function.index() >= entries_.size()) make_room();
  Entry& entry = entries_[function.index()];
  if (entry.version == body.versions().body) return entry;
  entry.version = body.versions().body;
  ReferenceFinder finder;
  entry.references.clear();
  finder.scan_body(body, entry.references);
  entry.has_must_tail_call = finder.saw_must_tail_call();
  return entry;
}

}  // namespace theriac
