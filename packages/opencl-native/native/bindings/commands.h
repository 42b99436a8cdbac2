// Queues, the commands that they take, and events.
#pragma once

#include "../call.h"
#include "../queue.h"

namespace kernelport::bindings {

inline Napi::Value createQueue(const Call& call) {
  return call.handleOf(Queue::create(call.resource<Context>(0), call.flag(1), call.has(2) && call.flag(2)));
}

inline Queue::Transfer transferOf(const Call& call, const Queue& queue, size_t size, size_t hostOffset) {
  auto buffer = call.resource<Buffer>(1, *queue.context);
  const size_t offset = call.size(2);
  buffer->requireRange(offset, size);
  auto host = call.resource<HostMemory>(4, *queue.context);
  uint8_t* data = host->range(hostOffset, size);
  return {std::move(buffer), offset, size, std::move(host), data};
}

inline Napi::Value write(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  return call.handleOf(queue->write(transferOf(call, *queue, call.size(3), call.size(5))));
}

inline Napi::Value read(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  return call.handleOf(queue->read(transferOf(call, *queue, call.size(3), call.size(5))));
}

inline std::chrono::microseconds spinLimit(size_t microseconds) {
  constexpr size_t kMaxMicroseconds = 5000;
  return std::chrono::microseconds(std::min(microseconds, kMaxMicroseconds));
}

inline Napi::Value readSoon(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const auto target = call.bytes(3);
  const auto from = transferOf(call, *queue, target.length, 0);
  auto event = queue->readSoon(from, spinLimit(call.size(5)));
  if (!event) std::memmove(target.data, from.data, from.size);
  return call.handleOf(std::move(event));
}

inline Napi::Value copy(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const auto source = call.resource<Buffer>(1, *queue->context);
  const auto target = call.resource<Buffer>(3, *queue->context);
  return call.handleOf(queue->copy(source, call.size(2), target, call.size(4), call.size(5)));
}

inline Napi::Value fill(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const auto target = call.resource<Buffer>(1, *queue->context);
  return call.handleOf(queue->fill(target, call.size(2), call.size(3), call.bytes(4).copy()));
}

inline Napi::Value mark(const Call& call) { return call.handleOf(call.resource<Queue>(0)->mark()); }

inline Napi::Value flush(const Call& call) {
  call.resource<Queue>(0)->flush();
  return call.env.Undefined();
}

inline Napi::Value verify(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  return call.later(*queue->waiter, [queue] { queue->reportRefusal(); });
}

inline Napi::Value poll(const Call& call) {
  return Napi::Boolean::New(call.env, call.resource<Event>(0)->poll(spinLimit(call.size(1))));
}

inline Napi::Value wait(const Call& call) {
  const auto event = call.resource<Event>(0);
  return call.later(*event->waiter, [event] { event->wait(); });
}

inline Napi::Value waitNow(const Call& call) {
  const auto event = call.resource<Event>(0);
  require(event->context->direct, "Only the driver's own thread may wait on this device");
  event->wait();
  return call.env.Undefined();
}

inline Napi::Value getTimes(const Call& call) {
  const auto event = call.resource<Event>(0);
  const auto times = Napi::Object::New(call.env);
  define(times, "start", Napi::BigInt::New(call.env, event->time(CL_PROFILING_COMMAND_START)));
  define(times, "end", Napi::BigInt::New(call.env, event->time(CL_PROFILING_COMMAND_END)));
  return times;
}

}  // namespace kernelport::bindings
