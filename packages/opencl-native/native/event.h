#pragma once

#include <atomic>

#include "captured.h"
#include "host_memory.h"

namespace kernelport {

// A command that someone means to wait for. It owns the host memory of a transfer until the driver is done with it.
class Event : public ContextResource {
 public:
  Event(const std::shared_ptr<Context>& context, std::shared_ptr<ThreadPool> waiter, std::shared_ptr<HostMemory> host)
      : ContextResource(context), waiter(std::move(waiter)), host_(std::move(host)) {}

  ~Event() override {
    const cl_event id = id_.orNull();
    if (!id) return;
    if (over_ && context->direct) {
      cl.clReleaseEvent.unchecked(id);
      return;
    }
    waiter->post([context = context, id, over = over_.load(), host = host_] {
      if (!over) context->cl.clWaitForEvents.unchecked(1, &id);
      context->cl.clReleaseEvent.unchecked(id);
    });
  }

  // Gives the command to the driver, and keeps what that returned or threw.
  template <typename Enqueue>
  void start(Enqueue enqueue) {
    id_.capture(enqueue);
  }

  void requireStarted() const { id_.get(); }

  // Blocks until the command has run, and throws if it failed.
  void wait() {
    const cl_event id = id_.get();
    if (!over_) cl.clWaitForEvents(1, &id);
    over_ = true;
  }

  // Whether the command succeeded within the time. Spinning learns it sooner than any thread could be woken; a failure
  // is left for `wait` to report.
  bool poll(std::chrono::microseconds limit) {
    if (!context->direct || over_) return over_;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    cl_int status = currentStatus();
    while (status > kComplete && std::chrono::steady_clock::now() < deadline) status = currentStatus();
    if (status == kComplete) over_ = true;
    return over_;
  }

  cl_ulong time(cl_uint moment) const {
    require(over_, "The command has not run yet");
    return cl.clGetEventProfilingInfo.value<cl_ulong>(id_.get(), moment);
  }

  const std::shared_ptr<ThreadPool> waiter;

 private:
  static constexpr cl_int kComplete = CL_COMPLETE;

  // Positive while the command is on its way, and negative after a failure.
  cl_int currentStatus() const {
    cl_int status = CL_INVALID_EVENT;
    cl.clGetEventInfo.unchecked(id_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
  }

  const std::shared_ptr<HostMemory> host_;
  Captured<cl_event> id_;
  std::atomic<bool> over_{false};
};

}  // namespace kernelport
