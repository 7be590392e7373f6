#include "text/printer.h"

#include <algorithm>
#include <vector>

#include "base/check.h"
#include "text/print/function_writer.h"

namespace theriac {
namespace {

// Prints a module in pieces, a few at a time, so that the buffers stay small and in the cache.
class ModulePrinter {
 public:
  ModulePrinter(const Module& module, TaskPool& pool, FunctionRef<void(std::string_view)> write,
                LlvmVersion version)
      : module_(module), pool_(pool), write_(write), version_(version), numbering_(module) {
    numbering_.add_module();
    for (unsigned i = 0; i < pool.size(); ++i)
      writers_.push_back(
          std::make_unique<FunctionWriter>(module, numbering_, Writer::Scope::kModule, version));
    pieces_.resize(pool.size() == 1 ? 1 : kPiecesPerThread * pool.size());
  }

  void run() {
    FunctionWriter& writer = *writers_[0];
    print_directives();
    print_types_and_comdats();
    for (const GlobalKind kind : {GlobalKind::kVariable, GlobalKind::kAlias, GlobalKind::kIFunc}) {
      print_section(globals_of(kind), [&](GlobalId id) { writer.write_variable_or_alias(id); });
    }
    print_functions();
    print_section(numbering_.groups(), [&](AttributeSetId id) { writer.write_group_definition(id); });
    print_named_metadata();
    print_nodes();
    flush();
  }

 private:
  static constexpr size_t kPiecesPerThread = 8;
  static constexpr size_t kInstructionsPerPiece = 2048;
  static constexpr size_t kNodesPerPiece = 2048;

  TextBuffer& out() { return writers_[0]->out(); }

  void flush() {
    is_first_ &= out().size() == 0;
    write_(out().text());
    out().clear();
  }

  void start_section() {
    if (!is_first_ || out().size() > 0) out() << '\n';
  }

  template <typename Items, typename Print>
  void print_section(const Items& items, const Print& print) {
    if (!items.empty()) start_section();
    for (const auto& item : items) print(item);
  }

  std::vector<GlobalId> globals_of(GlobalKind kind) const {
    std::vector<GlobalId> found;
    for (const GlobalId id : module_.globals()) {
      if (module_[id].kind == kind && !module_[id].erased && !module_[id].is_implicit) found.push_back(id);
    }
    return found;
  }

  void print_directives() {
    const auto print = [&](std::string_view start, std::string_view text) {
      (out() << start).append_quoted(text);
      out() << '\n';
    };
    if (module_.source_filename) print("source_filename = ", *module_.source_filename);
    if (!module_.layout().text().empty()) print("target datalayout = ", module_.layout().text());
    if (!module_.triple.empty()) print("target triple = ", module_.triple);
    print_section(module_.assembly, [&](const AssemblyLine& line) {
      out() << "module asm";
      if (version_ >= kAssemblyPropertiesSince) print_assembly_properties(line);
      print(" ", line.text);
    });
  }

  void print_assembly_properties(const AssemblyLine& line) {
    if (!line.target_features.empty()) (out() << "(target_features: ").append_quoted(line.target_features);
    if (!line.target_cpu.empty())
      (out() << (line.target_features.empty() ? "(" : ", ") << "target_cpu: ").append_quoted(line.target_cpu);
    if (!line.target_features.empty() || !line.target_cpu.empty()) out() << ')';
  }

  void print_types_and_comdats() {
    print_section(module_.types.identified_structs(), [&](TypeId id) {
      writers_[0]->write_type(id);
      out() << " = type ";
      writers_[0]->write_struct_body(module_.types[id]);
      out() << '\n';
    });
    std::vector<ComdatId> used;
    IdSet<ComdatId> seen;
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_[id];
      if (global.comdat && !global.erased && seen.insert(global.comdat)) used.push_back(global.comdat);
    }
    print_section(used, [&](ComdatId id) {
      (out() << '$').append_name(module_.comdats[id].name);
      out() << " = comdat " << spelling(kComdatWords, module_.comdats[id].selection) << '\n';
    });
  }

  void print_functions() {
    const std::vector<GlobalId> functions = globals_of(GlobalKind::kFunction);
    if (functions.empty()) return;
    std::vector<size_t> starts = {0};
    size_t weight = 0;
    for (size_t i = 0; i < functions.size(); ++i) {
      const Global& global = module_[functions[i]];
      check(global.body || !global.is_definition, "a definition is printed with its body");
      weight += 4 + (global.body ? global.body->inst_count() : 0);
      if (weight < kInstructionsPerPiece && i + 1 < functions.size()) continue;
      starts.push_back(i + 1);
      weight = 0;
    }
    start_section();
    print_pieces(starts.size() - 1, [&](size_t piece, FunctionWriter& writer) {
      for (size_t i = starts[piece]; i < starts[piece + 1]; ++i) {
        if (i > 0) writer.out() << '\n';
        if (const Function* body = module_[functions[i]].body.get()) {
          writer.enter(*body);
          writer.write_function(nullptr);
        } else {
          writer.write_function_header(functions[i], nullptr);
          writer.out() << '\n';
        }
      }
    });
  }

