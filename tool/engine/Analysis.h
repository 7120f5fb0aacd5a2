// What goes into the engine and what comes out.
#ifndef CUTIDY_TOOL_ENGINE_ANALYSIS_H
#define CUTIDY_TOOL_ENGINE_ANALYSIS_H

#include "analysis/device/Notes.h"
#include "tool/Bytes.h"
#include "tool/nvcc/CompileFlags.h"
#include <map>

namespace clang::cutidy {

struct Job {
  /// Both are absolute.
  std::string File;
  std::string Directory;
  CompileFlags Flags;
  /// Nobody told us how the file is compiled.
  bool FlagsAreGuessed = false;
  /// The build compiles it as plain C or C++, so only removed-api and stock
  /// checks apply.
  bool IsHostCode = false;
  /// Where a header that is missing may be looked for; empty if nowhere.
  std::string SearchRoot = {};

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
  /// Of a note.
  NoteKind Kind = NoteKind::Evidence;

  bool operator==(const Message &) const = default;
};

struct Edit {
  /// A real path.
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  bool operator==(const Edit &) const = default;
};

/// The check name that clang-tidy gives to the compiler's errors.
constexpr StringRef CompilerErrorCheck = "clang-diagnostic-error";

struct Finding {
  std::string Check;
  Message Main;
  std::vector<Message> Notes = {};
  /// WarningsAsErrors names its check.
  bool IsPromoted = false;
  /// Its fix, which nothing has verified yet.
  std::vector<Edit> Edits = {};
  bool FixIsChoice = false;
  /// What the fix changes that other users of a header may depend on.
  std::vector<Message> SharedDeclarations = {};
  /// These are the Facts that the check gave.
  std::string Assumption = {};
  bool IsPastLimit = false;
  bool HoldsOnHostSide = false;
  std::vector<Message> OtherPlaces = {};
  bool ExplainsErrors = false;

  std::string Subject = {};

  bool isError() const { return IsPromoted || Check == CompilerErrorCheck; }
  bool operator==(const Finding &) const = default;
};

struct UserFile {
  /// A real path.
  std::string Path;
  /// Of the text that was read.
  uint64_t Hash = 0;

  bool operator==(const UserFile &) const = default;
};

struct ParseError {
  /// The same before and after an edit elsewhere.
  std::string Identity;
  std::string Text;
  /// In the user's code, if any of that leads to it.
  Message Place = {};

  bool operator==(const ParseError &) const = default;
};

struct Analysis {
  /// With the compiler's errors that kept code from being analysed.
  std::vector<Finding> Findings;
  /// Why the file was not analysed in full, and the remedy; else empty.
  std::string Failure;
  /// The Clang commands that ran, and what the cache did, for --verbose.
  std::vector<std::string> Commands;
  /// The user's files that were read, in the order of their paths.
  std::vector<UserFile> UserFiles;
  /// Of a thorough parse: every error that no finding explains, in libraries
  /// too.
  std::vector<ParseError> Errors;
  /// The name of a header that was not found, at the place of its #include.
  Message MissingHeader = {};
  /// What the user should know, though nothing failed.
  std::vector<std::string> Remarks;

  /// Null if the file was not read.
  const UserFile *read(StringRef Path) const;
  bool operator==(const Analysis &) const = default;
};

/// Texts that stand in for files, by real path.
using Overlay = std::map<std::string, std::string, std::less<>>;

/// From \p Texts, or else from the disk.
std::optional<std::string> textOf(StringRef File, const Overlay &Texts);

uint64_t hashOf(StringRef Text);

inline auto fields(Span &S) { return std::tie(S.Begin, S.End); }
inline auto fields(Message &M) {
  return std::tie(M.Text, M.File, M.Offset, M.Highlights, M.Kind);
}
inline auto fields(Edit &E) {
  return std::tie(E.File, E.Offset, E.Length, E.Text);
}
inline auto fields(UserFile &F) { return std::tie(F.Path, F.Hash); }
inline auto fields(ParseError &E) {
  return std::tie(E.Identity, E.Text, E.Place);
}
inline auto fields(Finding &F) {
  return std::tie(F.Check, F.Main, F.Notes, F.IsPromoted, F.Edits,
                  F.FixIsChoice, F.SharedDeclarations, F.Assumption,
                  F.IsPastLimit, F.HoldsOnHostSide, F.OtherPlaces,
                  F.ExplainsErrors, F.Subject);
}
inline auto fields(Analysis &A) {
  return std::tie(A.Findings, A.Failure, A.Commands, A.UserFiles, A.Errors,
                  A.MissingHeader, A.Remarks);
}

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_ANALYSIS_H
