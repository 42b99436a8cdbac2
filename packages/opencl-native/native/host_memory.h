#pragma once

#include <cstdlib>
#include <cstring>

#include "context_resource.h"

namespace kernelport {

// Zeroed host memory that the addon owns. It is the only kind that a driver is given for a transfer: a JavaScript
// array can be detached, shrunk, or freed with its worker while the driver is still using it.
class HostMemory : public ContextResource {
 public:
  HostMemory(const std::shared_ptr<Context>& context, size_t size) : ContextResource(context), size(size) {
    require(size > 0, "Host memory cannot be empty");
    if (context->device->discrete) {
      pin();
    } else {
      data_ = static_cast<uint8_t*>(std::calloc(size, 1));
      if (!data_) throw DriverError("calloc", CL_OUT_OF_HOST_MEMORY);
    }
  }

  ~HostMemory() override {
    if (!pinned_) {
      // Returning a large block to the system takes long enough to be felt.
      context->service->post([data = data_] { std::free(data); });
      return;
    }
    context->service->post([context = context, pinned = pinned_, data = data_] {
      const auto queue = context->mappingQueue();
      context->cl.clEnqueueUnmapMemObject.unchecked(queue, pinned, data, 0, nullptr, nullptr);
      context->cl.clFinish.unchecked(queue);
      context->cl.clReleaseMemObject.unchecked(pinned);
    });
  }

  size_t externalBytes() const override { return size; }

  uint8_t* range(size_t offset, size_t length) const {
    require(offset <= size && length <= size - offset, "The range is outside the host memory");
    return data_ + offset;
  }

  const size_t size;

 private:
  // OpenCL has no call for page-locked memory; mapping a buffer that the driver allocated on the host gives it.
  void pin() {
    const auto queue = context->mappingQueue();
    pinned_ = cl.clCreateBuffer.create(context->id, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, nullptr);
    try {
      data_ = static_cast<uint8_t*>(cl.clEnqueueMapBuffer.create(queue, pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                                 size, 0, nullptr, nullptr));
    } catch (...) {
      releaseLater(cl.clReleaseMemObject, pinned_);
      throw;
    }
    std::memset(data_, 0, size);
  }

  uint8_t* data_ = nullptr;
  cl_mem pinned_ = nullptr;
};

}  // namespace kernelport
