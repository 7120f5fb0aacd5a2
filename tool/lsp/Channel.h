// LSP messages over a pair of file descriptors. It never blocks, so a peer that
// does not read stalls nobody else.
#ifndef CUTIDY_TOOL_LSP_CHANNEL_H
#define CUTIDY_TOOL_LSP_CHANNEL_H

#include "tool/Support.h"
#include "llvm/Support/JSON.h"
#include <poll.h>

namespace clang::cutidy {

class Channel {
public:
  Channel(int Input, int Output);

  void send(llvm::json::Object Message);
  void watch(std::vector<pollfd> &Set) const;
  /// Moves what bytes it can, and returns the messages that are complete.
  std::vector<llvm::json::Object> pump();
  bool isOpen() const { return IsOpen; }
  /// Waits a moment for the peer to take what is still unsent.
  void flush();

private:
  void writeSome();

  int Input, Output;
  std::string Received, Unsent;
  bool IsOpen = true;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_LSP_CHANNEL_H
