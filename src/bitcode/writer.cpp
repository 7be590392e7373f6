#include "bitcode/writer.h"

#include <fmt/format.h>

#include "bitcode/write/blocks.h"
#include "bitcode/write/body_writer.h"
#include "ir/call.h"
#include "ir/editor.h"

namespace theriac::bitcode {
namespace {

// LLVM knows an intrinsic by the start of its name, and gives it the suffix that its type calls for.
GlobalId declaration_for(Module& module, const Global& implicit, TypeId type) {
  for (unsigned attempt = 0;; ++attempt) {
    const std::string name =
        attempt == 0 ? std::string(implicit.name) : fmt::format("{}.{}", implicit.name, attempt);
    const GlobalId id = module.find_or_create({.name = name,
                                               .kind = GlobalKind::kFunction,
                                               .address_type = implicit.address_type,
                                               .value_type = type});
    if (module[id].value_type == type) return id;
  }
}

// Text may call an intrinsic that it does not declare, but bitcode may not.
void declare_implicit_intrinsics(Module& module) {
  bool has_any = false;
  for (const GlobalId id : module.globals()) {
    if (module[id].is_implicit) module.erase_global(id);
    has_any |= module[id].is_implicit;
  }
  for (const GlobalId id : has_any ? module.globals() : std::span<const GlobalId>()) {
    if (!module[id].body) continue;
    Function& fn = *module[id].body;
    for (const BlockId block : fn.blocks()) {
      for (const InstId call : fn.insts(block)) {
        const Value callee = is_call_like(fn[call].op) ? fn.operand(call, 0) : Value{};
        if (!callee.is_global() || !module[callee.global()].is_implicit) continue;
        Editor(fn).set_operand(
            call, 0,
            declaration_for(module, module[callee.global()], CallRef(fn, call).site().function_type));
      }
    }
  }
  module.settle_globals();
}

void write_texts(BitWriter& out, Block block, std::span<const std::string_view> texts) {
  out.enter(block);
  for (const std::string_view text : texts) out.text_record(MinorCode::kText, text);
  out.leave();
}

void write_tags_and_scopes(BitWriter& out, const Enumeration& numbers) {
  std::vector<std::string_view> texts;
  for (const StringId tag : numbers.bundle_tags.items()) texts.push_back(numbers.module.strings[tag]);
  if (!texts.empty()) write_texts(out, Block::kBundleTags, texts);
  texts.assign(kFixedSyncScopes.begin(), kFixedSyncScopes.end());
  for (const StringId scope : numbers.sync_scopes.items()) texts.push_back(numbers.module.sync_scopes[scope]);
  write_texts(out, Block::kSyncScopes, texts);
}

// A block begins and ends on a whole word, so threads can write runs of bodies apart, to be joined in order.
// The last entry of the output must be a block.
void write_bodies(BitWriter& out, const Enumeration& numbers, TaskPool& pool) {
  constexpr size_t kInstructionsPerRun = 4096;
  constexpr size_t kRunsPerThread = 8;
  std::vector<std::vector<const Function*>> runs;
  size_t weight = kInstructionsPerRun;
  for (const GlobalId id : numbers.globals.items()) {
    const Function* body = numbers.module[id].body.get();
    if (body == nullptr) continue;
    if (weight >= kInstructionsPerRun) {
      runs.emplace_back();
      weight = 0;
    }
    runs.back().push_back(body);
    weight += body->inst_count();
  }
  std::vector<std::unique_ptr<BodyWriter>> writers(pool.size());
  for (auto& writer : writers) writer = std::make_unique<BodyWriter>(numbers);
  std::vector<BitWriter> pieces;
  while (pieces.size() < kRunsPerThread * pool.size()) pieces.emplace_back(Block::kModule);
  for (size_t first = 0; first < runs.size(); first += pieces.size()) {
    const size_t count = std::min(pieces.size(), runs.size() - first);
    pool.for_each(count, [&](size_t index, unsigned worker) {
      pieces[index].clear();
      for (const Function* body : runs[first + index]) writers[worker]->write(pieces[index], *body);
    });
    for (size_t i = 0; i < count; ++i) out.append(pieces[i].bytes());
  }
}

}  // namespace

void write_module(Module& module, TaskPool& pool, FunctionRef<void(std::string_view)> sink,
                  LlvmVersion version) {
  declare_implicit_intrinsics(module);
  const Enumeration numbers(module, version);
  std::string string_table;
  BitWriter out;
  // Pages that are never touched cost nothing, while growing would copy the output several times.
  out.reserve(module.origin.source.text().size());
  out.append(kMagic);
  out.enter(Block::kIdentification);
  out.text_record(MinorCode::kProducer, fmt::format("LLVM{}.0.0-theriac", version));
  out.record(MinorCode::kEpoch, {0});
  out.leave();

  out.enter(Block::kModule);
  out.record(ModuleCode::kVersion, {kModuleVersion});
  out.write_shared_abbreviations();
  write_types(out, numbers);
  write_attributes(out, numbers);
  write_globals(out, numbers, string_table);
  write_constants(out, numbers);
  write_metadata(out, numbers);
  write_tags_and_scopes(out, numbers);
  write_bodies(out, numbers, pool);
  out.leave();

  out.enter(Block::kStringTable);
  out.blob_record(static_cast<uint32_t>(MinorCode::kText), {}, std::array<std::string_view, 1>{string_table});
  out.leave();
  sink(out.bytes());
}

}  // namespace theriac::bitcode
