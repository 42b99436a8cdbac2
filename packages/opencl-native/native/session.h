#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "courier.h"
#include "handle_table.h"
#include "launch.h"

namespace kernelport {

// The addon's state on one thread of JavaScript: the main one, or a worker.
class Session {
 public:
  explicit Session(Napi::Env env) : courier(std::make_shared<Courier>(env)) {
    // Hooks run last first, so this one runs while the courier's channel still exists.
    env.AddCleanupHook([this] { end(); });
  }

  // Releases everything, and gives the driver a moment to finish: it must not be at work when exit() destroys it.
  void end() {
    if (std::exchange(ended_, true)) return;
    courier->close();
    handles.clear();
    JobCounter::global().waitUntilIdle(kGrace);
#ifdef __GLIBC__
    // Registered this late, it runs before the destructors of the driver and its compiler.
    on_exit(leaveIfBusy, nullptr);
#endif
  }

  HandleTable handles;
  const std::shared_ptr<Courier> courier;
  // A thread for each job, so that a call that hangs delays no other.
  const std::shared_ptr<ThreadPool> spareThreads = std::make_shared<ThreadPool>(SIZE_MAX);
  // Reused by every launch, to spare it two allocations.
  Launch launch;

 private:
  static constexpr std::chrono::milliseconds kGrace{500};

  static void leaveIfBusy(int status, void*) {
    if (JobCounter::global().waitUntilIdle(kGrace)) return;
    std::fflush(nullptr);
    std::_Exit(status);
  }

  bool ended_ = false;
};

}  // namespace kernelport
