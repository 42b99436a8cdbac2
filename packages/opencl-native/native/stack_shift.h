#pragma once

#include <atomic>
#include <cstddef>

#ifdef __GLIBC__
#include <alloca.h>
#endif

namespace kernelport {

// PoCL-Remote 6 keeps a request on its caller's stack, and its sending thread notes the time there after sending. On a
// busy machine the reply can come first, and the note then lands on whatever that stack holds by now. Making each call
// at another depth leaves the spot unused for long enough.
class StackShift {
 public:
  static inline std::atomic<bool> needed{false};
  // Only the addon's own threads are known to have the room.
  static inline thread_local bool allowed = false;

  template <typename Function, typename... Args>
  static auto call(Function function, Args... args) {
#ifdef __GLIBC__
    if (needed && allowed) return shifted(function, args...);
#endif
    return function(args...);
  }

#ifdef __GLIBC__
 private:
  static constexpr size_t kStepBytes = 8 << 10;
  static constexpr size_t kSteps = 128;
  static inline thread_local size_t calls_ = 0;

  template <typename Function, typename... Args>
  [[gnu::noinline]] static auto shifted(Function function, Args... args) {
    void* volatile gap = alloca(kStepBytes * (1 + calls_++ % kSteps));
    static_cast<void>(gap);
    return function(args...);
  }
#endif
};

}  // namespace kernelport
