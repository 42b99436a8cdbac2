#pragma once

#include <utility>

#include "event.h"
#include "launch_thread.h"

namespace kernelport {

// An in-order command queue. No method waits for a command to run. Transfers and markers always give an event; other
// commands give one only when profiling, since an event adds a quarter to the cost of a launch.
class Queue : public ContextResource, public std::enable_shared_from_this<Queue> {
 public:
  using EventPointer = std::shared_ptr<Event>;

  // The two ends of a transfer.
  struct Transfer {
    std::shared_ptr<Buffer> buffer;
    size_t offset;
    size_t size;
    std::shared_ptr<HostMemory> host;
    uint8_t* data;
  };

  static std::shared_ptr<Queue> create(const std::shared_ptr<Context>& context, bool profiling, bool fillsNeedEvents) {
    const auto queue = std::make_shared<Queue>(context, profiling, fillsNeedEvents);
    if (context->direct) {
      queue->open();
      queue->id_.get();
    } else {
      queue->waiter->post([queue] { queue->open(); });
    }
    return queue;
  }

  Queue(const std::shared_ptr<Context>& context, bool profiling, bool fillsNeedEvents)
      : ContextResource(context),
        waiter(context->direct ? std::make_shared<ThreadPool>(1, context->waiters) : context->service),
        profiling_(profiling),
        fillsNeedEvents_(fillsNeedEvents) {}

  // Finishing on a counted thread lets an exit see that the driver is still at work.
  ~Queue() override {
    if (!id_.orNull()) return;
    context->finisher->post([context = context, id = id_.orNull(), launchThread = launchThread_] {
      if (launchThread) launchThread->waitUntilEmpty();
      context->cl.clFinish.unchecked(id);
      context->cl.clReleaseCommandQueue.unchecked(id);
    });
  }

  void finish() override {
    if (launchThread_) launchThread_->waitUntilEmpty();
    if (id_.orNull()) cl.clFinish.unchecked(id_.orNull());
  }

  EventPointer write(const Transfer& to) {
    return submitWatched(to.host, [this, to](cl_event* event) {
      cl.clEnqueueWriteBuffer(id_.get(), to.buffer->id(), CL_FALSE, to.offset, to.size, to.data, 0, nullptr, event);
    });
  }

  EventPointer read(const Transfer& from) {
    return submitWatched(from.host, [this, from](cl_event* event) {
      cl.clEnqueueReadBuffer(id_.get(), from.buffer->id(), CL_FALSE, from.offset, from.size, from.data, 0, nullptr,
                             event);
    });
  }

  // Reads, and spins for the data. It gives an event only if the data did not come in time.
  EventPointer readSoon(const Transfer& from, std::chrono::microseconds limit) {
    auto event = read(from);
    // Releasing an event takes time, which is free while the device is at work on the next.
    lastRead_.reset();
    if (!event->poll(limit)) return event;
    lastRead_ = std::move(event);
    return nullptr;
  }

  EventPointer mark() {
    return submitWatched(nullptr,
                         [this](cl_event* event) { cl.clEnqueueMarkerWithWaitList(id_.get(), 0, nullptr, event); });
  }

  EventPointer copy(std::shared_ptr<Buffer> source, size_t from, std::shared_ptr<Buffer> target, size_t to,
                    size_t size) {
    source->requireRange(from, size);
    target->requireRange(to, size);
    require(source != target || from + size <= to || to + size <= from, "The ranges overlap");
    return submit([this, source, from, target, to, size](cl_event* event) {
      cl.clEnqueueCopyBuffer(id_.get(), source->id(), target->id(), from, to, size, 0, nullptr, event);
    });
  }

  EventPointer fill(std::shared_ptr<Buffer> target, size_t offset, size_t size, std::vector<uint8_t> pattern) {
    const size_t width = pattern.size();
    target->requireRange(offset, size);
    require(width > 0 && width <= kMaxPatternBytes && (width & (width - 1)) == 0 && (offset | size) % width == 0,
            "A pattern's length is a power of two up to 128 that divides the range's offset and length");
    return submit([this, target, offset, size, pattern = std::move(pattern)](cl_event* event) {
      cl_event unwanted = nullptr;
      if (!event && fillsNeedEvents_) event = &unwanted;
      cl.clEnqueueFillBuffer(id_.get(), target->id(), pattern.data(), pattern.size(), offset, size, 0, nullptr, event);
      if (unwanted) cl.clReleaseEvent.unchecked(unwanted);
    });
  }

