// The addon's one translation unit. src/addon.ts documents the functions that it exports.
#define NAPI_VERSION 8
#define NAPI_CPP_EXCEPTIONS
// Without this, an error thrown while a worker is being terminated aborts the process.
#define NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS
#define NODE_ADDON_API_DISABLE_DEPRECATED

#include "bindings/boxes.h"
#include "bindings/commands.h"
#include "bindings/devices.h"
#include "bindings/launch.h"
#include "bindings/memory.h"
#include "bindings/programs.h"
#include "delay_load.h"

namespace kernelport {

template <Napi::Value (*binding)(const Call&)>
Napi::Value guarded(const Napi::CallbackInfo& info) {
  try {
    return binding(Call(info));
  } catch (...) {
    throw currentError(info.Env());
  }
}

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  Library::keepAddonLoaded();
  auto* session = new Session(env);
  env.SetInstanceData(session);
#define EXPORT(name) exports.Set(#name, Napi::Function::New<guarded<bindings::name>>(env, #name, session))
  EXPORT(listPlatforms);
  EXPORT(checkDriver);
  EXPORT(describePlatform);
  EXPORT(listDevices);
  EXPORT(describeDevice);
  EXPORT(createContext);
  EXPORT(isAvailable);
  EXPORT(ping);
  EXPORT(identify);
  EXPORT(release);
  EXPORT(end);
  EXPORT(createBuffer);
  EXPORT(hasImageFormat);
  EXPORT(createImage);
  EXPORT(finishReleases);
  EXPORT(createHostMemory);
  EXPORT(createHostMemoryLater);
  EXPORT(exposeHostMemory);
  EXPORT(expectWrite);
  EXPORT(copyToHost);
  EXPORT(copyFromHost);
  EXPORT(buildSource);
  EXPORT(buildBinary);
  EXPORT(getBinary);
  EXPORT(createQueue);
  EXPORT(write);
  EXPORT(read);
  EXPORT(readSoon);
  EXPORT(copy);
  EXPORT(fill);
  EXPORT(copyRect);
  EXPORT(copyImage);
  EXPORT(copyPixels);
  EXPORT(launch);
  EXPORT(mark);
  EXPORT(flush);
  EXPORT(verify);
  EXPORT(poll);
  EXPORT(wait);
  EXPORT(waitNow);
  EXPORT(getTimes);
#undef EXPORT
  return exports;
}

}  // namespace kernelport

using kernelport::initialize;
NODE_API_MODULE(opencl, initialize)
