#include "tool/engine/Analysis.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

const UserFile *Analysis::read(StringRef Path) const {
  const auto Found = llvm::partition_point(
      UserFiles, [&](const UserFile &Each) { return Each.Path < Path; });
  return Found != UserFiles.end() && Found->Path == Path ? &*Found : nullptr;
}

std::optional<std::string> textOf(StringRef File, const Overlay &Texts) {
  if (const auto Found = Texts.find(File); Found != Texts.end())
    return Found->second;
  const auto Buffer = llvm::MemoryBuffer::getFile(
      File, /*IsText=*/false, /*RequiresNullTerminator=*/false,
      /*IsVolatile=*/true);
  return Buffer ? std::optional((*Buffer)->getBuffer().str()) : std::nullopt;
}

uint64_t hashOf(StringRef Text) { return llvm::xxh3_64bits(Text); }

} // namespace clang::cutidy
