// Turns plain structs into bytes and back, for pipes and for the cache. A
// struct lists its members once, in an overload of `fields`.
#ifndef CUTIDY_TOOL_BYTES_H
#define CUTIDY_TOOL_BYTES_H

#include "tool/Support.h"
#include "llvm/Support/Endian.h"
#include <optional>

namespace clang::cutidy {

namespace bytes {

template <class Stream, class T> void transfer(Stream &Io, T &Value) {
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

} // namespace bytes

/// Binary, since users' paths and text need not be UTF-8.
template <class T> std::string serialise(T Value) {
  bytes::Writer Io;
  bytes::transfer(Io, Value);
  return std::move(Io.Out);
}

/// Nothing if \p Bytes is damaged or cut short.
template <class T> std::optional<T> deserialise(StringRef Bytes) {
  T Value{};
  bytes::Reader Io{Bytes};
  bytes::transfer(Io, Value);
  if (Io.Failed || !Io.In.empty())
    return std::nullopt;
  return Value;
}

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_BYTES_H
