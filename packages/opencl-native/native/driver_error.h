#pragma once

#include <stdexcept>
#include <string>

#include "declarations.h"

namespace kernelport {

#define X(name, value) constexpr cl_uint name = value;
KP_CONSTANTS(X)
#undef X

#define X(name, value) constexpr cl_int name = value;
KP_STATUSES(X)
#undef X

// A call that the driver refused or failed.
class DriverError : public std::runtime_error {
 public:
  DriverError(const char* routine, cl_int status)
      : std::runtime_error(std::string(routine) + " failed with " + nameOf(status)), routine(routine), status(status) {}

  static std::string nameOf(cl_int status) {
    switch (status) {
#define X(name, value) \
  case value:          \
    return #name;
      KP_STATUSES(X)
#undef X
      default:
        return "status " + std::to_string(status);
    }
  }

  const char* const routine;
  const cl_int status;
};

// Refuses a request that must not reach the driver, since drivers crash on much that the specification forbids.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

}  // namespace kernelport
