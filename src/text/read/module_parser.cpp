#include "text/read/module_parser.h"

#include <bit>
#include <cstring>

#include "compat/upgrade.h"
#include "ir/targets.h"
#include "text/read/mistakes.h"

namespace theriac {
namespace {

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
  module_.metadata.set_decoder(decode_debug_text);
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
  tables_.missing_node = module_.metadata.reserve();
  declare_globals(outline.globals);
  tables_.is_excerpt = saw_missing_group_ || symbols_.lacks_subprograms;

  for (size_t i = 0; i < nodes.size(); ++i) {
    in_.seek(outline.metadata_nodes[i].start);
    in_.read_name();
    in_.expect('=');
    parse_node_definition(nodes[i]);
    expect_end(outline.metadata_nodes[i]);
  }
  if (cut_reference_) {
    forgive_cut_reference();
    find_incomplete_nodes();
    tables_.has_incomplete_nodes = true;
  }
  parse_each(outline.named_metadata, &ModuleParser::parse_named_metadata);
  settle_metadata();
  if (symbols_.producer < kOldestLlvm) {
    for (const GlobalId id : module_.globals()) find_personality_in_body(id);
  }
  const Value interposition = module_.metadata.value(module_.module_flag("SemanticInterposition"));
  module_.semantic_interposition = interposition && !constants_.is_zero(interposition);
  find_block_addresses();
  erase_empty_used_lists(module_);
}

void ModuleParser::expect_end(const Entity& entity) const {
  if (in_.offset() != entity.end) in_.fail_expected_entity();
  refuse_old_expression();
}

DataLayout ModuleParser::parse_directives(Entities entities) {
  DataLayout layout;
  uint32_t triple_offset = 0;
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    if (in_.eat("module")) {
      parse_assembly();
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
        triple_offset = start;
      } else if (const std::optional<std::string> error = (layout = DataLayout()).parse(text)) {
        Scanner::fail_at(start, *error);
      }
    }
    expect_end(entity);
  }
  if (!layout.text().empty()) {
    note_syntax(first_version_with_layout(layout.text()));
    return layout;
  }
  if (!layout_of_target(module_.triple))
    symbols_.findings.note(Findings::Loss::kUnknownLayout, triple_offset);
  return assumed_layout(module_.triple);
}

void ModuleParser::parse_assembly() {
  in_.expect("asm");
  AssemblyLine line;
  if (in_.eat('(')) {
    note_syntax(kAssemblyPropertiesSince);
    do {
      const bool is_cpu = in_.eat_prefix("target_cpu:");
      if (!is_cpu && !in_.eat_prefix("target_features:"))
        in_.fail_expected("'target_features:' or 'target_cpu:'");
      (is_cpu ? line.target_cpu : line.target_features) = in_.read_string();
    } while (in_.eat(','));
    in_.expect(')');
  }
  do {
    line.text = in_.read_string();
    module_.assembly.push_back(line);
  } while (in_.peek() == '"');
}

void ModuleParser::parse_types(Entities entities) {
  std::vector<std::pair<TypeId, Entity>> structs;
  std::vector<std::pair<Name, Entity>> aliases;
  HashMap<TypeId, uint32_t> offsets;
  const auto define = [&](const Name& name, TypeId type) {
    TypeId& entry = tables_.types[name];
    if (entry) Scanner::fail_at(name.offset, "the type " + name.quoted('%') + " is defined twice");
    entry = type;
  };
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    Name name = in_.read_name();
    name.text = lasting(name.text);
    in_.expect('=');
    if (!in_.eat("type")) Scanner::fail_at(name.offset, kOutsideOfFunction);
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
  TypeDepths depths;
  for (const auto& [name, body] : aliases) {
    in_.seek(body.start);
    const TypeId type = parse_type();
    measure_depth(type, name.offset, depths);
    define(name, type);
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
  depths = {};
  for (const auto& [type, body] : structs) measure_depth(type, offsets.get(type), depths);
  types_.set_layout(DataLayout(types_.layout()));
}

// Through named types, a type can nest deeper than its own text does, and can even contain itself.
void ModuleParser::measure_depth(TypeId root, uint32_t offset, TypeDepths& depths) const {
  constexpr uint32_t kOpen = UINT32_MAX;
  struct Visit {
    TypeId type;
    size_t next_member = 0;
    uint32_t depth = 1;
  };
  std::vector<Visit> stack;
  if (depths.get(root) == 0) stack.push_back({root});
  while (!stack.empty()) {
    Visit& visit = stack.back();
    const Type& type = types_[visit.type];
    depths.grow_to(visit.type) = kOpen;
    if (visit.next_member == type.members.size() + (type.element ? 1 : 0)) {
      if (visit.depth > kMaxNesting + 1)
        Scanner::fail_at(offset,
                         "this type is nested more than " + std::to_string(kMaxNesting) + " levels deep");
      depths[visit.type] = visit.depth;
      stack.pop_back();
      continue;
    }
    const TypeId member =
        visit.next_member < type.members.size() ? type.members[visit.next_member] : type.element;
    if (depths.get(member) == kOpen)
      Scanner::fail_at(offset, "this type contains itself, or another that does");
    if (depths.get(member) == 0) {
      stack.push_back({member});
    } else {
      visit.depth = std::max(visit.depth, depths[member] + 1);
      ++visit.next_member;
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
  ComdatId& entry = tables_.comdats[name];
  if (entry) Scanner::fail_at(name.offset, "the comdat " + name.quoted('$') + " is defined twice");
  entry = module_.comdats.push_back({name.text, *selection});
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
  Origin& origin = module_.origin;
  origin.node_numbers.resize(module_.metadata.size() + entities.size());
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    const Name name = in_.read_name();
    MetadataId& entry = tables_.metadata[name.number];
    if (entry) Scanner::fail_at(name.offset, name.quoted('!') + " is defined twice");
    entry = nodes.emplace_back(module_.metadata.reserve());
    origin.node_numbers.grow_to(nodes.back()) = name.number;
    origin.node_number_limit = std::max(origin.node_number_limit, name.number + 1);
  }
  return nodes;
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
