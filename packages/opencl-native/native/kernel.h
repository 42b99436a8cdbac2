#pragma once

#include <cstring>

#include "launch.h"

namespace kernelport {

// A kernel. It remembers the arguments that the driver holds, and sets only those that change.
class Kernel : public ContextResource {
 public:
  Kernel(const std::shared_ptr<Context>& context, cl_kernel id) : ContextResource(context), id_(id) {}

  ~Kernel() override { releaseLater(cl.clReleaseKernel, id_); }

  Identity identify() const override {
    return {id_, cl.clGetKernelInfo.value<cl_uint>(id_, CL_KERNEL_REFERENCE_COUNT)};
  }

  // Asks the driver about the kernel. It must come before the first launch.
  void examine() {
    const auto device = context->device->id;
    const auto& groupInfo = cl.clGetKernelWorkGroupInfo;
    slots_.resize(cl.clGetKernelInfo.value<cl_uint>(id_, CL_KERNEL_NUM_ARGS));
    ownLocalBytes_ = groupInfo.value<cl_ulong>(id_, device, CL_KERNEL_LOCAL_MEM_SIZE);
    facts.add("name", cl.clGetKernelInfo.text(id_, CL_KERNEL_FUNCTION_NAME));
    facts.add("parameterCount", slots_.size());
    facts.add("localMemoryBytes", ownLocalBytes_);
    facts.add("maxItems", groupInfo.value<size_t>(id_, device, CL_KERNEL_WORK_GROUP_SIZE));
    facts.add("preferredMultiple", groupInfo.value<size_t>(id_, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
    facts.add("requiredSize", groupInfo.list<size_t>(id_, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE));
    try {
      for (cl_uint index = 0; index < slots_.size(); index++) parameters.push_back(examineParameter(index));
    } catch (const DriverError& error) {
      if (error.status != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
      parameters.clear();
    }
  }

  // Refuses what would make a driver take bytes for a pointer, or overrun its local memory.
  void check(const Launch& launch) const {
    require(launch.arguments.size() == slots_.size(), "The kernel takes another number of arguments");
    cl_ulong localBytes = 0;
    for (size_t index = 0; index < slots_.size(); index++) {
      const auto& argument = launch.arguments[index];
      const auto kind = slots_[index].kind;
      require(kind == argument.kind || kind == ArgumentKind::kUnknown, "An argument is not of its parameter's kind");
      require(!argument.buffer || argument.offset % context->device->offsetAlignment == 0, "A view is not aligned");
      if (argument.kind != ArgumentKind::kLocal) continue;
      localBytes += argument.size;
      require(localBytes + ownLocalBytes_ <= context->device->localMemoryBytes, "The device has less local memory");
    }
  }

  void enqueue(cl_command_queue queue, const Launch& launch, cl_event* event) {
    std::lock_guard lock(context->launchMutex);
    for (const auto& argument : launch.arguments) {
      if (argument.buffer) argument.buffer->trimViews();
    }
    for (cl_uint index = 0; index < slots_.size(); index++) set(index, launch.arguments[index], launch.values);
    const bool shifted = launch.offset[0] || launch.offset[1] || launch.offset[2];
    cl.clEnqueueNDRangeKernel(queue, id_, launch.dimensions, shifted ? launch.offset.data() : nullptr,
                              launch.global.data(), launch.local[0] ? launch.local.data() : nullptr, 0, nullptr, event);
  }

  bool isSureToAccept(const Launch& launch) const { return launch.resembles(accepted_); }

  void noteAccepted(const Launch& launch) {
    accepted_ = launch;
    for (auto& argument : accepted_.arguments) {
      if (argument.buffer) argument.buffer->launchedWith = true;
      argument.buffer.reset();
    }
  }

  Facts facts;
  // Empty where the driver keeps no argument information, as it need not for a binary.
  std::vector<Facts> parameters;

 private:
  struct Slot {
    ArgumentKind kind = ArgumentKind::kUnknown;
    // What the driver holds: a value's bytes, a view's serial or a local size. Empty when it holds nothing known.
    std::vector<uint8_t> held;
  };

  Facts examineParameter(cl_uint index) {
    const auto& info = cl.clGetKernelArgInfo;
    const auto space = info.value<cl_uint>(id_, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    const auto typeName = info.text(id_, index, CL_KERNEL_ARG_TYPE_NAME);
    const auto access = info.value<cl_uint>(id_, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
    const auto qualifiers = info.value<cl_ulong>(id_, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
    slots_[index].kind = kindOf(space, access, qualifiers, typeName);
    Facts parameter;
    parameter.add("name", info.text(id_, index, CL_KERNEL_ARG_NAME));
    parameter.add("kind", static_cast<int>(slots_[index].kind));
    parameter.add("typeName", typeName);
    parameter.add("constantSpace", space == CL_KERNEL_ARG_ADDRESS_CONSTANT);
    parameter.add("readOnly", (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0);
    parameter.add("access", accessName(access));
    return parameter;
  }

  static const char* accessName(cl_uint access) {
    if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) return "read";
    return access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? "write" : "read-write";
  }

  static ArgumentKind kindOf(cl_uint space, cl_uint access, cl_ulong qualifiers, const std::string& typeName) {
    // CL_KERNEL_ARG_TYPE_PIPE, of OpenCL 2.0.
    constexpr cl_ulong kPipe = 1 << 3;
    if ((qualifiers & kPipe) || typeName == "queue_t") return ArgumentKind::kUnsupported;
    if (access != CL_KERNEL_ARG_ACCESS_NONE) return ArgumentKind::kImage;
    if (typeName == "sampler_t") return ArgumentKind::kSampler;
    if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT) return ArgumentKind::kBuffer;
    return space == CL_KERNEL_ARG_ADDRESS_LOCAL ? ArgumentKind::kLocal : ArgumentKind::kValue;
  }

  void set(cl_uint index, const Argument& argument, const std::vector<uint8_t>& values) {
    if (argument.buffer) {
      const auto view = argument.buffer->view(argument.offset, argument.size);
      setUnlessHeld(index, &view.serial, sizeof view.serial, &view.id, sizeof view.id);
    } else if (argument.kind == ArgumentKind::kBuffer) {
      const cl_mem none = nullptr;
      // Its key is shorter than any view's.
      setUnlessHeld(index, &none, 1, &none, sizeof none);
    } else if (argument.kind == ArgumentKind::kLocal) {
      setUnlessHeld(index, &argument.size, sizeof argument.size, nullptr, argument.size);
    } else if (argument.kind == ArgumentKind::kSampler) {
      const cl_sampler sampler = context->sampler(argument.size);
      setUnlessHeld(index, &sampler, sizeof sampler, &sampler, sizeof sampler);
    } else {
      const uint8_t* bytes = values.data() + argument.offset;
      setUnlessHeld(index, bytes, argument.size, bytes, argument.size);
    }
  }

  void setUnlessHeld(cl_uint index, const void* key, size_t keySize, const void* value, size_t size) {
    auto& held = slots_[index].held;
    if (held.size() == keySize && std::memcmp(held.data(), key, keySize) == 0) return;
    held.clear();
    cl.clSetKernelArg(id_, index, size, value);
    held.assign(static_cast<const uint8_t*>(key), static_cast<const uint8_t*>(key) + keySize);
  }

  const cl_kernel id_;
  cl_ulong ownLocalBytes_ = 0;
  std::vector<Slot> slots_;
  Launch accepted_;
};

}  // namespace kernelport
