// Splits command text into words. Nothing is expanded and nothing is run.
#ifndef CUTIDY_TOOL_NVCC_WORDS_H
#define CUTIDY_TOOL_NVCC_WORDS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cutidy {

enum class Quoting {
  /// POSIX shell rules.
  Shell,
  /// As in nvcc's options files, where an apostrophe is an ordinary character.
  DoubleQuotesOnly
};

/// LLVM's GNU tokenizer is no substitute: it eats backslashes inside quotes.
std::vector<std::string> splitWords(StringRef Text, Quoting Rules);

/// The inverse: a line that a shell reads back as \p Words.
std::string quoteForShell(ArrayRef<std::string> Words);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_WORDS_H
