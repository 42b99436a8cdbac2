#pragma once

#include <array>
#include <atomic>

#include "kernel.h"
#include "short_wait.h"

namespace kernelport {

// Gives a burst of launches to the driver from a second thread. A driver spends several times longer on a launch than
// JavaScript does, so with the two side by side a burst runs at the driver's own pace.
//
// It takes only launches like one that the driver has accepted, so that there is no refusal to report late. One thread
// calls `push` and `drain`, and it must drain before it gives the queue any other command.
class LaunchThread : public std::enable_shared_from_this<LaunchThread> {
 public:
  explicit LaunchThread(cl_command_queue queue) : queue_(queue) {}

  void push(const std::shared_ptr<Kernel>& kernel, const Launch& launch) {
    if (pushed_ - given_ == kSlots) waitBriefly([this] { return pushed_ - given_ < kSlots; });
    Slot& slot = slots_[pushed_ % kSlots];
    slot.kernel = kernel;
    slot.launch = launch;
    pushed_++;
    if (!running_ && !running_.exchange(true)) thread_->post([self = shared_from_this()] { self->run(); });
  }

  // Returns once the driver has every launch.
  void drain() {
    waitUntilEmpty();
    for (cleared_ = std::max(cleared_, pushed_ - std::min(pushed_.load(), kSlots)); cleared_ < pushed_; cleared_++) {
      Slot& slot = slots_[cleared_ % kSlots];
      slot.kernel.reset();
      slot.launch.arguments.clear();
    }
    if (failure_ != CL_SUCCESS) throw DriverError("a repeated launch", failure_);
  }

  void waitUntilEmpty() const {
    const auto isNearlyEmpty = [this] { return pushed_ - given_ <= kSlots / 4; };
    if (!isNearlyEmpty()) waitBriefly(isNearlyEmpty);
    while (pushed_ != given_) std::this_thread::yield();
  }

 private:
  static constexpr size_t kSlots = 256;
  static constexpr size_t kCacheLine = 64;
  static constexpr std::chrono::microseconds kSpin{50};

  struct alignas(kCacheLine) Slot {
    std::shared_ptr<Kernel> kernel;
    Launch launch;
  };

  void run() {
    do {
      while (awaitLaunch()) {
        for (const size_t end = pushed_; given_ < end; given_++) {
          if (given_ + 2 < end) prefetch(slots_[(given_ + 1) % kSlots], slots_[(given_ + 2) % kSlots]);
          give(slots_[given_ % kSlots]);
        }
      }
      running_ = false;
      // A launch that was pushed just now saw this thread still running, and started no other.
    } while (pushed_ != given_ && !running_.exchange(true));
  }

  bool awaitLaunch() const {
    const auto deadline = std::chrono::steady_clock::now() + kSpin;
    while (pushed_ == given_) {
      if (std::chrono::steady_clock::now() > deadline) return false;
    }
    return true;
  }

  // Slots come out of another core's cache, and fetching one on demand would add a tenth to its launch.
  static void prefetch([[maybe_unused]] const Slot& next, [[maybe_unused]] const Slot& afterNext) {
#ifdef __GNUC__
    for (size_t at = 0; at < sizeof(Slot); at += kCacheLine) {
      __builtin_prefetch(reinterpret_cast<const char*>(&afterNext) + at);
    }
    for (const auto& argument : next.launch.arguments) __builtin_prefetch(&argument.size);
    __builtin_prefetch(next.launch.values.data());
#endif
  }

  void give(const Slot& slot) noexcept {
    try {
      if (failure_ == CL_SUCCESS) slot.kernel->enqueue(queue_, slot.launch, nullptr);
    } catch (const DriverError& error) {
      failure_ = error.status;
    } catch (...) {
      failure_ = CL_OUT_OF_HOST_MEMORY;
    }
  }

  const cl_command_queue queue_;
  const std::shared_ptr<ThreadPool> thread_ = std::make_shared<ThreadPool>(1);
  std::array<Slot, kSlots> slots_;
  std::atomic<bool> running_{false};
  std::atomic<cl_int> failure_{CL_SUCCESS};
  // Each thread writes to a cache line of its own.
  alignas(kCacheLine) std::atomic<size_t> pushed_{0};
  size_t cleared_ = 0;
  alignas(kCacheLine) std::atomic<size_t> given_{0};
};

}  // namespace kernelport
