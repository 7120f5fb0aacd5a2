// The notes that are about a finding's fix.
#ifndef CUTIDY_CHECKS_FIXNOTES_H
#define CUTIDY_CHECKS_FIXNOTES_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

constexpr StringRef ChoiceNoteStart = "--fix-notes has a fix, in which ";
constexpr StringRef SharedHeaderNote =
    "the fix changes this, which the header's other users may depend on; --fix "
    "makes it when they are all analysed";
constexpr StringRef NoFixNoteStart = "there is no automatic fix: ";

inline bool isFixNote(StringRef Text) {
  return Text.starts_with(ChoiceNoteStart) || Text == SharedHeaderNote ||
         Text.starts_with(NoFixNoteStart);
}

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_FIXNOTES_H
