#pragma once

#include <napi.h>

#include "session.h"

namespace kernelport {

// The elements of a typed array. They are valid only until JavaScript next runs.
template <typename T>
struct Elements {
  T* data;
  size_t length;

  std::vector<T> copy() const { return {data, data + length}; }
};

inline size_t toSize(double number) {
  constexpr double kMaxSafeInteger = 9007199254740991;
  require(number >= 0 && number <= kMaxSafeInteger && static_cast<double>(static_cast<size_t>(number)) == number,
          "Expected a whole number from 0");
  return static_cast<size_t>(number);
}

// One call from JavaScript. Its arguments are checked and never coerced, so reading them runs none of the caller's
// code.
class Call {
 public:
  explicit Call(const Napi::CallbackInfo& info)
      : env(info.Env()), session(*static_cast<Session*>(info.Data())), info_(info) {}

  bool has(size_t index) const { return !info_[index].IsUndefined(); }

  size_t size(size_t index) const {
    double number;
    require(napi_get_value_double(env, info_[index], &number) == napi_ok, "Expected a number");
    return toSize(number);
  }

  bool flag(size_t index) const {
    require(info_[index].IsBoolean(), "Expected a boolean");
    return info_[index].As<Napi::Boolean>();
  }

  std::string text(size_t index) const {
    require(info_[index].IsString(), "Expected a string");
    return info_[index].As<Napi::String>();
  }

  // The arguments from `first` on.
  std::vector<std::string> texts(size_t first) const {
    std::vector<std::string> words;
    for (size_t index = first; index < info_.Length(); index++) words.push_back(text(index));
    return words;
  }

  Elements<uint8_t> bytes(size_t index) const {
    return elements<uint8_t>(index, napi_uint8_array, "Expected a Uint8Array");
  }

  Elements<double> numbers(size_t index) const {
    return elements<double>(index, napi_float64_array, "Expected a Float64Array");
  }

  template <typename T, typename... Owner>
  std::shared_ptr<T> resource(size_t index, const Owner&... context) const {
    return session.handles.get<T>(size(index), context...);
  }

  Napi::Value handleOf(std::shared_ptr<Resource> resource) const {
    return session.handles.add(env, std::move(resource));
  }

  // A promise of `convert(env, work())`, where `work` runs on the pool.
  template <typename Work, typename Convert>
  Napi::Value later(ThreadPool& pool, Work work, Convert convert) const {
    return session.asyncCalls->run(env, pool, std::move(work), std::move(convert));
  }

  // A promise that `work` has run.
  template <typename Work>
  Napi::Value later(ThreadPool& pool, Work work) const {
    const auto run = [work = std::move(work)] {
      work();
      return true;
    };
    return later(pool, run, [](Napi::Env env, bool) { return env.Undefined(); });
  }

  // A promise of a handle to what `create` makes.
  template <typename Create>
  Napi::Value handleLater(ThreadPool& pool, Create create) const {
    return later(pool, std::move(create),
                 [&handles = session.handles](Napi::Env env, const auto& made) { return handles.add(env, made); });
  }

  const Napi::Env env;
  Session& session;

 private:
  template <typename T>
  Elements<T> elements(size_t index, napi_typedarray_type expected, const char* complaint) const {
    // Node leaves the type as it is for an array that it has no name for.
    napi_typedarray_type type = napi_int8_array;
    size_t length;
    void* data;
    const auto status = napi_get_typedarray_info(env, info_[index], &type, &length, &data, nullptr, nullptr);
    require(status == napi_ok && type == expected, complaint);
    return {static_cast<T*>(data), length};
  }

  const Napi::CallbackInfo& info_;
};

}  // namespace kernelport
