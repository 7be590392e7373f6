// The pass that docs/architecture.md shows, added from outside as that page says.
#include "api/theriac.h"
#include "support/scratch_folder.h"

namespace theriac {

// NOLINTNEXTLINE(readability-redundant-declaration): a unity build has seen the definition.
void run_noop_stores(PassContext& context);

namespace {

using WorkedPass = ScratchFolder;

void run_as_the_manual_does(const std::string& input_path, const std::string& output_path) {
  PassRegistry passes = standard_passes();
  passes.add({.name = "noop-stores", .on_function = run_noop_stores});
  TaskPool pool(TaskPool::available_cores());
  const std::unique_ptr<Module> module = load(Input::open(input_path));
  optimize(*module, parse_pipeline(passes, "mem2reg,noop-stores"), pool);
  write(*module, output_path, pool);
}

std::string text_of(std::string_view file) {
  return std::string(SourceFile::open(repository_path(file)).text());
}

TEST_F(WorkedPass, IsTheOneInTheManual) {
  EXPECT_TRUE(mentions(text_of("docs/architecture.md"), text_of("tests/unit/api/worked_pass.cpp")));
}

TEST_F(WorkedPass, RemovesOnlyTheStoreThatChangesNothing) {
  const std::string manual = text_of("docs/architecture.md");
  const size_t start = manual.find("; RUN: opt -passes=noop-stores");
  run_as_the_manual_does(write("in.ll", manual.substr(start, manual.find("```", start) - start)),
                         path("out.ll"));
  const std::string output = contents("out.ll");
  EXPECT_TRUE(mentions(output, "@writes_back(ptr %p) {\n  ret void")) << output;
  EXPECT_TRUE(mentions(output, "store i32 0, ptr %q, align 4\n  store i32 %v, ptr %p")) << output;
}

}  // namespace
}  // namespace theriac
