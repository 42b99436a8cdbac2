#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>

#include "thread_pool.h"

namespace kernelport {

// A memcpy shared among threads: one core moves a fraction of what a PCIe link can. It is over when `run` returns, so
// JavaScript gets no chance to detach or shrink the array in the middle.
class ParallelCopy {
 public:
  static void run(uint8_t* target, const uint8_t* source, size_t size) {
    if (size < kMinBytes) {
      std::memmove(target, source, size);
      return;
    }
    static const size_t threads = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMaxThreads);
    static auto& pool = *new std::shared_ptr<ThreadPool>(std::make_shared<ThreadPool>(threads - 1));
    const auto copy = std::make_shared<ParallelCopy>(target, source, size);
    for (size_t helper = 1; helper < std::min(threads, size / kPieceBytes / 2); helper++) {
      pool->post([copy] { copy->copyPieces(); });
    }
    copy->copyPieces();
    while (copy->copied_ < size) std::this_thread::yield();
  }

  ParallelCopy(uint8_t* target, const uint8_t* source, size_t size) : target_(target), source_(source), size_(size) {}

 private:
  static constexpr size_t kPieceBytes = 256 << 10;
  static constexpr size_t kMinBytes = 4 * kPieceBytes;
  static constexpr size_t kMaxThreads = 8;

  // A helper that wakes late finds every piece taken, and touches nothing.
  void copyPieces() {
    for (size_t begin; (begin = next_.fetch_add(kPieceBytes)) < size_;) {
      const size_t length = std::min(kPieceBytes, size_ - begin);
      std::memmove(target_ + begin, source_ + begin, length);
      copied_ += length;
    }
  }

  uint8_t* const target_;
  const uint8_t* const source_;
  const size_t size_;
  std::atomic<size_t> next_{0};
  std::atomic<size_t> copied_{0};
};

}  // namespace kernelport
