// A launch crosses from JavaScript as two arrays, since each value fetched through Node-API costs more than decoding a
// whole record. src/launch-record.ts writes what is read here.
#pragma once

#include "../call.h"
#include "../image.h"
#include "../queue.h"

namespace kernelport::bindings {

enum HeaderField { kQueue, kKernel, kDimensions, kGlobal, kLocal = 6, kOffset = 9, kHeaderLength = 12 };
enum ArgumentField { kArgumentKind, kArgumentBuffer, kArgumentOffset, kArgumentSize, kArgumentLength };

inline void decodeSizes(const double* header, Launch& launch) {
  const size_t dimensions = toSize(header[kDimensions]);
  require(dimensions >= 1 && dimensions <= 3, "A launch has 1, 2 or 3 dimensions");
  launch.dimensions = static_cast<cl_uint>(dimensions);
  double items = 1;
  for (size_t axis = 0; axis < 3; axis++) {
    const bool used = axis < dimensions;
    launch.global[axis] = used ? toSize(header[kGlobal + axis]) : 1;
    launch.local[axis] = used ? toSize(header[kLocal + axis]) : 1;
    launch.offset[axis] = used ? toSize(header[kOffset + axis]) : 0;
    require(launch.local[0] == 0 || launch.local[axis] > 0, "A work-group cannot be empty");
    items *= static_cast<double>(launch.global[axis]);
  }
  require(toSize(items) > 0, "A launch cannot be empty");
}

inline Argument decodeArgument(const double* fields, size_t valueBytes, const HandleTable& handles,
                               const Context& context) {
  const size_t kind = toSize(fields[kArgumentKind]);
  require(kind < static_cast<size_t>(ArgumentKind::kUnsupported), "An argument is of no known kind");
  Argument argument{static_cast<ArgumentKind>(kind), nullptr, toSize(fields[kArgumentOffset]),
                    toSize(fields[kArgumentSize])};
  const bool isNull = argument.size == 0 && argument.offset == 0 && fields[kArgumentBuffer] == 0;
  if (argument.kind == ArgumentKind::kBuffer && isNull) return argument;
  require(argument.size > 0, "An argument cannot be empty");
  if (argument.kind == ArgumentKind::kBuffer) {
    argument.buffer = handles.get<Buffer>(toSize(fields[kArgumentBuffer]), context);
    argument.buffer->requireRange(argument.offset, argument.size);
  } else if (argument.kind == ArgumentKind::kValue) {
    require(argument.offset + argument.size <= valueBytes, "An argument is outside the launch's values");
  } else if (argument.kind == ArgumentKind::kImage) {
    argument.buffer = handles.get<Image>(toSize(fields[kArgumentBuffer]), context);
    require(argument.offset == 0 && argument.size == argument.buffer->size, "An image is given whole");
  } else if (argument.kind == ArgumentKind::kSampler) {
    require(argument.size <= Context::kSamplers, "There is no such sampler");
  }
  return argument;
}

inline Napi::Value launch(const Call& call) {
  const auto record = call.numbers(0);
  const auto values = call.bytes(1);
  require(record.length >= kHeaderLength && (record.length - kHeaderLength) % kArgumentLength == 0,
          "The launch record has the wrong length");
  const auto& handles = call.session.handles;
  const auto queue = handles.get<Queue>(toSize(record.data[kQueue]));
  const auto kernel = handles.get<Kernel>(toSize(record.data[kKernel]), *queue->context);

  Launch& launch = call.session.launch;
  // However the launch ends, the reused list must not keep its buffers alive.
  const auto forget = [](Launch* used) { used->arguments.clear(); };
  const std::unique_ptr<Launch, decltype(forget)> scope(&launch, forget);
  decodeSizes(record.data, launch);
  launch.values.assign(values.data, values.data + values.length);
  for (size_t at = kHeaderLength; at < record.length; at += kArgumentLength) {
    launch.arguments.push_back(decodeArgument(record.data + at, values.length, handles, *queue->context));
  }
  return call.handleOf(queue->launch(kernel, launch));
}

}  // namespace kernelport::bindings
