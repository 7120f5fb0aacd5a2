#include "test/fuzz/CommandProperties.h"
#include "test/unit/TemporaryFolder.h"
#include "tool/nvcc/CompileFlags.h"
#include "tool/nvcc/Words.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include <random>

namespace clang::cutidy {

namespace {

std::vector<std::string> dictionary() {
  std::vector<std::string> Pieces;
  if (const auto File = llvm::MemoryBuffer::getFile(CUTIDY_FUZZ_WORDS))
    for (llvm::line_iterator Line(**File, true, '#'); !Line.is_at_end(); ++Line)
      Pieces.push_back(splitWords(*Line, Quoting::Shell).front());
  return Pieces;
}

TEST(CommandProperties, HoldOnSeededCommands) {
  const std::vector<std::string> Pieces = dictionary();
  ASSERT_FALSE(Pieces.empty());
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  const auto Compose = [&](std::string Line) {
    for (unsigned Left = Random() % 12; Left > 0; --Left)
      Line += Pieces[Random() % Pieces.size()] + (Random() % 3 ? " " : "");
    return Line;
  };
  const TemporaryFolder Folder;
  unsigned WithFlags = 0;
  for (unsigned Round = 0; Round < 20'000; ++Round) {
    if (Round % 50 == 0)
      Folder.write("f", Compose(""));
    const std::string Line = Compose(Round % 4 ? "nvcc " : "");
    ASSERT_EQ(brokenProperty(Line, Folder.Root), "") << Line;
    const auto Flags = llvm::expectedToOptional(
        parseCommand(splitWords(Line, Quoting::Shell), Folder.Root));
    WithFlags += Flags && !Flags->ClangArguments.empty();
  }
  EXPECT_GT(WithFlags, 1000U) << "the commands reach too little of the parser";
}

} // namespace

} // namespace clang::cutidy
