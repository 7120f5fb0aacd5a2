#include "tool/engine/Analysis.h"
#include "tool/engine/Configuration.h"
#include <gmock/gmock.h>

namespace clang::cutidy {
namespace {

TEST(Configuration, TurnsOurChecksOnUnlessChosen) {
  EXPECT_EQ(withOurChecks(""), "cutidy-*");
  EXPECT_EQ(withOurChecks("-*,\n bugprone-*"), "-*,bugprone-*,cutidy-*");
  EXPECT_EQ(withOurChecks("-cutidy-a,-*"), "-*,cutidy-*,-cutidy-a");
  EXPECT_EQ(withOurChecks("-*,cutidy-a"), "-*,cutidy-a");
}

Analysis sample() {
  Analysis Result;
  Result.Findings.push_back(
      {"check", {"caf\xe9", "/a b", 7, {{1, 2}}}, {{"note", "/c"}}, true});
  Result.Failure = std::string("a\0b", 3);
  Result.UserFiles = {{"/a b", ~uint64_t{0}}, {"", 0}};
  return Result;
}

TEST(Analysis, SurvivesSerialising) {
  EXPECT_EQ(deserialise<Analysis>(serialise(sample())), sample());
}

TEST(Analysis, RefusesWhatIsCutShort) {
  const std::string Bytes = serialise(sample());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_EQ(deserialise<Analysis>(Bytes.substr(0, Size)), std::nullopt)
        << Size;
}

} // namespace
} // namespace clang::cutidy
