#include "bitcode/read/module_reader.h"

#include <algorithm>

#include "base/error.h"
#include "bitcode/read/constant_reader.h"
#include "bitcode/read/metadata_reader.h"
#include "compat/strip_debug_info.h"
#include "compat/upgrade.h"
#include "ir/targets.h"

namespace theriac::bitcode {

InputNotes ModuleReader::run() {
  scan();
  set_layout();
  read_types(tables_, place_of(Block::kTypes));
  read_attributes(tables_, place_of(Block::kAttributeGroups), place_of(Block::kAttributeLists));
  read_names_of_kinds();
  declare_globals();
  read_constants();
  for (const PendingGlobal& global : globals_) finish_global(global);
  MetadataReader metadata(tables_, tables_.values, tables_.metadata);
  for (const BlockPlace& place : metadata_blocks_) metadata.read_block_of_module(place);
  settle_metadata();
  find_block_addresses();
  erase_empty_used_lists(module_);

  std::optional<LlvmVersion> version = tables_.version;
  if (!version) version = find_producer(module_);

  if (tables_.needed_version > version.value_or(kDefaultLlvm)) version = tables_.needed_version;
  if (version) notes_.version = std::clamp(*version, kOldestLlvm, kNewestLlvm);
  return notes_;
}

void ModuleReader::scan() {
  Cursor cursor(tables_.stream, file_.module);
  for (Cursor::Entry entry = cursor.advance(); entry != Cursor::Entry::kEnd; entry = cursor.advance())
    entry == Cursor::Entry::kBlock ? note_block(cursor) : read_record(cursor.record());
  if (!has_version_) cursor.fail("the module does not state the version of its format");
}

void ModuleReader::note_block(Cursor& cursor) {
  const BlockPlace& place = cursor.block();
  switch (place.id) {
    case Block::kInfo: return Cursor(tables_.stream, place).read_shared_abbreviations(tables_.stream);
    case Block::kFunction: return bodies_.push_back(place);
    case Block::kMetadata: return metadata_blocks_.push_back(place);
    case Block::kTypes:
    case Block::kAttributeGroups:
    case Block::kAttributeLists:
    case Block::kConstants:
    case Block::kAttachmentKinds:
    case Block::kBundleTags:
    case Block::kSyncScopes:
      if (!places_.insert(place.id, place).second) cursor.fail("the module already has a block of this kind");
      return;
    // These only repeat what the module says, or order the uses of a value. Neither describes behavior.
    case Block::kNames:
    case Block::kSummaryPaths:
    case Block::kThinSummary:
    case Block::kFullSummary:
    case Block::kUseListOrder: return;
    default: cursor.fail_block();
  }
}

void ModuleReader::read_record(Record& record) {
  switch (record.code<ModuleCode>()) {
    case ModuleCode::kVersion:
      has_version_ = true;
      return record.require(record.next() == kModuleVersion, "this version of the format is not known");
    case ModuleCode::kTriple:
      module_.triple = record.take_text();
      triple_offset_ = record.offset();
      return;
    case ModuleCode::kDataLayout:
      if (const std::optional<std::string> error = layout_.emplace().parse(record.take_text()))
        record.fail(*error);
      return;
    case ModuleCode::kAssembly: return read_assembly(record);
    case ModuleCode::kAssemblyProperty: return read_assembly_property(record);
    case ModuleCode::kSourceFilename: module_.source_filename = record.take_text(); return;
    case ModuleCode::kSection: return sections_.push_back(module_.strings.intern(record.take_text()));
    case ModuleCode::kCollector: return collectors_.push_back(module_.strings.intern(record.take_text()));
    case ModuleCode::kComdat: return read_comdat(record);
    case ModuleCode::kVariable: return note_global(GlobalKind::kVariable, record);
    case ModuleCode::kFunction: return note_global(GlobalKind::kFunction, record);
    case ModuleCode::kAlias: return note_global(GlobalKind::kAlias, record);
    case ModuleCode::kIFunc: return note_global(GlobalKind::kIFunc, record);
    case ModuleCode::kNamesOffset:
    case ModuleCode::kGlobalIds:
    case ModuleCode::kHash: return;
    default: record.fail_code("those of a module");
  }
}

void ModuleReader::read_assembly_property(Record& record) {
  const std::string key = record.take_text(code_in(record.rest(), uint64_t{0}));
  record.next();
  record.require(key == kFeaturesProperty || key == kCpuProperty, "this property of assembly is not known");
  (key == kCpuProperty ? next_assembly_.target_cpu : next_assembly_.target_features) = record.take_text();
}

void ModuleReader::read_assembly(Record& record) {
  AssemblyLine line = std::exchange(next_assembly_, {});
  const std::string text = record.take_text();
  for (size_t start = 0; start < text.size(); start += line.text.size() + 1) {
    line.text = text.substr(start, text.find('\n', start) - start);
    tables_.charge(record, line.target_cpu.size() + line.target_features.size());
    module_.assembly.push_back(line);
  }
}

void ModuleReader::set_layout() {
  if (layout_ && !layout_->text().empty()) return module_.types.set_layout(*layout_);
  module_.types.set_layout(assumed_layout(module_.triple));
  if (!has_known_layout(module_)) notes_.warnings.push_back({triple_offset_, kUnknownLayoutWarning});
}

std::vector<std::string> ModuleReader::read_texts(Block block) {
  std::vector<std::string> texts;
  if (!place_of(block)) return texts;
  for (Cursor cursor(tables_.stream, place_of(block)); cursor.next_record();) {
    if (cursor.record().code<MinorCode>() != MinorCode::kText) cursor.record().fail_code("names");
    texts.push_back(cursor.record().take_text());
    if (texts.size() >= AccessInfo::kMaxSyncScopes) cursor.fail("the module has too many tags or scopes");
  }
  return texts;
}

void ModuleReader::read_names_of_kinds() {
  for (const std::string& tag : read_texts(Block::kBundleTags))
    tables_.bundle_tags.push_back(module_.strings.intern(tag));
  std::vector<std::string> scopes = read_texts(Block::kSyncScopes);
  scopes.resize(std::max(scopes.size(), kFixedSyncScopes.size()));
  std::ranges::copy(kFixedSyncScopes, scopes.begin());
  for (const std::string& scope : scopes) tables_.sync_scopes.push_back(module_.sync_scopes.intern(scope));

  if (!place_of(Block::kAttachmentKinds)) return;
  for (Cursor cursor(tables_.stream, place_of(Block::kAttachmentKinds)); cursor.next_record();) {
    Record& record = cursor.record();
    if (record.code<MetadataCode>() != MetadataCode::kAttachmentKind)
      record.fail_code("kinds of attachments");
    const uint64_t code = record.next();
    tables_.attachment_kinds[code] = module_.metadata.attachment_kind(read_metadata_name(record));
  }
}

void ModuleReader::read_constants() {
  if (!place_of(Block::kConstants)) return;
  ConstantReader reader(tables_, tables_.values);
  reader.read(place_of(Block::kConstants));
  tables_.has_old_expressions = reader.findings().has_old_expressions;
  tables_.has_large_constants = reader.findings().has_large_constants;
  tables_.extents = std::move(reader.findings().extents);
  for (const BlockAddress& address : reader.findings().block_addresses)
    block_addresses_.emplace_back(address.function, address.block);
}

void ModuleReader::settle_metadata() {
  const Value interposition = module_.metadata.value(module_.module_flag("SemanticInterposition"));
  module_.semantic_interposition = interposition && !module_.constants.is_zero(interposition);
  // The records of all versions that are read here already have today's fields.
  if (upgrade_debug_info(module_, kOldestLlvm)) return;
  if (std::ranges::count(module_.named_metadata, "llvm.dbg.cu", &NamedMetadata::name) != 0) {
    const auto offset = static_cast<uint32_t>(tables_.stream.file_offset + metadata_blocks_[0].start / 8);
    notes_.warnings.push_back({offset, kOldDebugInfoWarning});
  }
  tables_.drops_debug_info = true;
  erase_debug_nodes(module_);
}

// A body has to mark the blocks whose addresses other bodies take, and those may be read later or never. So
// this looks through the constants of each body, which come before its first instruction.
void ModuleReader::find_block_addresses() {
  Cursor body(tables_.stream);
  Cursor constants(tables_.stream);
  const auto is_preamble = [&](Cursor::Entry entry) {
    return entry == Cursor::Entry::kBlock ||
           (entry == Cursor::Entry::kRecord &&
            body.record().code<FunctionCode>() == FunctionCode::kBlockCount);
  };
  for (const BlockPlace& place : bodies_) {
    body.enter(place);
    for (Cursor::Entry entry = body.advance(); is_preamble(entry); entry = body.advance()) {
      if (entry != Cursor::Entry::kBlock || body.block().id != Block::kConstants) continue;
      for (constants.enter(body.block()); constants.next_record();) {
        if (constants.record().code<ConstantCode>() != ConstantCode::kBlockAddress) continue;
        const BlockAddress address = read_block_address(tables_, constants.record());
        block_addresses_.emplace_back(address.function, address.block);
      }
      break;
    }
  }
  std::ranges::sort(block_addresses_, {}, &std::pair<GlobalId, uint64_t>::second);
  for (const auto& [function, block] : block_addresses_)
    tables_.address_taken_blocks[function].push_back(block);
}

}  // namespace theriac::bitcode
