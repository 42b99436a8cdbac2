#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <system_error>
#include <thread>

#include "job_counter.h"
#include "stack_shift.h"

namespace kernelport {

// Threads that start when there is work and end when there has been none for a while. With one thread, jobs run in
// order. Nobody ever joins them, unlike libuv's, so a call that a driver never returns from cannot hold up an exit.
class ThreadPool : public std::enable_shared_from_this<ThreadPool> {
 public:
  // With a `parent`, it takes its threads from that pool, and gives each back as soon as there is no job for it.
  explicit ThreadPool(size_t maxThreads, std::shared_ptr<ThreadPool> parent = nullptr)
      : maxThreads_(maxThreads), parent_(std::move(parent)) {}

  // The job must not throw.
  void post(std::function<void()> job) {
    JobCounter::global().begin();
    unfinished.begin();
    std::unique_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    if (jobs_.size() > sleeping_ && threads_ < maxThreads_) startThread();
    lock.unlock();
    posted_.notify_one();
  }

  JobCounter unfinished;

 private:
  static constexpr std::chrono::seconds kIdleLimit{2};

  void startThread() {
    try {
      const auto run = [self = shared_from_this()] { self->work(); };
      if (parent_) {
        parent_->post(run);
      } else {
        std::thread(run).detach();
      }
      threads_++;
    } catch (const std::system_error&) {
      // The system is out of threads. The job stays in line, and the next post tries again.
    }
  }

  void work() {
    StackShift::allowed = true;
    while (auto job = take()) {
      job();
      // What the job held may post its own release, which must be counted before this job ends.
      job = nullptr;
      unfinished.end();
      JobCounter::global().end();
    }
  }

  std::function<void()> take() {
    std::unique_lock lock(mutex_);
    sleeping_++;
    if (!parent_) posted_.wait_for(lock, kIdleLimit, [this] { return !jobs_.empty(); });
    sleeping_--;
    if (jobs_.empty()) {
      threads_--;
      return nullptr;
    }
    auto job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  const size_t maxThreads_;
  const std::shared_ptr<ThreadPool> parent_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> jobs_;
  size_t threads_ = 0;
  size_t sleeping_ = 0;
};

}  // namespace kernelport
