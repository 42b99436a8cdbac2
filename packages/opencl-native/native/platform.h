#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

#include "device.h"

namespace kernelport {

// One installed driver. Nothing is asked of it until it is examined, so a broken one does not hide the others.
class Platform : public Resource {
 public:
  static std::vector<std::shared_ptr<Platform>> list(const Library& cl) {
    std::lock_guard lock(startUpMutex(&cl));
    cl_uint count = 0;
    const cl_int status = startLoader(cl, count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR) return {};
    cl.clGetPlatformIDs.check(status);
    std::vector<cl_platform_id> ids(count);
    if (count > 0) cl.clGetPlatformIDs(count, ids.data(), nullptr);
    std::vector<std::shared_ptr<Platform>> platforms;
    for (const auto id : ids) platforms.push_back(std::make_shared<Platform>(cl, id));
    return platforms;
  }

  Platform(const Library& cl, cl_platform_id id) : cl_(cl), id_(id) {}

  Facts describe() const {
    Facts facts;
    facts.add("name", cl_.clGetPlatformInfo.text(id_, CL_PLATFORM_NAME));
    facts.add("vendor", cl_.clGetPlatformInfo.text(id_, CL_PLATFORM_VENDOR));
    facts.add("version", version());
    return facts;
  }

  std::vector<std::shared_ptr<Device>> listDevices() const {
    requireVersion();
    std::lock_guard lock(startUpMutex(id_));
    cl_uint count = 0;
    const cl_int status = cl_.clGetDeviceIDs.unchecked(id_, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (status == CL_DEVICE_NOT_FOUND) return {};
    cl_.clGetDeviceIDs.check(status);
    std::vector<cl_device_id> ids(count);
    if (count > 0) cl_.clGetDeviceIDs(id_, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr);
    std::vector<std::shared_ptr<Device>> devices;
    for (const auto id : ids) devices.push_back(std::make_shared<Device>(cl_, id_, id));
    return devices;
  }

 private:
  // Loaders and drivers start up in their first call, and some tell a second thread meanwhile that they have nothing.
  static std::mutex& startUpMutex(const void* subject) {
    static auto& guard = *new std::mutex;
    static auto& mutexes = *new std::map<const void*, std::mutex>;
    std::lock_guard lock(guard);
    return mutexes[subject];
  }

  // Some loaders split this variable where it lies, and child processes would then find only the first driver.
  static cl_int startLoader(const Library& cl, cl_uint& count) {
    char* const drivers = std::getenv("OCL_ICD_FILENAMES");
    const std::string original = drivers ? drivers : "";
    const cl_int status = cl.clGetPlatformIDs.unchecked(0, nullptr, &count);
    if (drivers && drivers == std::getenv("OCL_ICD_FILENAMES")) original.copy(drivers, original.size());
    return status;
  }

  std::string version() const { return cl_.clGetPlatformInfo.text(id_, CL_PLATFORM_VERSION); }

  // A loader jumps through a null pointer when an older driver lacks a function.
  void requireVersion() const {
    const auto found = version();
    if (found.rfind("OpenCL 1.0", 0) == 0 || found.rfind("OpenCL 1.1", 0) == 0) {
      throw std::runtime_error("it implements " + found + ", and 1.2 is needed");
    }
  }

  const Library& cl_;
  const cl_platform_id id_;
};

}  // namespace kernelport