  // Gives any other command, by calling `enqueue` with the driver's queue and the place for an event.
  template <typename Enqueue>
  EventPointer give(Enqueue enqueue) {
    return submit([this, enqueue = std::move(enqueue)](cl_event* event) { enqueue(id_.get(), event); });
  }

  EventPointer launch(const std::shared_ptr<Kernel>& kernel, const Launch& launch) {
    kernel->check(launch);
    if (!context->direct || profiling_) {
      return submit([this, kernel, launch](cl_event* event) { kernel->enqueue(id_.get(), launch, event); });
    }
    // On a CPU device, a second thread would only take a core from the kernels.
    const bool inBurst = context->device->discrete && ++launchesInARow_ > kBurstLaunches;
    if (inBurst && kernel->isSureToAccept(launch)) {
      if (!launchThread_) launchThread_ = std::make_shared<LaunchThread>(id_.get());
      launchThread_->push(kernel, launch);
      return nullptr;
    }
    if (launchThread_) launchThread_->drain();
    kernel->enqueue(id_.get(), launch, nullptr);
    if (inBurst) kernel->noteAccepted(launch);
    return nullptr;
  }

  void flush() {
    submitUnwatched([this](cl_event*) { cl.clFlush(id_.get()); });
  }

  // Throws the first refusal since the last call, of the commands that were given on the driver's thread. Call it
  // there.
  void reportRefusal() {
    if (refusal_) std::rethrow_exception(std::exchange(refusal_, nullptr));
  }

  const std::shared_ptr<ThreadPool> waiter;

 private:
  static constexpr size_t kMaxPatternBytes = 128;
  static constexpr size_t kBurstLaunches = 16;

  void open() {
    const cl_ulong properties = profiling_ ? CL_QUEUE_PROFILING_ENABLE : 0;
    id_.capture([&] { return cl.clCreateCommandQueue.create(context->id, context->device->id, properties); });
  }

  template <typename Enqueue>
  EventPointer submit(Enqueue enqueue) {
    if (profiling_) return submitWatched(nullptr, std::move(enqueue), true);
    submitUnwatched(std::move(enqueue));
    return nullptr;
  }

  template <typename Enqueue>
  void submitUnwatched(Enqueue enqueue) {
    endBurst();
    if (context->direct) return enqueue(nullptr);
    waiter->post([this, self = shared_from_this(), enqueue = std::move(enqueue)] {
      try {
        enqueue(nullptr);
      } catch (...) {
        noteRefusal();
      }
    });
  }

  template <typename Enqueue>
  EventPointer submitWatched(std::shared_ptr<HostMemory> host, Enqueue enqueue, bool notesRefusal = false) {
    endBurst();
    auto event = std::make_shared<Event>(context, waiter, std::move(host));
    auto start = [this, enqueue = std::move(enqueue)] {
      cl_event id = nullptr;
      enqueue(&id);
      // A failure here shows when the event is waited for.
      cl.clFlush.unchecked(id_.get());
      return id;
    };
    if (context->direct) {
      event->start(std::move(start));
      event->requireStarted();
      return event;
    }
    // Such a driver cannot be polled from another thread, so its own thread sees the command through.
    waiter->post([this, self = shared_from_this(), event, start = std::move(start), notesRefusal] {
      event->start(start);
      try {
        event->wait();
      } catch (...) {
        if (notesRefusal) noteRefusal();
      }
    });
    return event;
  }

  void endBurst() {
    launchesInARow_ = 0;
    if (launchThread_) launchThread_->drain();
  }

  void noteRefusal() {
    if (!refusal_) refusal_ = std::current_exception();
  }

  const bool profiling_;
  const bool fillsNeedEvents_;
  Captured<cl_command_queue> id_;
  std::exception_ptr refusal_;
  size_t launchesInARow_ = 0;
  std::shared_ptr<LaunchThread> launchThread_;
  EventPointer lastRead_;
};

}  // namespace kernelport
