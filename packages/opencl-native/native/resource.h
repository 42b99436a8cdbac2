#pragma once

#include <stdexcept>

#include "declarations.h"

namespace kernelport {

class Context;

// What an OpenCL object is to the driver.
struct Identity {
  const void* address;
  cl_uint referenceCount;
};

// Anything that JavaScript holds a handle to. Children and pending jobs share ownership, so the order in which handles
// are released never matters.
class Resource {
 public:
  Resource() = default;
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;

  // The context whose closing releases the handle.
  virtual const Context* owner() const { return nullptr; }

  // Memory that the garbage collector should know of.
  virtual size_t externalBytes() const { return 0; }

  // Blocks until the device has run the commands that it was given through this resource.
  virtual void finish() {}

  virtual Identity identify() const { throw std::invalid_argument("Expected a context, a program, a kernel or memory"); }
};

}  // namespace kernelport
