// Native results and exceptions as JavaScript values.
#pragma once

#include <napi.h>

#include "driver_error.h"
#include "facts.h"

namespace kernelport {

// Defines the property rather than assigning it, so that no setter of the user's runs inside the addon.
inline void define(Napi::Object object, const std::string& name, Napi::Value value) {
  object.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_default_jsproperty));
}

template <typename T, typename Convert>
Napi::Array toArray(Napi::Env env, const std::vector<T>& items, Convert convert) {
  auto array = Napi::Array::New(env);
  for (size_t index = 0; index < items.size(); index++) define(array, std::to_string(index), convert(items[index]));
  return array;
}

inline Napi::Object toObject(Napi::Env env, const Facts& facts) {
  const auto convert = [env](const auto& value) -> Napi::Value {
    if constexpr (std::is_same_v<decltype(value), const std::vector<size_t>&>) {
      return toArray(env, value, [env](size_t size) { return Napi::Value::From(env, size); });
    } else {
      return Napi::Value::From(env, value);
    }
  };
  auto object = Napi::Object::New(env);
  for (const auto& [name, value] : facts.entries) define(object, name, std::visit(convert, value));
  return object;
}

// The exception being handled. A driver's failure has `routine` and `status`; a refused request is a TypeError.
inline Napi::Error currentError(Napi::Env env) {
  try {
    throw;
  } catch (const Napi::Error& error) {
    return error;
  } catch (const DriverError& failure) {
    auto error = Napi::Error::New(env, failure.what());
    define(error.Value(), "routine", Napi::String::New(env, failure.routine));
    define(error.Value(), "status", Napi::String::New(env, DriverError::nameOf(failure.status)));
    return error;
  } catch (const std::invalid_argument& refusal) {
    return Napi::TypeError::New(env, refusal.what());
  } catch (const std::exception& failure) {
    return Napi::Error::New(env, failure.what());
  } catch (...) {
    return Napi::Error::New(env, "The OpenCL driver threw an exception");
  }
}

}  // namespace kernelport
