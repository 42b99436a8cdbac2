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
    require(!name.empty() && name.find('\0') == std::string::npos, "The library's name is not a path");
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

  explicit Library(const std::string& path) : module_(open(path)) {
#define X(name, result, parameters) name.function = reinterpret_cast<decltype(name.function)>(find(path, #name));
    KP_FUNCTIONS(X)
#undef X
  }

#define X(name, result, parameters) Routine<result parameters> name{#name, nullptr};
  KP_FUNCTIONS(X)
#undef X

 private:
  static void* open(const std::string& path) {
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

  void* find(const std::string& path, const char* name) const {
#ifdef _WIN32
    void* address = reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(module_), name));
#else
    void* address = dlsym(module_, name);
#endif
    if (!address) throw std::runtime_error(path + " is not an OpenCL 1.2 library: it has no " + name);
    return address;
  }

  void* const module_;
};

}  // namespace kernelport
