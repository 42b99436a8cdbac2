#pragma once

#include "buffer.h"

namespace kernelport {

// The numbers are shared with src/launch-record.ts.
enum class ArgumentKind { kValue = 0, kBuffer = 1, kLocal = 2, kUnsupported = 3, kUnknown = 4 };

// A range of `buffer` or of the launch's values, or an amount of local memory.
struct Argument {
  ArgumentKind kind;
  std::shared_ptr<Buffer> buffer;
  size_t offset;
  size_t size;
};

// One run of a kernel, copied out of JavaScript's memory.
struct Launch {
  cl_uint dimensions;
  size_t global[3];
  // Zeros leave the choice to the driver.
  size_t local[3];
  size_t offset[3];
  std::vector<Argument> arguments;
  std::vector<uint8_t> values;
};

}  // namespace kernelport
