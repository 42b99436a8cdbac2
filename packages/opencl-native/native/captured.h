#pragma once

#include <exception>

namespace kernelport {

// What a call on the driver's thread gave or threw, kept for the later calls on that thread that depend on it.
template <typename T>
class Captured {
 public:
  template <typename Call>
  void capture(Call call) noexcept {
    try {
      value_ = call();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  T get() const {
    if (failure_) std::rethrow_exception(failure_);
    return value_;
  }

  T orNull() const { return value_; }

 private:
  T value_{};
  std::exception_ptr failure_;
};

}  // namespace kernelport
