// Finding and opening devices, and what all handles share.
#pragma once

#include "../call.h"
#include "../platform.h"

namespace kernelport::bindings {

inline Napi::Value listPlatforms(const Call& call) {
  return call.later(
      *call.session.spareThreads, [library = call.text(0)] { return Platform::list(Library::load(library)); },
      [&handles = call.session.handles](Napi::Env env, const auto& platforms) {
        return toArray(env, platforms, [&](const auto& platform) { return handles.add(env, platform); });
      });
}

inline Napi::Value checkDriver(const Call& call) {
  return call.later(*call.session.spareThreads, [library = call.text(0)] { Library::checkDriver(library); });
}

inline Napi::Value describePlatform(const Call& call) {
  return call.later(
      *call.session.spareThreads, [platform = call.resource<Platform>(0)] { return platform->describe(); }, toObject);
}

inline Napi::Value listDevices(const Call& call) {
  return call.later(
      *call.session.spareThreads, [platform = call.resource<Platform>(0)] { return platform->listDevices(); },
      [&handles = call.session.handles](Napi::Env env, const auto& devices) {
        return toArray(env, devices, [&](const auto& device) { return handles.add(env, device); });
      });
}

inline Napi::Value describeDevice(const Call& call) {
  return call.later(
      *call.session.spareThreads, [device = call.resource<Device>(0)] { return device->describe(); }, toObject);
}

inline Napi::Value createContext(const Call& call) {
  const auto device = call.resource<Device>(0);
  const auto service = Context::serviceThread(*device);
  return call.handleLater(*service, [device, service] { return std::make_shared<Context>(device, service); });
}

inline Napi::Value isAvailable(const Call& call) {
  return Napi::Boolean::New(call.env, call.resource<Context>(0)->device->isAvailable());
}

inline Napi::Value ping(const Call& call) {
  const auto context = call.resource<Context>(0);
  require(context->device->threading == Threading::kContextThread, "The device is not remote");
  return call.later(*call.session.spareThreads, [context] { context->ping(); });
}

inline Napi::Value identify(const Call& call) {
  const auto identity = call.session.handles.any(call.size(0))->identify();
  const auto object = Napi::Object::New(call.env);
  define(object, "address", Napi::BigInt::New(call.env, uint64_t{reinterpret_cast<uintptr_t>(identity.address)}));
  define(object, "referenceCount", Napi::Number::New(call.env, identity.referenceCount));
  return object;
}

inline Napi::Value release(const Call& call) {
  call.session.handles.release(call.env, call.size(0));
  return call.env.Undefined();
}

inline Napi::Value end(const Call& call) {
  call.session.end();
  return call.env.Undefined();
}

}  // namespace kernelport::bindings
