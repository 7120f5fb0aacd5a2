// A test harness that needs nothing but the CUDA Toolkit.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <vector>

namespace testing {

struct test {
  const char *name;
  void (*run)();
};

inline std::vector<test> &tests() {
  static std::vector<test> all;
  return all;
}

inline int failures = 0;

inline void expect(bool holds, const char *text, int line) {
  if (holds)
    return;
  std::printf("line %d: failed: %s\n", line, text);
  ++failures;
}

/// The text of the Error that \p action throws, or an empty string.
template <class Error, class Action> std::string thrown(Action action) {
  try {
    action();
  } catch (const Error &error) {
    return error.what();
  }
  return "";
}

inline bool contains(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

/// compute-sanitizer is too slow for the largest sizes, so a run under it sets
/// CUTIDY_SMALL_TESTS.
inline bool runs_large_sizes() { return !std::getenv("CUTIDY_SMALL_TESTS"); }

inline int run_all() {
  for (const test &each : tests()) {
    const int before = failures;
    const auto start = std::chrono::steady_clock::now();
    try {
      each.run();
    } catch (const std::exception &error) {
      expect(false, error.what(), 0);
    }
    const std::chrono::duration<double> took =
        std::chrono::steady_clock::now() - start;
    std::printf("%s %s (%.2f s)\n", failures == before ? "ok  " : "FAIL",
                each.name, took.count());
    std::fflush(stdout);
  }
  return failures == 0 && !tests().empty() ? 0 : 1;
}

} // namespace testing

#define EXPECT(...) testing::expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

#define TEST(name)                                                             \
  void name();                                                                 \
  const bool name##_added = (testing::tests().push_back({#name, name}), true); \
  void name()

#define ON_GPU (THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA)
