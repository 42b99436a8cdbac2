#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace kernelport {

// Named answers from a driver, gathered on any thread, that become an object in JavaScript.
class Facts {
 public:
  using Value = std::variant<bool, double, std::string, std::vector<size_t>>;

  template <typename T>
  void add(const char* name, T value) {
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
      entries.emplace_back(name, static_cast<double>(value));
    } else if constexpr (std::is_same_v<T, const char*>) {
      entries.emplace_back(name, std::string(value));
    } else {
      entries.emplace_back(name, std::move(value));
    }
  }

  std::vector<std::pair<const char*, Value>> entries;
};

}  // namespace kernelport
