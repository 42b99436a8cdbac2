// Building programs, from source and from binaries.
#pragma once

#include "../build_options.h"
#include "../call.h"
#include "../program.h"

namespace kernelport::bindings {

struct Build {
  cl_int status;
  std::string log;
  std::shared_ptr<Program> program;
  std::vector<std::shared_ptr<Kernel>> kernels;
};

inline Build build(const std::shared_ptr<Program>& program, const std::string& options) {
  const cl_int status = program->build(options);
  if (status != CL_SUCCESS) return {status, program->log(), nullptr, {}};
  return {status, program->log(), program, program->createKernels()};
}

inline Napi::Value describeBuild(Napi::Env env, HandleTable& handles, const Build& built) {
  const auto describeKernel = [&](const std::shared_ptr<Kernel>& kernel) {
    const auto object = toObject(env, kernel->facts);
    define(object, "handle", handles.add(env, kernel));
    define(object, "parameters", toArray(env, kernel->parameters, [&](auto& facts) { return toObject(env, facts); }));
    return object;
  };
  const auto object = Napi::Object::New(env);
  define(object, "status", Napi::String::New(env, DriverError::nameOf(built.status)));
  define(object, "log", Napi::String::New(env, built.log));
  define(object, "program", handles.add(env, built.program));
  define(object, "kernels", toArray(env, built.kernels, describeKernel));
  return object;
}

template <typename Create>
Napi::Value buildLater(const Call& call, Create create) {
  const auto context = call.resource<Context>(0);
  return call.later(
      *context->builders,
      [context, create = std::move(create), options = BuildOptions::join(call.texts(2))] {
        return build(create(context), options);
      },
      [&handles = call.session.handles](Napi::Env env, const Build& built) {
        return describeBuild(env, handles, built);
      });
}

inline Napi::Value buildSource(const Call& call) {
  return buildLater(call,
                    [source = call.text(1)](const auto& context) { return Program::fromSource(context, source); });
}

inline Napi::Value buildBinary(const Call& call) {
  return buildLater(
      call, [binary = call.bytes(1).copy()](const auto& context) { return Program::fromBinary(context, binary); });
}

inline Napi::Value getBinary(const Call& call) {
  const auto program = call.resource<Program>(0);
  return call.later(
      *program->context->builders, [program] { return program->binary(); },
      [](Napi::Env env, const std::vector<uint8_t>& bytes) {
        return Napi::Buffer<uint8_t>::Copy(env, bytes.data(), bytes.size());
      });
}

}  // namespace kernelport::bindings
