#include <gtest/gtest.h>

#include <random>

#include "ir/editor.h"
#include "support/parsed.h"
#include "support/run_theriac.h"
#include "text/printer.h"

namespace theriac {
namespace {

std::string sample(const std::string& name) {
  const std::string text(SourceFile::open(repository_path("tests/files/text/" + name)).text());
  std::string code;
  for (size_t start = 0; start < text.size() && text.compare(start, 5, "; ---") != 0;) {
    const size_t end = text.find('\n', start) + 1;
    if (text[start] != ';') code += text.substr(start, end - start);
    start = end;
  }
  return code;
}

std::string mutated(std::string text, std::mt19937& random) {
  for (unsigned count = 1 + random() % 2; count > 0; --count) {
    const auto word = [&] {
      const size_t start = text.find_last_of(" \n(", random() % text.size()) + 1;
      return std::pair(start, std::min(text.find_first_of(" \n,)", start), text.size()) - start);
    };
    const auto [start, size] = word();
    const auto [other, other_size] = word();
    switch (random() % 6) {
      case 0: text.erase(start, size); break;
      case 1: text.insert(start, 1, static_cast<char>(random())); break;
      case 2: text.erase(start, random() % 80); break;
      default: text.replace(start, size, text.substr(other, other_size));
    }
  }
  return text;
}

std::string error_of(const std::string& text) {
  try {
    const Parsed parsed(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(RoundTrip, LlvmSeesTheSameModule) {
  const std::optional<std::string> opt = find_llvm_tool("opt");
  ASSERT_TRUE(opt);
  const auto as_llvm_prints = [&](const std::string& text) {
    const ProcessResult result = run_process({*opt, "-S"}, text);
    EXPECT_EQ(result.errors, "");
    return result.output;
  };
  const std::string text = sample("everything.ll");
  EXPECT_EQ(as_llvm_prints(print_module(Parsed(text).module)), as_llvm_prints(text));
}

TEST(RoundTrip, MutantsAreRefusedOrPrintStably) {
  std::mt19937 random(4);
  const std::array samples = {sample("everything.ll"), sample("old_syntax.ll")};
  unsigned accepted = 0;
  for (int round = 0; round < 4000 && !HasFailure(); ++round) {
    const std::string text = mutated(samples[round % 4 == 0 ? 1 : 0], random);
    SCOPED_TRACE(text);
    std::string printed;
    try {
      printed = print_module(Parsed(text).module);
    } catch (const InputError& error) {
      EXPECT_LE(error.offset(), text.size());
      continue;
    }
    ++accepted;
    ASSERT_EQ(error_of(printed), "") << printed;
    EXPECT_EQ(print_module(Parsed(printed).module), printed);
  }
  EXPECT_GT(accepted, 100U);
}

TEST(RoundTrip, ThreadsChangeNoByte) {
  std::string text;
  for (int i = 0; i < 2000; ++i) {
    const std::string number = std::to_string(i);
    text += "define void @f" + number + "() {\n  call void @f0() \"a" + number + "\", !note !{i32 " + number +
            "}\n  ret void\n}\n";
  }
  const SourceFile source("many.ll", text);
  Module module;
  TaskPool pool(4);
  read_module(source, module, pool);
  std::string printed;
  print_module(module, pool, [&](std::string_view piece) { printed += piece; });
  EXPECT_EQ(printed, print_module(Parsed(text).module));
}

TEST(Reader, LimitsNesting) {
  const auto nested = [](size_t depth) {
    return "@g = external global " + std::string(depth, '{') + std::string(depth, '}');
  };
  EXPECT_EQ(error_of(nested(1024)), "");
  EXPECT_EQ(error_of(nested(100000)), "this is nested more than 1024 levels deep");
}

TEST(Reader, LimitsNestingThroughNames) {
  const auto chain = [](int depth) {
    std::string text = "%t0 = type { i8 }\n";
    for (int i = 1; i < depth; ++i)
      text += "%t" + std::to_string(i) + " = type { %t" + std::to_string(i - 1) + " }\n";
    return text;
  };
  EXPECT_EQ(error_of(chain(1024)), "");
  EXPECT_EQ(error_of(chain(1025)), "this type is nested more than 1024 levels deep");
}

TEST(Reader, LimitsChainsOfAliases) {
  const auto chain = [](int length) {
    std::string text = "@a0 = global i8 0\n";
    for (int i = 0; i < length; ++i)
      text += "@a" + std::to_string(i + 1) + " = alias i8, ptr @a" + std::to_string(i) + "\n";
    return text;
  };
  const std::string refusal = "this alias is defined through itself, or through more than 1024 steps";
  EXPECT_EQ(error_of(chain(1024)), "");
  EXPECT_EQ(error_of(chain(1025)), refusal);
  EXPECT_EQ(error_of("@a = alias i8, getelementptr (i8, ptr null, i64 ptrtoint (ptr @a to i64))"), refusal);
}

TEST(Reader, LimitsAttributesAndAttachments) {
  std::string attributes;
  std::string attachments;
  for (int i = 0; i < 1025; ++i) {
    attributes += " \"a" + std::to_string(i) + "\"";
    attachments += ", !a" + std::to_string(i) + " !{}";
  }
  const std::string refusal = "there are more than 1024 attributes or attachments in this place";
  EXPECT_EQ(error_of("declare void @f()" + attributes), refusal);
  EXPECT_EQ(error_of("define void @f() { ret void" + attachments + "}"), refusal);
}

TEST(Printer, MakesNamesUnique) {
  Parsed parsed("define i8 @f(i8 %x) {\n  %y = add i8 %x, 1\n  %x.1 = add i8 %y, 2\n  ret i8 %x.1\n}");
  Function& fn = parsed.function();
  Editor(fn).set_name(fn.first(fn.entry()), "x");
  EXPECT_EQ(print_function(fn),
            "define i8 @f(i8 %x) {\n  %x.2 = add i8 %x, 1\n  %x.1 = add i8 %x.2, 2\n  ret i8 %x.1\n}\n");
}

TEST(Printer, ForgetsErasedGlobals) {
  Parsed parsed(
      "@g = internal global i8 0\n!all = !{!0}\n!0 = !{ptr @g, !1}\n!1 = !DITemplateValueParameter(value: "
      "ptr @g)\n");
  parsed.module.erase_global(parsed.module.find_global("g"));
  EXPECT_EQ(print_module(parsed.module),
            "!all = !{!0}\n\n!0 = !{null, !1}\n!1 = !DITemplateValueParameter(value: null)\n");
}

TEST(Verifier, NoticesAWrongUseCount) {
  Parsed parsed("define i8 @f(i8 %x) {\n  ret i8 %x\n}");
  // An instruction that is never inserted still counts as a user.
  Editor(parsed.function()).create({Opcode::kFreeze, kI8}, {Function::argument(0)});
  EXPECT_NO_THROW(verify_function(parsed.function()));
  EXPECT_THROW(verify_function(parsed.function(), VerifyLevel::kInternals), InputError);
}

}  // namespace
}  // namespace theriac
