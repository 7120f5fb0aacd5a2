#include "test/unit/TemporaryFolder.h"
#include "tool/fix/Diff.h"
#include "tool/fix/Edits.h"
#include "tool/fix/Writer.h"
#include "tool/nvcc/Toolkit.h"
#include <gmock/gmock.h>

namespace clang::cutidy {
namespace {

TEST(Edits, ShareAnIncludeAndKeepTheirOrder) {
  std::vector<Edit> Edits;
  EXPECT_TRUE(mergeEdits(Edits, {{"f", 0, 0, "#include <b>\nint x;\n"}}));
  EXPECT_TRUE(mergeEdits(Edits, {{"f", 0, 0, "#include <a>\n#include <b>\n"},
                                 {"f", 0, 3, "new"}}));
  EXPECT_EQ(applyEdits("old end", "f", Edits),
            "#include <a>\n#include <b>\nint x;\nnew end");
  EXPECT_EQ(offsetAfter("f", 4, Edits), 37U);
  EXPECT_EQ(offsetAfter("f", 1, Edits), std::nullopt);
}

TEST(Edits, ThatClashAreRefusedWhole) {
  std::vector<Edit> Edits = {{"f", 2, 4, "a"}, {"f", 9, 0, "b"}};
  EXPECT_FALSE(mergeEdits(Edits, {{"f", 0, 1, "c"}, {"f", 5, 2, "d"}}));
  EXPECT_FALSE(mergeEdits(Edits, {{"f", 9, 0, "e"}}));
  EXPECT_FALSE(mergeEdits(Edits, {{"f", 3, 0, "e"}}));
  EXPECT_EQ(Edits.size(), 2U);
}

TEST(Diff, SplitsHunksAndMarksAMissingNewline) {
  EXPECT_EQ(
      unifiedDiff("f", "a\n1\n2\n3\n4\n5\n6\n7\nz", "1\n2\n3\n4\n5\n6\n7\ny"),
      "--- a/f\n+++ b/f\n@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,4 @@\n "
      "5\n 6\n 7\n"
      "-z\n\\ No newline at end of file\n+y\n\\ No newline at end of file\n");
}

TEST(Writer, LeavesAllFilesIfOneChangedMeanwhile) {
  const TemporaryFolder Folder;
  const std::string First = Folder.write("first", "one");
  const std::string Second = Folder.write("second", "edited by the user");
  llvm::Error Failed =
      writeTogether({First, Second}, {{First, "one"}, {Second, "two"}},
                    {{First, "1"}, {Second, "2"}});
  EXPECT_THAT(toString(std::move(Failed)),
              testing::HasSubstr("second' changed during the run"));
  EXPECT_EQ(textOf(First, {}), "one");
  EXPECT_EQ(textOf(Second, {}), "edited by the user");
  EXPECT_EQ(listDirectory(llvm::sys::path::parent_path(First)).size(), 2U);
}

} // namespace
} // namespace clang::cutidy
