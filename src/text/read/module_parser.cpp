#include "text/read/module_parser.h"

#include <bit>
#include <cstring>

#include "text/read/upgrade.h"

namespace theriac {
namespace {

constexpr uint64_t kDebugInfoVersion = 3;

// Looks for the "kad" of `blockaddress` in 16 places at once, which is several times faster than `memmem`.
bool may_mention_block_address(std::string_view text) {
  using Bytes = char __attribute__((vector_size(16)));
  const auto bytes_at = [&](size_t offset) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + offset, sizeof bytes);
    return bytes;
  };
  for (size_t at = 0; at < text.size(); at += sizeof(Bytes)) {
    const auto found = (bytes_at(at) == 'k') & (bytes_at(at + 1) == 'a') & (bytes_at(at + 2) == 'd');
    if (std::bit_cast<unsigned __int128>(found) != 0 &&
        text.substr(at, 2 * sizeof(Bytes)).find("kaddress") != text.npos)
      return true;
  }
  return false;
}

}  // namespace

void ModuleParser::run() {
  const Outline outline = outline_module(symbols_.source);
  const auto parse_each = [&](Entities entities, void (ModuleParser::*parse)()) {
    for (const Entity& entity : entities) {
      in_.seek(entity.start);
      (this->*parse)();
      expect_end(entity);
    }
  };
  // Numbers above these are rare, and are hashed.
  const auto dense_limit = [](Entities entities) { return static_cast<uint32_t>(4 * entities.size() + 64); };
  tables_.numbered_globals.reset(dense_limit(outline.globals));
  tables_.attribute_groups.reset(dense_limit(outline.attribute_groups));
  tables_.metadata.reset(dense_limit(outline.metadata_nodes));

  const DataLayout layout = parse_directives(outline.directives);
  types_.set_layout(layout);
  parse_types(outline.types);
  parse_each(outline.comdats, &ModuleParser::parse_comdat);
  parse_each(outline.attribute_groups, &ModuleParser::parse_attribute_group);
  const std::vector<MetadataId> nodes = reserve_nodes(outline.metadata_nodes);
  declare_globals(outline.globals);

  for (size_t i = 0; i < nodes.size(); ++i) {
    in_.seek(outline.metadata_nodes[i].start);
    in_.read_name();
    in_.expect('=');
    parse_node_definition(nodes[i]);
    expect_end(outline.metadata_nodes[i]);
  }
  parse_each(outline.named_metadata, &ModuleParser::parse_named_metadata);
  tables_.producer = find_producer();
  const Value interposition = module_.metadata.value(module_.module_flag("SemanticInterposition"));
  module_.semantic_interposition = interposition && !constants_.is_zero(interposition);
  const Value version = module_.metadata.value(module_.module_flag("Debug Info Version"));
  tables_.has_obsolete_debug_info =
      constants_.unsigned_value(version).value_or(kDebugInfoVersion) < kDebugInfoVersion;
  find_block_addresses();
}

void ModuleParser::expect_end(const Entity& entity) const {
  if (in_.offset() != entity.end) in_.fail_expected("a function, a global or another top-level entity");
}

DataLayout ModuleParser::parse_directives(Entities entities) {
  DataLayout layout;
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    if (in_.eat("module")) {
      in_.expect("asm");
      module_.assembly.emplace_back(in_.read_string());
    } else if (in_.eat("source_filename")) {
      in_.expect('=');
      module_.source_filename = in_.read_string();
    } else {
      in_.expect("target");
      const bool is_triple = in_.eat("triple");
      if (!is_triple && !in_.eat("datalayout")) in_.fail_expected("'triple' or 'datalayout'");
      in_.expect('=');
      const uint32_t start = in_.offset();
      const std::string_view text = in_.read_string();
      if (is_triple) {
        module_.triple = text;
      } else if (const std::optional<std::string> error = (layout = DataLayout()).parse(text)) {
        Scanner::fail_at(start, *error);
      }
    }
    expect_end(entity);
  }
  if (layout.text().empty()) layout.assume(layout_of_target(module_.triple));
  return layout;
}

void ModuleParser::parse_types(Entities entities) {
  std::vector<std::pair<TypeId, Entity>> structs;
  std::vector<std::pair<Name, Entity>> aliases;
  HashMap<TypeId, uint32_t> offsets;
  const auto define = [&](const Name& name, TypeId type) {
    if (std::exchange(tables_.types[name], type))
      Scanner::fail_at(name.offset, "the type " + name.quoted('%') + " is defined twice");
  };
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    Name name = in_.read_name();
    name.text = lasting(name.text);
    in_.expect('=');
    if (!in_.eat("type")) Scanner::fail_at(name.offset, "an instruction must stand inside a 'define'");
    const Entity body{in_.offset(), entity.end};
    in_.eat('<');
    if (in_.peek() == '{' || in_.at("opaque")) {
      structs.emplace_back(types_.create_struct(name.text), body);
      define(name, structs.back().first);
      offsets[structs.back().first] = name.offset;
    } else {
      aliases.emplace_back(name, body);
    }
  }
  for (const auto& [name, body] : aliases) {
    in_.seek(body.start);
    define(name, parse_type());
    expect_end(body);
  }
  for (const auto& [type, body] : structs) {
    in_.seek(body.start);
    if (!in_.eat("opaque")) {
      SmallVector<TypeId> members;
      const bool packed = parse_struct_members(members);
      types_.set_body(type, members, packed);
    }
    expect_end(body);
  }
  refuse_recursive_types(offsets);
  types_.set_layout(DataLayout(types_.layout()));
}

