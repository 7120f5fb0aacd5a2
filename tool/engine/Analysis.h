// What goes into the engine and what comes out.
#ifndef CUTIDY_TOOL_ENGINE_ANALYSIS_H
#define CUTIDY_TOOL_ENGINE_ANALYSIS_H

#include "tool/nvcc/CompileFlags.h"

namespace clang::cutidy {

struct Job {
  /// Both are absolute.
  std::string File;
  std::string Directory;
  CompileFlags Flags;
  /// Nobody told us how the file is compiled.
  bool FlagsAreGuessed = false;

  bool operator==(const Job &) const = default;
};

struct Span {
  unsigned Begin = 0;
  unsigned End = 0;

  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
  bool operator==(const Span &) const = default;
};

struct Message {
  std::string Text;
  /// A real path; empty if the message is about no place.
  std::string File;
  unsigned Offset = 0;
  std::vector<Span> Highlights = {};

  bool operator==(const Message &) const = default;
};

struct Finding {
  std::string Check;
  Message Main;
  std::vector<Message> Notes = {};
  /// WarningsAsErrors names its check.
  bool IsPromoted = false;

  bool operator==(const Finding &) const = default;
};

/// The check name that clang-tidy gives to the compiler's errors.
constexpr StringRef CompilerErrorCheck = "clang-diagnostic-error";

struct Analysis {
  /// With the compiler's errors that kept code from being analysed.
  std::vector<Finding> Findings;
  /// Why the file was not analysed in full, and the remedy; else empty.
  std::string Failure;
  /// The Clang commands that ran, for --verbose.
  std::vector<std::string> Commands;
  /// The real paths of the user's files that were read.
  std::vector<std::string> UserFiles;

  bool operator==(const Analysis &) const = default;
};

/// Binary, since users' paths and text need not be UTF-8.
std::string serialise(const Analysis &Result);
/// Nothing if \p Bytes is damaged or cut short.
std::optional<Analysis> deserialise(StringRef Bytes);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_ANALYSIS_H
