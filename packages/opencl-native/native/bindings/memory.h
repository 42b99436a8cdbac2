// Device memory and host memory.
#pragma once

#include "../call.h"
#include "../host_memory.h"
#include "../parallel_copy.h"

namespace kernelport::bindings {

inline Napi::Value createBuffer(const Call& call) {
  const auto context = call.resource<Context>(0);
  const size_t size = call.size(1);
  if (!call.has(2)) return call.handleOf(Buffer::create(context, size, nullptr));
  const auto contents = call.bytes(2);
  require(contents.length == size, "The contents are not as long as the buffer");
  return call.handleOf(Buffer::create(context, size, contents.data));
}

inline Napi::Value finishReleases(const Call& call) {
  call.resource<Context>(0)->service->unfinished.waitUntilIdle(std::chrono::seconds(2));
  return call.env.Undefined();
}

inline Napi::Value createHostMemory(const Call& call) {
  return call.handleOf(std::make_shared<HostMemory>(call.resource<Context>(0), call.size(1)));
}

inline Napi::Value createHostMemoryLater(const Call& call) {
  const auto context = call.resource<Context>(0);
  return call.handleLater(*call.session.spareThreads,
                          [context, size = call.size(1)] { return std::make_shared<HostMemory>(context, size); });
}

inline Napi::Value exposeHostMemory(const Call& call) {
  const auto host = call.resource<HostMemory>(0);
  // The finalizer's copy of the pointer keeps the memory for as long as the ArrayBuffer needs it.
  return Napi::ArrayBuffer::New(call.env, host->range(0, host->size), host->size, [host](Napi::Env, void*) {});
}

inline Napi::Value expectWrite(const Call& call) {
  const auto bytes = call.bytes(0);
  ParallelCopy::expectWrite(bytes.data, bytes.length);
  return call.env.Undefined();
}

inline Napi::Value copyToHost(const Call& call) {
  const auto bytes = call.bytes(2);
  uint8_t* target = call.resource<HostMemory>(0)->range(call.size(1), bytes.length);
  if (bytes.length > 0) ParallelCopy::run(target, bytes.data, bytes.length);
  return call.env.Undefined();
}

inline Napi::Value copyFromHost(const Call& call) {
  const auto bytes = call.bytes(2);
  const uint8_t* source = call.resource<HostMemory>(0)->range(call.size(1), bytes.length);
  if (bytes.length > 0) ParallelCopy::run(bytes.data, source, bytes.length);
  return call.env.Undefined();
}

}  // namespace kernelport::bindings
