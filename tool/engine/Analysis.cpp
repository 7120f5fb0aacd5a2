#include "tool/engine/Analysis.h"
#include "llvm/Support/Endian.h"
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

// One list of fields serves for both directions.
static auto fields(Span &S) { return std::tie(S.Begin, S.End); }
static auto fields(Message &M) {
  return std::tie(M.Text, M.File, M.Offset, M.Highlights);
}
static auto fields(Edit &E) {
  return std::tie(E.File, E.Offset, E.Length, E.Text);
}
static auto fields(UserFile &F) { return std::tie(F.Path, F.Hash); }
static auto fields(ParseError &E) { return std::tie(E.Identity, E.Text); }
static auto fields(Finding &F) {
  return std::tie(F.Check, F.Main, F.Notes, F.IsPromoted, F.Edits,
                  F.FixIsChoice, F.SharedDeclarations);
}
static auto fields(Analysis &A) {
  return std::tie(A.Findings, A.Failure, A.Commands, A.UserFiles, A.Errors);
}

template <class Stream, class T> static void transfer(Stream &Io, T &Value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    auto Number = static_cast<uint64_t>(Value);
    Io.number(Number);
    Value = static_cast<T>(Number);
  } else if constexpr (requires { Value.size(); }) {
    auto Size = static_cast<uint64_t>(Value.size());
    Io.number(Size);
    Value.resize(Io.limit(Size));
    if constexpr (std::is_same_v<T, std::string>)
      Io.bytes(Value);
    else
      for (auto &Element : Value)
        transfer(Io, Element);
  } else {
    std::apply([&](auto &...Field) { (transfer(Io, Field), ...); },
               fields(Value));
  }
}

namespace {

struct Writer {
  std::string Out;

  void number(uint64_t Value) {
    Out.resize(Out.size() + sizeof Value);
    llvm::support::endian::write64le(&Out[Out.size() - sizeof Value], Value);
  }
  void bytes(const std::string &Text) { Out += Text; }
  static uint64_t limit(uint64_t Size) { return Size; }
};

struct Reader {
  StringRef In;
  bool Failed = false;

  void number(uint64_t &Value) {
    Value =
        limit(sizeof Value) ? llvm::support::endian::read64le(In.data()) : 0;
    In = In.substr(sizeof Value);
  }
  void bytes(std::string &Text) {
    Text = In.take_front(Text.size());
    In = In.substr(Text.size());
  }
  /// Nothing has more elements than there are bytes left.
  uint64_t limit(uint64_t Size) {
    Failed |= Size > In.size();
    return Failed ? 0 : Size;
  }
};

} // namespace

std::string serialise(const Analysis &Result) {
  Analysis Copy = Result;
  Writer Io;
  transfer(Io, Copy);
  return std::move(Io.Out);
}

std::optional<Analysis> deserialise(StringRef Bytes) {
  Analysis Result;
  Reader Io{Bytes};
  transfer(Io, Result);
  if (Io.Failed || !Io.In.empty())
    return std::nullopt;
  return Result;
}

} // namespace clang::cutidy
