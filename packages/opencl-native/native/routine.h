#pragma once

#include <string>
#include <vector>

#include "driver_error.h"
#include "stack_shift.h"

namespace kernelport {

// One of the driver's functions. Every way to call it, `unchecked` aside, turns a failure into a DriverError.
template <typename Signature>
struct Routine;

template <typename Result, typename... Parameters>
struct Routine<Result(Parameters...)> {
  const char* name;
  Result(KP_CALL* function)(Parameters...);

  Result unchecked(Parameters... args) const { return StackShift::call(function, args...); }

  template <typename... Args>
  void operator()(Args... args) const {
    check(unchecked(args...));
  }

  // For a function that returns what it made, and its status through a last parameter.
  template <typename... Args>
  auto create(Args... args) const {
    cl_int status = CL_SUCCESS;
    auto created = unchecked(args..., &status);
    check(status);
    return created;
  }

  template <typename T, typename... Args>
  T value(Args... args) const {
    T answer{};
    check(unchecked(args..., sizeof answer, &answer, nullptr));
    return answer;
  }

  template <typename T, typename... Args>
  std::vector<T> list(Args... args) const {
    size_t bytes = 0;
    check(unchecked(args..., 0, nullptr, &bytes));
    std::vector<T> answer(bytes / sizeof(T));
    if (!answer.empty()) check(unchecked(args..., answer.size() * sizeof(T), answer.data(), nullptr));
    return answer;
  }

  template <typename... Args>
  std::string text(Args... args) const {
    auto characters = list<char>(args...);
    characters.push_back('\0');
    return characters.data();
  }

  void check(cl_int status) const {
    if (status != CL_SUCCESS) throw DriverError(name, status);
  }
};

}  // namespace kernelport
