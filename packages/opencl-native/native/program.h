#pragma once

#include <sstream>

#include "kernel.h"

namespace kernelport {

// A program for the context's one device. Every method but `identify` blocks, and belongs on a builder thread.
class Program : public ContextResource {
 public:
  static std::shared_ptr<Program> fromSource(const std::shared_ptr<Context>& context, std::string source) {
    // A length of 0 would mean "up to the terminator", which drivers refuse for an empty text.
    source += '\n';
    const char* text = source.data();
    const size_t length = source.size();
    return std::make_shared<Program>(context,
                                     context->cl.clCreateProgramWithSource.create(context->id, 1, &text, &length));
  }

  // Drivers trust a binary's inner offsets, so only what `binary` gave, intact, reaches one.
  static std::shared_ptr<Program> fromBinary(const std::shared_ptr<Context>& context, std::vector<uint8_t> binary) {
    require(binary.size() > kChecksumBytes, "The binary is damaged");
    std::vector<uint8_t> sealed(binary.begin(), binary.end() - kChecksumBytes);
    const size_t length = sealed.size();
    appendChecksum(sealed);
    require(sealed == binary, "The binary is damaged");
    const unsigned char* bytes = binary.data();
    return std::make_shared<Program>(context, context->cl.clCreateProgramWithBinary.create(
                                                  context->id, 1, &context->device->id, &length, &bytes, nullptr));
  }

  Program(const std::shared_ptr<Context>& context, cl_program id) : ContextResource(context), id_(id) {}

  ~Program() override { releaseLater(cl.clReleaseProgram, id_); }

  Identity identify() const override {
    return {id_, cl.clGetProgramInfo.value<cl_uint>(id_, CL_PROGRAM_REFERENCE_COUNT)};
  }

  // `options` are words that each follow a space.
  cl_int build(std::string options) const {
    // Oclgrind cannot run what its own optimizer makes of a function that returns a struct.
    if (context->device->simulated) options += " -cl-opt-disable";
    const cl_int status = buildWith("-cl-kernel-arg-info" + options);
    // NVIDIA's assembler cannot read the argument information of a kernel that has no parameters.
    const bool retries = status != CL_SUCCESS && log().find("Parsing error near '}'") != std::string::npos;
    return retries ? buildWith(options) : status;
  }

  std::string log() const { return cl.clGetProgramBuildInfo.text(id_, context->device->id, CL_PROGRAM_BUILD_LOG); }

  // One at a time, because clCreateKernelsInProgram on Oclgrind hands out kernels that it failed to create.
  std::vector<std::shared_ptr<Kernel>> createKernels() const {
    std::istringstream names(cl.clGetProgramInfo.text(id_, CL_PROGRAM_KERNEL_NAMES));
    std::vector<std::shared_ptr<Kernel>> kernels;
    for (std::string name; std::getline(names, name, ';');) {
      kernels.push_back(std::make_shared<Kernel>(context, cl.clCreateKernel.create(id_, name.c_str())));
      kernels.back()->examine();
    }
    return kernels;
  }

  std::vector<uint8_t> binary() const {
    std::vector<uint8_t> bytes(cl.clGetProgramInfo.value<size_t>(id_, CL_PROGRAM_BINARY_SIZES));
    uint8_t* target = bytes.data();
    if (!bytes.empty()) cl.clGetProgramInfo(id_, CL_PROGRAM_BINARIES, sizeof target, &target, nullptr);
    appendChecksum(bytes);
    return bytes;
  }

 private:
  static constexpr size_t kChecksumBytes = 8;

  cl_int buildWith(const std::string& options) const {
    return cl.clBuildProgram.unchecked(id_, 1, &context->device->id, options.c_str(), nullptr, nullptr);
  }

  // 64-bit FNV-1a, little-endian.
  static void appendChecksum(std::vector<uint8_t>& bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
    for (size_t index = 0; index < kChecksumBytes; index++) bytes.push_back(static_cast<uint8_t>(hash >> 8 * index));
  }

  const cl_program id_;
};

}  // namespace kernelport
