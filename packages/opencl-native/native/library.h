#pragma once

#include <map>
#include <mutex>
#include <string>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "routine.h"

namespace kernelport {

// An OpenCL library, loaded at run time. It is never unloaded: drivers leave threads and exit handlers behind.
class Library {
 public:
  static const Library& load(const std::string& name) {
    static auto& mutex = *new std::mutex;
    static auto& loaded = *new std::map<std::string, Library>;
    std::lock_guard lock(mutex);
    return loaded.try_emplace(name, name).first->second;
  }

  // Node unloads an addon with the last worker that used it, while the addon's own threads may still be running.
  static void keepAddonLoaded() {
    static const char anchor = 0;
#ifdef _WIN32
    HMODULE module;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &anchor, &module);
#else
    Dl_info info;
    if (dladdr(&anchor, &info)) dlopen(info.dli_fname, RTLD_LAZY | RTLD_NODELETE);
#endif
  }

  // Does what a loader does with one vendor's library, and throws where the loader would pass over it.
  static void checkDriver(const std::string& path) {
    using Lookup = void*(KP_CALL*)(const char*);
    using ListPlatforms = cl_int(KP_CALL*)(cl_uint, cl_platform_id*, cl_uint*);
    const auto lookUp = reinterpret_cast<Lookup>(find(open(path), path, "clGetExtensionFunctionAddress"));
    const auto list = reinterpret_cast<ListPlatforms>(lookUp("clIcdGetPlatformIDsKHR"));
    cl_uint count = 0;
    if (list) list(0, nullptr, &count);
    if (count == 0) throw std::runtime_error(path + " offers no platform; its hardware may be absent");
  }

  explicit Library(const std::string& path) : module_(open(path)) {
#define X(name, result, parameters) \
  name.function = reinterpret_cast<decltype(name.function)>(find(module_, path, #name));
    KP_FUNCTIONS(X)
#undef X
  }

#define X(name, result, parameters) Routine<result parameters> name{#name, nullptr};
  KP_FUNCTIONS(X)
#undef X

 private:
  static void* open(const std::string& path) {
    require(!path.empty() && path.find('\0') == std::string::npos, "The library's name is not a path");
#ifdef _WIN32
    std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, nullptr, 0), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
    // These flags leave the working directory out of the search.
    void* module = LoadLibraryExW(wide.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!module) throw std::runtime_error(path + ": Windows error " + std::to_string(GetLastError()));
#else
    void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!module) throw std::runtime_error(dlerror());
#endif
    return module;
  }

  static void* find(void* module, const std::string& path, const char* name) {
#ifdef _WIN32
    void* address = reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(module), name));
#else
    void* address = dlsym(module, name);
#endif
    if (!address) throw std::runtime_error(path + " is not an OpenCL 1.2 library: it has no " + name);
    return address;
  }

  void* const module_;
};

}  // namespace kernelport
