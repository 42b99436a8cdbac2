#pragma once

#include <array>

#include "buffer.h"

namespace kernelport {

using Size3 = std::array<size_t, 3>;

// The numbers are shared with src/addon.ts.
enum class ArgumentKind {
  kValue = 0,
  kBuffer = 1,
  kLocal = 2,
  kImage = 3,
  kSampler = 4,
  kUnsupported = 5,
  kUnknown = 6
};

// A range of `buffer` or of the launch's values, an amount of local memory, or an image, which is `buffer`. A
// sampler's `size` is its number, as `Context::sampler` takes it.
struct Argument {
  ArgumentKind kind;
  std::shared_ptr<Buffer> buffer;
  size_t offset;
  size_t size;
};

// One run of a kernel, copied out of JavaScript's memory.
struct Launch {
  cl_uint dimensions = 0;
  Size3 global{};
  // Zeros leave the choice to the driver.
  Size3 local{};
  Size3 offset{};
  std::vector<Argument> arguments;
  std::vector<uint8_t> values;

  // Whether a driver that took `other` will take this too: they differ only in values, and in which buffers they use.
  bool resembles(const Launch& other) const {
    const auto alike = [](const Argument& a, const Argument& b) {
      return a.kind == b.kind && (a.buffer ? a.buffer->launchedWith : a.size == b.size);
    };
    return dimensions == other.dimensions && global == other.global && local == other.local && offset == other.offset &&
           std::equal(arguments.begin(), arguments.end(), other.arguments.begin(), other.arguments.end(), alike);
  }
};

}  // namespace kernelport
