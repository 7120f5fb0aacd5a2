#include "tool/lsp/Channel.h"
#include "llvm/Support/FormatVariadic.h"
#include <climits>
#include <unistd.h>

namespace clang::cutidy {

namespace json = llvm::json;

Channel::Channel(int Input, int Output) : Input(Input), Output(Output) {}

static bool isReady(int Descriptor, short Event, int Milliseconds = 0) {
  pollfd One{Descriptor, Event, 0};
  return poll(&One, 1, Milliseconds) > 0;
}

void Channel::send(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  const std::string Body =
      llvm::formatv("{0}", json::Value(std::move(Message)));
  Unsent +=
      "Content-Length: " + std::to_string(Body.size()) + "\r\n\r\n" + Body;
  writeSome();
}

void Channel::watch(std::vector<pollfd> &Set) const {
  if (!IsOpen)
    return;
  Set.push_back({Input, POLLIN, 0});
  if (!Unsent.empty())
    Set.push_back({Output, POLLOUT, 0});
}

void Channel::writeSome() {
  size_t Done = 0;
  // A pipe that is ready takes this much at once.
  while (Done < Unsent.size() && isReady(Output, POLLOUT)) {
    const ssize_t Written =
        write(Output, Unsent.data() + Done,
              std::min<size_t>(Unsent.size() - Done, PIPE_BUF));
    Done = Written < 0 && errno != EINTR && errno != EAGAIN
               ? Unsent.size()
               : Done + std::max<ssize_t>(Written, 0);
  }
  Unsent.erase(0, Done);
}

void Channel::flush() {
  while (!Unsent.empty() && isReady(Output, POLLOUT, 1000))
    writeSome();
}

std::vector<json::Object> Channel::pump() {
  writeSome();
  if (IsOpen && isReady(Input, POLLIN)) {
    char Buffer[1 << 16];
    const ssize_t Size = read(Input, Buffer, sizeof Buffer);
    IsOpen = Size > 0 || (Size < 0 && (errno == EINTR || errno == EAGAIN));
    Received.append(Buffer, std::max<ssize_t>(Size, 0));
  }

  std::vector<json::Object> Messages;
  for (size_t End = 0;
       (End = Received.find("\r\n\r\n")) != std::string::npos;) {
    const StringRef Head = StringRef(Received).take_front(End);
    size_t Length = 0;
    if (const size_t Field = Head.find_insensitive("Content-Length:");
        Field != StringRef::npos)
      Head.substr(Field).split(':').second.ltrim().consumeInteger(10, Length);
    if (Received.size() - End - 4 < Length)
      break;
    Expected<json::Value> Message =
        json::parse(StringRef(Received).substr(End + 4, Length));
    if (!Message)
      llvm::errs() << "cutidy-clangd: a message is not JSON: "
                   << toString(Message.takeError()) << "\n";
    else if (json::Object *Fields = Message->getAsObject())
      Messages.push_back(std::move(*Fields));
    Received.erase(0, End + 4 + Length);
  }
  return Messages;
}

} // namespace clang::cutidy