void ModuleParser::refuse_recursive_types(const HashMap<TypeId, uint32_t>& offsets) const {
  enum class State : uint8_t { kNew, kOpen, kDone };
  struct Visit {
    TypeId type;
    size_t next_member = 0;
  };
  IdVector<TypeId, State> states(types_.size());
  std::vector<Visit> stack;
  for (const TypeId root : types_.identified_structs()) {
    if (states[root] == State::kNew) stack.push_back({root});
    while (!stack.empty()) {
      Visit& visit = stack.back();
      const Type& type = types_[visit.type];
      states[visit.type] = State::kOpen;
      if (visit.next_member == (type.is_struct() ? type.members.size() : type.is_array() ? 1 : 0)) {
        states[visit.type] = State::kDone;
        stack.pop_back();
        continue;
      }
      const TypeId member = type.element_at(visit.next_member++);
      if (states[member] == State::kOpen)
        Scanner::fail_at(offsets.get(offsets.contains(member) ? member : root), "this type contains itself");
      if (states[member] == State::kNew) stack.push_back({member});
    }
  }
}

void ModuleParser::parse_comdat() {
  Name name = in_.read_name();
  name.text = lasting(name.text);
  if (name.is_numbered()) Scanner::fail_at(name.offset, "a comdat needs a name");
  in_.expect('=');
  in_.expect("comdat");
  std::optional<Comdat::Selection> selection = eat_one_of<Comdat::Selection>(kComdatWords);
  if (!selection && in_.eat("noduplicates")) selection = Comdat::Selection::kNoDeduplicate;
  if (!selection) in_.fail_expected("a kind of comdat such as 'any'");
  if (std::exchange(tables_.comdats[name], module_.comdats.push_back({name.text, *selection})))
    Scanner::fail_at(name.offset, "the comdat " + name.quoted('$') + " is defined twice");
}

void ModuleParser::parse_attribute_group() {
  in_.expect("attributes");
  if (in_.peek() != '#' || !is_digit(in_.peek(1))) in_.fail_expected("the number of a group, such as '#0'");
  const uint32_t number = in_.read_name().number;
  in_.expect('=');
  in_.expect('{');
  tables_.attribute_groups[number] = parse_attributes(AttributePlace::kGroup);
  in_.expect('}');
}

std::vector<MetadataId> ModuleParser::reserve_nodes(Entities entities) {
  std::vector<MetadataId> nodes;
  nodes.reserve(entities.size());
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    const Name name = in_.read_name();
    if (std::exchange(tables_.metadata[name.number],
                      nodes.emplace_back(module_.metadata.reserve(name.number))))
      Scanner::fail_at(name.offset, name.quoted('!') + " is defined twice");
  }
  return nodes;
}

void ModuleParser::parse_named_metadata() {
  const std::string_view name = in_.read_metadata_name();
  auto list = std::ranges::find(module_.named_metadata, name, &NamedMetadata::name);
  if (list == module_.named_metadata.end()) list = module_.named_metadata.insert(list, {std::string(name)});
  in_.expect('=');
  in_.expect('!');
  in_.expect('{');
  parse_list('}', [&] { list->operands.push_back(parse_node()); });
}

// Linking modules lists the producer of each.
std::optional<LlvmVersion> ModuleParser::find_producer() const {
  const MetadataTable& metadata = module_.metadata;
  std::optional<LlvmVersion> newest;
  for (const NamedMetadata& list : module_.named_metadata) {
    if (list.name != "llvm.ident" && list.name != "llvm.dbg.cu") continue;
    for (const MetadataId node : list.operands) {
      const std::span<const MetadataId> operands = metadata.tuple_operands(node);
      newest = std::max(newest, version_of_producer(operands.empty() ? metadata.field(node, "producer")
                                                                     : metadata.text(operands[0])));
    }
  }
  return newest;
}

// A body must know which of its blocks have their address taken, even if that happens in another body
// that is read later or never.
void ModuleParser::find_block_addresses() {
  constexpr std::string_view kKeyword = "blockaddress";
  if (!may_mention_block_address(symbols_.source.text())) return;
  for (in_.seek(0); !in_.at_end();) {
    if (in_.eat(kKeyword)) {
      if (!in_.eat('(') || in_.peek() != '@') continue;
      const GlobalId function = find_global(in_.read_name());
      if (!in_.eat(',') || in_.peek() != '%') continue;
      Name label = in_.read_name();
      label.text = lasting(label.text);
      tables_.address_taken_labels[function].push_back(label);
    } else if (!in_.eat('(') && !in_.eat('{') && !in_.eat('[')) {
      in_.skip_token();
    }
  }
}

}  // namespace theriac
