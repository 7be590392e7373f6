#include "text/pasted.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "text/printer.h"

namespace theriac {
namespace {

const std::string kModule =
    "@s = constant [3 x i8] c\"a b\"\n"
    "define i8 @f(i8 %x) { ; a comment\n"
    "  %y = add i8 %x, 1\n"
    "  ret i8 %y\n"
    "}\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string read_back(const std::string& bytes) {
  return print_module(Parsed(as_plain_text(SourceFile("pasted", bytes)).text()).module);
}

std::string as_utf16(std::string_view ascii, bool is_big_endian) {
  std::string wide;
  for (const char c : ascii) wide += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(Pasted, EveryFormGivesTheSameModule) {
  const std::string crlf = replaced(kModule, "\n", "\r\n");
  const std::string quoted = "> " + replaced(kModule, "\n", "\n> ");
  const std::vector<std::string> forms = {
      crlf,
      crlf + "\x1a",
      replaced(kModule, "\n", "\r"),
      kModule.substr(0, kModule.size() - 1),
      "\xef\xbb\xbf" + kModule,
      "\xff\xfe" + as_utf16(crlf, false),
      "\xfe\xff" + as_utf16(crlf, true),
      as_utf16(kModule, false),
      replaced(kModule, " ", "\u00a0"),
      replaced(kModule, "  ", "\xa0\xa0"),
      replaced(kModule, "add", "\x1b[1;34madd\x1b[0m\u200b"),
      quoted,
      "On Monday you wrote:\n>> Here is \"it:\n>" + replaced(quoted, "\n", "\n>") + "\nThanks; it works.\n",
      "```llvm\n" + kModule + "```",
      "I don't see why \"this\n```c\nint f(int);\n```\ngives\n~~~\n" + crlf + "~~~\r\nAny ideas?\n",
      "> ```\n" + quoted + "```\n",
  };
  for (const std::string& form : forms) EXPECT_EQ(read_back(form), read_back(kModule)) << form;
}

TEST(Pasted, ValidTextStaysAsItIs) {
  for (const std::string text : {"@s = constant [2 x i8] c\"\u00a0\" ; \u00a0 ```\n",
                                 "@v = constant <1 x i8> <i8 1\n>\n", "@\"\u00e0\" = global i8 0"})
    EXPECT_EQ(as_plain_text(SourceFile("valid", text)).text(), text);
}

TEST(Pasted, LinesKeepTheirNumbers) {
  const SourceFile source = as_plain_text(SourceFile("mail", "Look:\n\n```\n" + kModule + "```\n"));
  EXPECT_EQ(source.locate(static_cast<uint32_t>(source.text().find("ret"))).line, 7U);
}

TEST(Pasted, ACommentNumbersABlockAfterDeletedLines) {
  const std::string start = "define i8 @f(i1) {\n  br i1 %0, label %";
  EXPECT_EQ(read_back(start + "7, label %9\n; <label>:7\n  ret i8 1\n\n; <label>:9  ; preds\n  ret i8 2\n}"),
            read_back(start + "2, label %3\n; <label>:3\n  ret i8 1\n; <label>:8\n  ret i8 2\n}"));
}

}  // namespace
}  // namespace theriac
