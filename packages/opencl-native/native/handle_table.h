#pragma once

#include <napi.h>

#include <typeinfo>
#include <unordered_map>
#include <unordered_set>

#include "context.h"

namespace kernelport {

// The resources of one JavaScript thread. A handle is a number that is never used twice, so a stale, forged or
// mistyped one is found out by a look-up and never followed as a pointer.
class HandleTable {
 public:
  Napi::Value add(Napi::Env env, std::shared_ptr<Resource> resource) {
    if (!resource) return env.Undefined();
    const Context* owner = resource->owner();
    if (owner == resource.get()) contexts_.insert(owner);
    require(!owner || contexts_.count(owner), "The context was released");
    const uint64_t handle = ++lastHandle_;
    const auto bytes = static_cast<int64_t>(resource->externalBytes());
    resources_.emplace(handle, std::move(resource));
    account(env, bytes);
    return Napi::Number::New(env, static_cast<double>(handle));
  }

  const std::shared_ptr<Resource>& any(uint64_t handle) const {
    const auto found = resources_.find(handle);
    require(found != resources_.end(), "The handle is unknown, or was released");
    return found->second;
  }

  template <typename T>
  std::shared_ptr<T> get(uint64_t handle) const {
    const auto& resource = any(handle);
    const Resource& found = *resource;
    require(typeid(found) == typeid(T), "The handle is of another kind");
    return std::static_pointer_cast<T>(resource);
  }

  // A resource that is to be used together with others of this context.
  template <typename T>
  std::shared_ptr<T> get(uint64_t handle, const Context& context) const {
    auto resource = get<T>(handle);
    require(resource->context.get() == &context, "The handle belongs to another context");
    return resource;
  }

  // Releasing a context releases all that belongs to it. An unknown handle is ignored.
  void release(Napi::Env env, uint64_t handle) {
    const auto found = resources_.find(handle);
    if (found == resources_.end()) return;
    const auto resource = std::move(found->second);
    resources_.erase(found);
    size_t bytes = resource->externalBytes();
    if (resource->owner() == resource.get()) bytes += releaseChildren(*resource->owner());
    account(env, -static_cast<int64_t>(bytes));
  }

  void clear() {
    while (!contexts_.empty()) releaseChildren(**contexts_.begin());
    resources_.clear();
  }

 private:
  // A wrapper of a few bytes can hold gigabytes of device memory; knowing that, the collector runs in time.
  static void account(Napi::Env env, int64_t bytes) {
    if (bytes != 0) Napi::MemoryManagement::AdjustExternalMemory(env, bytes);
  }

  // The children outlive their handles until the device is idle, which with an endless kernel is never. Freeing earlier
  // would make NVIDIA's driver hold up every thread's calls, this one's included, until the kernel ends.
  size_t releaseChildren(const Context& context) {
    const auto service = context.service;
    contexts_.erase(&context);
    std::vector<std::shared_ptr<Resource>> children;
    size_t bytes = 0;
    for (auto entry = resources_.begin(); entry != resources_.end();) {
      const bool owned = entry->second->owner() == &context;
      if (owned) {
        bytes += entry->second->externalBytes();
        children.push_back(std::move(entry->second));
      }
      entry = owned ? resources_.erase(entry) : std::next(entry);
    }
    service->post([children = std::move(children)] {
      for (const auto& child : children) child->finish();
    });
    return bytes;
  }

  std::unordered_map<uint64_t, std::shared_ptr<Resource>> resources_;
  std::unordered_set<const Context*> contexts_;
  uint64_t lastHandle_ = 0;
};

}  // namespace kernelport
