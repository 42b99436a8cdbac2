#pragma once

#include <algorithm>

#ifndef _WIN32
#include <pthread.h>
#endif

#include "facts.h"
#include "library.h"
#include "resource.h"

namespace kernelport {

// Which threads may call a device's driver.
enum class Threading {
  // Commands return at once, so they are given on JavaScript's thread.
  kDirect,
  // Any call may wait on a network, for ever if the server dies, so a thread of the context's own makes them all.
  kContextThread,
  // The driver is not thread-safe and runs kernels on its caller's thread, so one thread serves the whole process.
  kProcessThread,
};

constexpr cl_uint kNvidia = 0x10de;

class Device : public Resource {
 public:
  Device(const Library& cl, cl_platform_id platform, cl_device_id id)
      : cl(cl),
        platform(platform),
        id(id),
        simulated(versionMentions("Oclgrind")),
        threading(chooseThreading()),
        maxBufferBytes(number<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
        localMemoryBytes(number<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
        offsetAlignment(std::max<cl_uint>(number<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1)),
        discrete(threading == Threading::kDirect && !number<cl_uint>(CL_DEVICE_HOST_UNIFIED_MEMORY)),
        usesHostHeap(threading == Threading::kDirect && !discrete &&
                     (number<cl_ulong>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU)),
        failsOnOverlaps(number<cl_uint>(CL_DEVICE_VENDOR_ID) == kNvidia),
        hasImages(number<cl_uint>(CL_DEVICE_IMAGE_SUPPORT)) {
    if (threading == Threading::kContextThread) StackShift::needed = true;
  }

  bool isAvailable() const { return number<cl_uint>(CL_DEVICE_AVAILABLE); }

  Facts describe() const {
    const auto queueModes = number<cl_ulong>(CL_DEVICE_QUEUE_PROPERTIES);
    Facts facts;
    facts.add("name", text(CL_DEVICE_NAME));
    facts.add("vendor", text(CL_DEVICE_VENDOR));
    facts.add("vendorId", number<cl_uint>(CL_DEVICE_VENDOR_ID));
    facts.add("platformName", cl.clGetPlatformInfo.text(platform, CL_PLATFORM_NAME));
    facts.add("type", typeName());
    facts.add("version", text(CL_DEVICE_VERSION));
    facts.add("driverVersion", text(CL_DRIVER_VERSION));
    facts.add("extensions", text(CL_DEVICE_EXTENSIONS));
    facts.add("available", isAvailable());
    facts.add("direct", threading == Threading::kDirect);
    facts.add("discrete", discrete);
    facts.add("usesHostHeap", usesHostHeap);
    facts.add("failsOnOverlaps", failsOnOverlaps);
    facts.add("simulated", simulated);
    facts.add("remote", threading == Threading::kContextThread);
    facts.add("littleEndian", number<cl_uint>(CL_DEVICE_ENDIAN_LITTLE) != 0);
    facts.add("outOfOrder", (queueModes & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0);
    facts.add("profiling", (queueModes & CL_QUEUE_PROFILING_ENABLE) != 0);
    facts.add("computeUnits", number<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
    facts.add("clockMHz", number<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY));
    facts.add("addressBits", number<cl_uint>(CL_DEVICE_ADDRESS_BITS));
    facts.add("memoryBytes", number<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE));
    facts.add("maxBufferBytes", maxBufferBytes);
    facts.add("maxParameterBytes", number<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE));
    facts.add("localMemoryBytes", localMemoryBytes);
    facts.add("maxGroupItems", number<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    facts.add("maxGroupSize", cl.clGetDeviceInfo.list<size_t>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES));
    facts.add("offsetAlignment", offsetAlignment);
    facts.add("hasImages", hasImages);
    facts.add("maxImageBufferSize", imageLimit({CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}));
    facts.add("maxImage2dSize", imageLimit({CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT}));
    facts.add("maxImage3dSize",
              imageLimit({CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH}));
    facts.add("maxImageLayers", imageLimit({CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}));
    facts.add("threadStackBytes", threadStackBytes());
    return facts;
  }

  const Library& cl;
  const cl_platform_id platform;
  const cl_device_id id;
  const bool simulated;
  const Threading threading;
  const cl_ulong maxBufferBytes;
  const cl_ulong localMemoryBytes;
  const size_t offsetAlignment;
  // A card with memory of its own, whose transfers need pinned memory to be fast and not to block.
  const bool discrete;
  // A CPU device, whose buffers are ordinary memory of this process.
  const bool usesHostHeap;
  // Whether the driver may crash when it releases a sub-buffer that has overlapped another.
  const bool failsOnOverlaps;
  const bool hasImages;

 private:
  template <typename T>
  T number(cl_uint query) const {
    return cl.clGetDeviceInfo.value<T>(id, query);
  }

  std::string text(cl_uint query) const { return cl.clGetDeviceInfo.text(id, query); }

  // The least of the answers.
  size_t imageLimit(std::initializer_list<cl_uint> queries) const {
    if (!hasImages) return 0;
    size_t least = SIZE_MAX;
    for (const cl_uint query : queries) least = std::min(least, number<size_t>(query));
    return least;
  }

  static size_t threadStackBytes() {
    // Windows gives a thread at least this much.
    size_t bytes = 1 << 20;
#ifndef _WIN32
    pthread_attr_t defaults;
    if (pthread_attr_init(&defaults) != 0) return bytes;
    pthread_attr_getstacksize(&defaults, &bytes);
    pthread_attr_destroy(&defaults);
#endif
    return bytes;
  }

  const char* typeName() const {
    const auto type = number<cl_ulong>(CL_DEVICE_TYPE);
    // A simulator claims every type, and is a CPU.
    if (type & CL_DEVICE_TYPE_CPU) return "cpu";
    if (type & CL_DEVICE_TYPE_GPU) return "gpu";
    return type & CL_DEVICE_TYPE_ACCELERATOR ? "accelerator" : "other";
  }

  bool versionMentions(const char* word) const { return text(CL_DEVICE_VERSION).find(word) != std::string::npos; }

  Threading chooseThreading() const {
    if (simulated) return Threading::kProcessThread;
    return versionMentions("remote") ? Threading::kContextThread : Threading::kDirect;
  }
};

}  // namespace kernelport
