#pragma once

#include <chrono>
#include <thread>

namespace kernelport {

// Blocks until `done()`, which is expected within about a millisecond.
template <typename Condition>
void waitBriefly(Condition done) {
#ifdef _WIN32
  // Windows rounds a sleep up to its timer's tick of 15.6 ms, so a wait sleeps only once it has lasted about as long.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(16);
  while (!done() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
#endif
  while (!done()) std::this_thread::sleep_for(std::chrono::microseconds(100));
}

}  // namespace kernelport
