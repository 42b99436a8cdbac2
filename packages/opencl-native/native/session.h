#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "async_calls.h"
#include "handle_table.h"
#include "launch.h"

namespace kernelport {

// The addon's state on one thread of JavaScript: the main one, or a worker.
class Session {
 public:
  explicit Session(Napi::Env env) : asyncCalls(std::make_shared<AsyncCalls>(env)) {
    // Hooks run last first, so this one runs while the channel of `asyncCalls` still exists.
    env.AddCleanupHook([this] { end(); });
  }

  // Releases everything, and gives the driver a moment to finish: it must not be at work when exit() destroys it.
  void end() {
    if (std::exchange(ended_, true)) return;
    asyncCalls->close();
    handles.clear();
    JobCounter::global().waitUntilIdle(kExitWait);
#ifdef __GLIBC__
    // Registered this late, it runs before the destructors of the driver and its compiler.
    on_exit(exitNowIfBusy, nullptr);
#endif
  }

  HandleTable handles;
  const std::shared_ptr<AsyncCalls> asyncCalls;
  // A thread for each job, so that a call that hangs delays no other.
  const std::shared_ptr<ThreadPool> spareThreads = std::make_shared<ThreadPool>(SIZE_MAX);
  // Reused by every launch, to spare it two allocations.
  Launch launch;

 private:
  static constexpr std::chrono::milliseconds kExitWait{500};

  static void exitNowIfBusy(int status, void*) {
    if (JobCounter::global().waitUntilIdle(kExitWait)) return;
    std::fflush(nullptr);
    std::_Exit(status);
  }

  bool ended_ = false;
};

}  // namespace kernelport
