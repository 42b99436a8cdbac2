#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "thread_pool.h"

namespace kernelport {

// A memcpy shared among threads: one core moves a fraction of what a PCIe link can. It is over when `run` returns, so
// JavaScript gets no chance to detach or shrink the array in the middle.
class ParallelCopy {
 public:
  static void run(uint8_t* target, const uint8_t* source, size_t size) {
    if (size < 2 * kMinPieceBytes) {
      std::memmove(target, source, size);
      return;
    }
    static const size_t threads = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMaxThreads);
    static auto& pool = *new std::shared_ptr<ThreadPool>(std::make_shared<ThreadPool>(threads - 1));
    const size_t pieces = std::min(threads, size / kMinPieceBytes);
    const auto copy = std::make_shared<ParallelCopy>(target, source, size, (size + pieces - 1) / pieces);
    for (size_t helper = 1; helper < pieces; helper++) pool->post([copy] { copy->copyPieces(); });
    copy->copyPieces();
    while (copy->copied_ < size) std::this_thread::yield();
  }

  // Asks for huge pages under an array that is about to be filled: they are several times quicker to touch and to free.
  static void expectWrite([[maybe_unused]] uint8_t* data, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr uintptr_t kHugePage = 2 << 20;
    const uintptr_t begin = (reinterpret_cast<uintptr_t>(data) + kHugePage - 1) & ~(kHugePage - 1);
    const uintptr_t end = (reinterpret_cast<uintptr_t>(data) + size) & ~(kHugePage - 1);
    if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
#endif
  }

  ParallelCopy(uint8_t* target, const uint8_t* source, size_t size, size_t pieceBytes)
      : target_(target), source_(source), size_(size), pieceBytes_(pieceBytes) {}

 private:
  static constexpr size_t kMinPieceBytes = 512 << 10;
  static constexpr size_t kMaxThreads = 8;

  // A helper that wakes late finds every piece taken, and touches nothing.
  void copyPieces() {
    for (size_t begin; (begin = next_.fetch_add(pieceBytes_)) < size_;) {
      const size_t length = std::min(pieceBytes_, size_ - begin);
      std::memmove(target_ + begin, source_ + begin, length);
      copied_ += length;
    }
  }

  uint8_t* const target_;
  const uint8_t* const source_;
  const size_t size_;
  const size_t pieceBytes_;
  std::atomic<size_t> next_{0};
  std::atomic<size_t> copied_{0};
};

}  // namespace kernelport
