// Runs a command if there is a GPU, and else exits with CTest's code for a
// skipped test.
#include <cstdio>
#include <unistd.h>

int main(int count, char **arguments) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("skipped: there is no GPU");
    return 77;
  }
  if (count > 1)
    execv(arguments[1], arguments + 1);
  std::perror("cannot run the test");
  return 1;
}
