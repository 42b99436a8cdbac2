#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace kernelport {

// Counts unfinished jobs, so that someone can wait for there to be none.
class JobCounter {
 public:
  // The count over all of the process's threads.
  static JobCounter& global() {
    static auto& counter = *new JobCounter;
    return counter;
  }

  void begin() {
    std::lock_guard lock(mutex_);
    count_++;
  }

  void end() {
    std::lock_guard lock(mutex_);
    if (--count_ == 0) idle_.notify_all();
  }

  bool waitUntilIdle(std::chrono::milliseconds limit) {
    std::unique_lock lock(mutex_);
    return idle_.wait_for(lock, limit, [this] { return count_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable idle_;
  size_t count_ = 0;
};

}  // namespace kernelport
