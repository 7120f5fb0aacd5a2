#include "tool/nvcc/SourceRepair.h"
#include <gmock/gmock.h>

namespace clang::cutidy {
namespace {

TEST(SourceRepair, JoinsChevrons) {
  EXPECT_EQ(repairSource("k << <a, b >> > (x);"), "k <<< a, b >>>  (x);");
  EXPECT_EQ(repairSource("k<T> < < <(a >> 1), b> >>(x);"),
            "k<T> <<<  (a >> 1), b>>> (x);");
  EXPECT_EQ(repairSource("k<<\r\n<a, b>>>(x);"), "k<<<\r\na, b>>>(x);");
}

TEST(SourceRepair, RemovesLoopPragmas) {
  EXPECT_EQ(repairSource("#pragma unroll 4 // why\nx;"),
            "#                // why\nx;");
  EXPECT_EQ(repairSource("#pragma unroll 4\nfor (;;);"),
            "#               \nfor (;;);");
  EXPECT_EQ(repairSource("#define U #pragma unroll\nx;"),
            "#define U               \nx;");
}

TEST(SourceRepair, SeparatesAsmOperands) {
  EXPECT_EQ(repairSource(R"(asm volatile("" :: "r"(f(a)) "l"(b) : "memory");)"),
            R"(asm volatile("" :: "r"(f(a)),"l"(b) : "memory");)");
  EXPECT_EQ(repairSource("asm(\"\" : \"=r\"(a)\n  \"=r\"(b));"),
            "asm(\"\" : \"=r\"(a)\n ,\"=r\"(b));");
}

TEST(SourceRepair, LeavesEverythingElse) {
  for (const char *Text :
       {"friend S operator<< <T>(A<B<C> > >(x));", "// k << <a >> >(x)\n",
        "f(\"k << <a >> >(x)\", R\"(\n#pragma unroll)\");",
        R"(asm(TEXT(a) "b" :: "r"(c)); f(d) "e")", "#pragma once\nint x;",
        "k<<<a, b>>>(x);", "a << <", ""})
    EXPECT_EQ(repairSource(Text), Text);
}

} // namespace
} // namespace clang::cutidy
