#include <fmt/format.h>

#include "base/error.h"
#include "base/strings.h"
#include "bitcode/write/blocks.h"

namespace theriac::bitcode {
namespace {

using enum GlobalField;

class GlobalWriter {
 public:
  GlobalWriter(BitWriter& out, const Enumeration& numbers, std::string& string_table)
      : out_(out), numbers_(numbers), module_(numbers.module), string_table_(string_table) {}

  void run() {
    write_directives();
    write_assembly();
    for (const StringId name : numbers_.sections.items())
      out_.text_record(ModuleCode::kSection, module_.strings[name]);
    for (const StringId name : numbers_.collectors.items())
      out_.text_record(ModuleCode::kCollector, module_.strings[name]);
    // Most comdats have the name of a global, so the two share it.
    for (const GlobalId id : numbers_.globals.items()) name_offsets_.grow_to(id) = add_name(module_[id].name);
    for (const ComdatId id : numbers_.comdats.items()) {
      const Comdat& comdat = module_.comdats[id];
      const GlobalId namesake = module_.find_global(comdat.name);
      out_.record(ModuleCode::kComdat,
                  {numbers_.globals.contains(namesake) ? name_offsets_[namesake] : add_name(comdat.name),
                   comdat.name.size(), static_cast<uint64_t>(comdat.selection) + 1});
    }
    Operands operands;
    for (const GlobalId id : numbers_.globals.items()) {
      const GlobalFields fields = fields_of(id);
      const GlobalLayout& layout = kGlobalLayouts[static_cast<size_t>(module_[id].kind)];
      operands.clear();
      for (const GlobalField field : layout.fields) operands.push_back(fields[field]);
      out_.record(layout.code, operands);
    }
  }

 private:
  void write_directives() {
    if (!module_.triple.empty()) out_.text_record(ModuleCode::kTriple, module_.triple);
    if (!module_.layout().text().empty()) out_.text_record(ModuleCode::kDataLayout, module_.layout().text());
    if (module_.source_filename) out_.text_record(ModuleCode::kSourceFilename, *module_.source_filename);
  }

  // One record holds a run of lines with the same properties.
  void write_assembly() {
    const std::span<const AssemblyLine> lines = module_.assembly;
    const bool has_properties = numbers_.version >= kAssemblyPropertiesSince;
    const auto write_property = [&](std::string_view key, const std::string& value) {
      if (has_properties && !value.empty())
        out_.text_record(ModuleCode::kAssemblyProperty, std::string(key) + '\0' + value);
    };
    std::string text;
    for (size_t i = 0; i < lines.size(); ++i) {
      text += lines[i].text;
      if (!text.empty() && text.back() != '\n') text += '\n';
      const bool continues = i + 1 < lines.size() &&
                             (!has_properties || (lines[i + 1].target_features == lines[i].target_features &&
                                                  lines[i + 1].target_cpu == lines[i].target_cpu));
      if (continues || text.empty()) continue;
      write_property(kFeaturesProperty, lines[i].target_features);
      write_property(kCpuProperty, lines[i].target_cpu);
      out_.text_record(ModuleCode::kAssembly, std::exchange(text, {}));
    }
  }

  uint64_t add_name(std::string_view name) {
    string_table_ += name;
    return string_table_.size() - name.size();
  }

  // From their text, such as `code_model "large", no_sanitize_address`.
  void add_other_properties(GlobalFields& fields, const Global& global) const {
    for (std::string_view rest = module_.strings[global.other_properties]; !rest.empty();) {
      const std::string_view property = trimmed(rest.substr(0, rest.find(',')));
      rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
      const auto is_named = [&](std::string_view name) {
        return property == fmt::format("code_model \"{}\"", name);
      };
      const auto* model = std::ranges::find_if(kCodeModels, is_named);
      const uint64_t bit = code_in(kSanitizerFlags, property);
      if (model != kCodeModels.end()) {
        fields[kCodeModel] = static_cast<uint64_t>(model - kCodeModels.begin());
      } else if (bit < kSanitizerFlags.size()) {
        fields[kSanitizers] |= uint64_t{1} << bit;
      } else {
        throw InputError(global.source_offset,
                         quoted(property) + " is not known, so it cannot be written as bitcode");
      }
    }
  }

  GlobalFields fields_of(GlobalId id) {
    const Global& global = module_[id];
    const auto code_of = [&](Value value) { return value ? numbers_.value(value) + 1 : 0; };
    const uint64_t address_space = module_.types[global.address_type].address_space;
    GlobalFields fields;
    fields[kNameOffset] = name_offsets_[id];
    fields[kNameSize] = global.name.size();
    fields[kType] = numbers_.types[global.value_type];
    fields[kVariableBits] = address_space << VariableBits::kAddressSpaceShift | VariableBits::kHasType |
                            (global.is_constant ? VariableBits::kConstant : 0);
    fields[kInitializer] = code_of(global.initializer);
    fields[kTarget] = fields[kInitializer] - 1;
    fields[kConvention] = numbers_.convention(global.calling_convention);
    fields[kIsDeclaration] = !global.is_definition;
    fields[kLinkage] = kLinkageCodes[static_cast<size_t>(global.linkage)];
    fields[kAlignment] = global.align ? global.align->log2 + 1 : 0;
    fields[kPreferredAlignment] = global.preferred_align ? global.preferred_align->log2 + 1 : 0;
    fields[kVisibility] = static_cast<uint64_t>(global.visibility);
    fields[kThreadLocal] = static_cast<uint64_t>(global.thread_local_mode);
    fields[kUnnamedAddr] = code_in(kUnnamedAddrs, global.unnamed_addr);
    fields[kExternallyInitialized] = global.externally_initialized;
    fields[kDllStorage] = static_cast<uint64_t>(global.dll_storage);
    fields[kDsoLocal] = global.dso_local || global.is_implicitly_local();
    fields[kAddressSpace] = address_space;
    if (global.partition) fields[kPartitionOffset] = add_name(module_.strings[global.partition]);
    fields[kPartitionSize] = module_.strings[global.partition].size();
    fields[kAttributes] = numbers_.attribute_lists.code(global.attributes);
    fields[kSection] = numbers_.sections.code(global.section);
    fields[kCollector] = numbers_.collectors.code(global.garbage_collector);
    fields[kComdat] = numbers_.comdats.code(global.comdat);
    fields[kPrologue] = code_of(global.prologue);
    fields[kPrefix] = code_of(global.prefix);
    fields[kPersonality] = code_of(global.personality);
    add_other_properties(fields, global);
    return fields;
  }

  BitWriter& out_;
  const Enumeration& numbers_;
  const Module& module_;
  std::string& string_table_;
  IdVector<GlobalId, uint64_t> name_offsets_;
};

}  // namespace

void write_globals(BitWriter& out, const Enumeration& numbers, std::string& string_table) {
  GlobalWriter(out, numbers, string_table).run();
}

}  // namespace theriac::bitcode
