#pragma once

#include <array>

#include "device.h"
#include "thread_pool.h"

namespace kernelport {

// An OpenCL context on one device, and the threads that call its driver.
class Context : public Resource {
 public:
  // The thread that a new context on this device is created and released on.
  static std::shared_ptr<ThreadPool> serviceThread(const Device& device) {
    static auto& processThread = *new std::shared_ptr<ThreadPool>(std::make_shared<ThreadPool>(1));
    return device.threading == Threading::kProcessThread ? processThread : std::make_shared<ThreadPool>(1);
  }

  Context(std::shared_ptr<Device> device, std::shared_ptr<ThreadPool> service)
      : cl(device->cl),
        device(device),
        direct(device->threading == Threading::kDirect),
        service(std::move(service)),
        builders(threads(kBuildThreads)),
        finisher(threads(1)),
        waiters(threads(SIZE_MAX)),
        id(create(*device)),
        imageFormats_(listImageFormats()) {}

  ~Context() override {
    service->post([&cl = cl, id = id, mappingQueue = mappingQueue_, samplers = samplers_] {
      for (const cl_sampler sampler : samplers) {
        if (sampler) cl.clReleaseSampler.unchecked(sampler);
      }
      if (mappingQueue) cl.clReleaseCommandQueue.unchecked(mappingQueue);
      cl.clReleaseContext.unchecked(id);
    });
  }

  const Context* owner() const override { return this; }

  Identity identify() const override {
    return {id, cl.clGetContextInfo.value<cl_uint>(id, CL_CONTEXT_REFERENCE_COUNT)};
  }

  // Threads for blocking calls: new ones if the driver allows it, else the only one that may call it.
  std::shared_ptr<ThreadPool> threads(size_t count) const {
    return direct ? std::make_shared<ThreadPool>(count) : service;
  }

  // A round trip to a remote device's server, which no running kernel delays.
  void ping() const { cl.clReleaseCommandQueue(cl.clCreateCommandQueue.create(id, device->id, 0)); }

  // A queue that runs no kernel, so that mapping host memory never waits behind one.
  cl_command_queue mappingQueue() {
    std::lock_guard lock(mappingMutex_);
    if (!mappingQueue_) mappingQueue_ = cl.clCreateCommandQueue.create(id, device->id, 0);
    return mappingQueue_;
  }

  bool hasImageFormat(cl_image_format wanted) const {
    return std::any_of(imageFormats_.begin(), imageFormats_.end(), [&](cl_image_format format) {
      return format.image_channel_order == wanted.image_channel_order &&
             format.image_channel_data_type == wanted.image_channel_data_type;
    });
  }

  // Samplers are numbered from 1, by address mode, then filter, then whether they are normalized. Hold `launchMutex`.
  cl_sampler sampler(size_t number) {
    const auto index = static_cast<cl_uint>(number - 1);
    cl_sampler& made = samplers_.at(index);
    if (!made)
      made = cl.clCreateSampler.create(id, index % 2, CL_ADDRESS_NONE + index / 4, CL_FILTER_NEAREST + index / 2 % 2);
    return made;
  }

  static constexpr size_t kSamplers = 20;

  const Library& cl;
  const std::shared_ptr<Device> device;
  const bool direct;
  // The thread that created the context. It releases all objects, since a release may wait for the device.
  const std::shared_ptr<ThreadPool> service;
  const std::shared_ptr<ThreadPool> builders;
  // Waits for the commands of released queues. One thread serves them all, however many there are.
  const std::shared_ptr<ThreadPool> finisher;
  // The threads that queues wait on. They are shared, so that a short-lived queue need not start one.
  const std::shared_ptr<ThreadPool> waiters;
  const cl_context id;
  // Held from setting a kernel's arguments until it is enqueued, since each queue may launch from its own thread.
  std::mutex launchMutex;

 private:
  static constexpr size_t kBuildThreads = 4;

  static cl_context create(const Device& device) {
    const intptr_t properties[] = {CL_CONTEXT_PLATFORM, reinterpret_cast<intptr_t>(device.platform), 0};
    return device.cl.clCreateContext.create(properties, 1, &device.id, nullptr, nullptr);
  }

  std::vector<cl_image_format> listImageFormats() const {
    const auto& list = cl.clGetSupportedImageFormats;
    cl_uint count = 0;
    if (device->hasImages) list.unchecked(id, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count);
    std::vector<cl_image_format> formats(count);
    if (count > 0) list.unchecked(id, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, count, formats.data(), nullptr);
    return formats;
  }

  const std::vector<cl_image_format> imageFormats_;
  std::array<cl_sampler, kSamplers> samplers_{};
  std::mutex mappingMutex_;
  cl_command_queue mappingQueue_ = nullptr;
};

}  // namespace kernelport