  void print_named_metadata() {
    print_section(module_.named_metadata, [&](const NamedMetadata& list) {
      out() << '!' << list.name << " = !{";
      for (size_t i = 0; i < list.operands.size(); ++i) {
        if (i > 0) out() << ", ";
        writers_[0]->write_metadata(list.operands[i]);
      }
      out() << "}\n";
    });
  }

  void print_nodes() {
    const std::vector<MetadataId> nodes = numbering_.nodes();
    if (nodes.empty()) return;
    start_section();
    print_pieces((nodes.size() + kNodesPerPiece - 1) / kNodesPerPiece,
                 [&](size_t piece, FunctionWriter& writer) {
                   const size_t end = std::min(nodes.size(), (piece + 1) * kNodesPerPiece);
                   for (size_t i = piece * kNodesPerPiece; i < end; ++i)
                     writer.write_node_definition(nodes[i]);
                 });
  }

  void print_pieces(size_t count, FunctionRef<void(size_t, FunctionWriter&)> print) {
    flush();
    is_first_ = false;
    for (size_t first = 0; first < count; first += pieces_.size()) {
      const size_t batch = std::min(pieces_.size(), count - first);
      pool_.for_each(batch, [&](size_t index, unsigned worker) {
        std::swap(writers_[worker]->out(), pieces_[index]);
        print(first + index, *writers_[worker]);
        std::swap(writers_[worker]->out(), pieces_[index]);
      });
      for (TextBuffer& piece : std::span(pieces_).first(batch)) {
        write_(piece.text());
        piece.clear();
      }
    }
  }

  const Module& module_;
  TaskPool& pool_;
  FunctionRef<void(std::string_view)> write_;
  LlvmVersion version_;
  Numbering numbering_;
  std::vector<std::unique_ptr<FunctionWriter>> writers_;
  std::vector<TextBuffer> pieces_;
  bool is_first_ = true;
};

template <typename Write>
std::string fragment(const Module& module, const Write& write) {
  const Numbering numbering(module);
  Writer writer(module, numbering, Writer::Scope::kFragment);
  write(writer);
  return std::string(writer.out().text());
}

}  // namespace

void print_module(const Module& module, TaskPool& pool, FunctionRef<void(std::string_view)> write,
                  LlvmVersion version) {
  ModulePrinter(module, pool, write, version).run();
}

std::string print_module(const Module& module) {
  TaskPool pool(1);
  std::string text;
  print_module(module, pool, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string print_type(const Module& module, TypeId type) {
  return fragment(module, [&](Writer& writer) { writer.write_type(type); });
}

std::string print_constant(const Module& module, Value value) {
  return fragment(module, [&](Writer& writer) { writer.write_constant(value); });
}

struct FunctionPrinter::State {
  explicit State(const Function& fn)
      : numbering(fn.module()), writer(fn.module(), numbering, Writer::Scope::kFragment) {
    numbering.add_function(fn);
    writer.enter(fn);
  }

  std::string take() {
    std::string text(writer.out().text());
    writer.out().clear();
    return text;
  }

  Numbering numbering;
  FunctionWriter writer;
};

FunctionPrinter::FunctionPrinter(const Function& fn) : state_(std::make_unique<State>(fn)) {}

FunctionPrinter::~FunctionPrinter() = default;

std::string FunctionPrinter::function(const Annotator& annotator) {
  state_->writer.write_function(&annotator);
  return state_->take();
}

std::string FunctionPrinter::instruction(InstId id) {
  state_->writer.write_instruction(id);
  state_->writer.write_instruction_metadata(id);
  return state_->take();
}

std::string FunctionPrinter::bare_instruction(InstId id) {
  state_->writer.write_instruction(id);
  return state_->take();
}

std::string FunctionPrinter::value(Value value) {
  state_->writer.write_value(value);
  return state_->take();
}

std::string FunctionPrinter::typed_value(Value value) {
  state_->writer.write_typed_value(value);
  return state_->take();
}

std::string_view FunctionPrinter::block(BlockId id) const { return state_->writer.name_of(id); }

}  // namespace theriac
