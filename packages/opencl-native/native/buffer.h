#pragma once

#include <atomic>
#include <future>
#include <map>

#include "captured.h"
#include "context_resource.h"

namespace kernelport {

// Device memory, and the sub-buffers through which kernels see parts of it.
class Buffer : public ContextResource {
 public:
  // A kernel argument. Drivers reuse addresses, so only `serial` tells whether two are the same.
  struct View {
    cl_mem id;
    uint64_t serial;
  };

  // `contents` is null, or is copied before this returns.
  static std::shared_ptr<Buffer> create(const std::shared_ptr<Context>& context, size_t size, const uint8_t* contents) {
    require(size > 0 && size <= context->device->maxBufferBytes, "The device cannot hold a buffer of this size");
    const auto buffer = std::make_shared<Buffer>(context, size);
    if (context->direct) {
      buffer->allocate(contents);
      buffer->id();
    } else {
      std::vector<uint8_t> copy(contents, contents ? contents + size : nullptr);
      context->service->post(
          [buffer, copy = std::move(copy)] { buffer->allocate(copy.empty() ? nullptr : copy.data()); });
    }
    return buffer;
  }

  Buffer(const std::shared_ptr<Context>& context, size_t size) : ContextResource(context), size(size) {}

  ~Buffer() override {
    releaseParts();
    releaseLater(cl.clReleaseMemObject, id_.orNull());
  }

  size_t externalBytes() const override { return size; }

  cl_mem id() const { return id_.get(); }

  Identity identify() const override {
    const auto query = [this]() -> Identity {
      return {id(), cl.clGetMemObjectInfo.value<cl_uint>(id(), CL_MEM_REFERENCE_COUNT)};
    };
    if (context->direct) return query();
    // The service thread may not have made the memory yet.
    const auto task = std::make_shared<std::packaged_task<Identity()>>(query);
    auto answer = task->get_future();
    context->service->post([task] { (*task)(); });
    return answer.get();
  }

  void requireRange(size_t offset, size_t length) const {
    require(length > 0 && offset <= size && length <= size - offset, "The range is empty or outside the buffer");
  }

  // Releases the sub-buffers once there are many. Called before `view`, so that a launch never loses its own.
  void trimViews() {
    // A part that was released but is still in use could overlap a new one unnoticed.
    if (parts_.size() >= kMaxParts && !context->device->failsOnOverlaps) releaseParts();
  }

  View view(size_t offset, size_t length) {
    if (length == size) return {id(), serial_};
    if (const auto found = parts_.find({offset, length}); found != parts_.end()) return found->second;
    if (context->device->failsOnOverlaps && !keepsParts_) keepsParts_ = overlapsPart(offset, length);
    const BufferRegion region{offset, length};
    const cl_mem part = cl.clCreateSubBuffer.create(id(), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
    return parts_[{offset, length}] = {part, nextSerial()};
  }

  const size_t size;
  // Drivers find room for a buffer at its first use, which is therefore the one that can fail.
  bool launchedWith = false;

 protected:
  cl_ulong memoryFlags() const {
    // Without this, PoCL looks for the memory at its first use, and aborts the process if there is none.
    return CL_MEM_READ_WRITE | (context->device->usesHostHeap ? CL_MEM_ALLOC_HOST_PTR : 0);
  }

  Captured<cl_mem> id_;

 private:
  static constexpr size_t kMaxParts = 256;

  static uint64_t nextSerial() {
    static std::atomic<uint64_t> last{0};
    return ++last;
  }

  void allocate(const uint8_t* contents) {
    const cl_ulong flags = memoryFlags() | (contents ? CL_MEM_COPY_HOST_PTR : 0);
    id_.capture([&] { return cl.clCreateBuffer.create(context->id, flags, size, const_cast<uint8_t*>(contents)); });
  }

  // Call it only while the parts are disjoint, so that only its two neighbours can overlap the range.
  bool overlapsPart(size_t offset, size_t length) const {
    const auto next = parts_.lower_bound({offset, 0});
    if (next != parts_.end() && next->first.first < offset + length) return true;
    if (next == parts_.begin()) return false;
    const auto [before, beforeLength] = std::prev(next)->first;
    return before + beforeLength > offset;
  }

  void releaseParts() {
    if (keepsParts_) return;
    for (const auto& [range, part] : parts_) releaseLater(cl.clReleaseMemObject, part.id);
    parts_.clear();
  }

  const uint64_t serial_ = nextSerial();
  std::map<std::pair<size_t, size_t>, View> parts_;
  // Set once releasing the parts could end the process. They then hold the memory until it exits.
  bool keepsParts_ = false;
};

}  // namespace kernelport
