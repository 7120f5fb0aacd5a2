// The syntax of nvcc's command line.
#ifndef CUTIDY_TOOL_NVCC_NVCCOPTIONS_H
#define CUTIDY_TOOL_NVCC_NVCCOPTIONS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cutidy {

struct NvccOption {
  enum class Value { None, Single, List };

  /// Both names are without their dashes.
  StringRef Name;
  StringRef ShortName;
  Value Takes;
};

struct NvccArgument {
  const NvccOption *Option;
  /// The value, if it is in the same word.
  std::optional<StringRef> Joined;
};

std::optional<NvccArgument> matchNvccOption(StringRef Argument);

/// Splits at the commas that are neither quoted nor escaped.
std::vector<std::string> splitNvccList(StringRef List);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_NVCCOPTIONS_H
