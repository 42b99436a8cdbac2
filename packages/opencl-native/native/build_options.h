#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "driver_error.h"

namespace kernelport {

// Users' flags on their way to a compiler. Each driver splits the option string by rules of its own, and some crash on
// an option that lacks its value, so only words that stand by themselves and need no quoting get through.
class BuildOptions {
 public:
  static std::string join(const std::vector<std::string>& flags) {
    std::string options;
    for (const auto& flag : flags) {
      if (!isPlain(flag) || !isKnownFamily(flag)) {
        throw std::invalid_argument("The build option '" + flag.substr(0, kMaxBytes) +
                                    "' cannot be passed to an OpenCL compiler. It takes -cl-..., -nv-..., -W..., "
                                    "-O..., -f..., -w and -g, made of letters, digits and - _ + = .");
      }
      options += " " + flag;
      require(options.size() <= kMaxBytes, "The build options, defines and include paths aside, exceed 1000 bytes");
    }
    return options;
  }

 private:
  static constexpr size_t kMaxBytes = 1000;

  static bool isPlain(const std::string& flag) {
    constexpr auto allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_+=.";
    return !flag.empty() && flag.find_first_not_of(allowed) == std::string::npos && flag.back() != '=';
  }

  static bool isKnownFamily(const std::string& flag) {
    const std::string families[] = {"-cl-", "-nv-", "-W", "-O", "-f"};
    return flag == "-w" || flag == "-g" ||
           std::any_of(std::begin(families), std::end(families),
                       [&](const auto& start) { return flag.size() > start.size() && flag.rfind(start, 0) == 0; });
  }
};

}  // namespace kernelport
