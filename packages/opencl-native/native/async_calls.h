#pragma once

#include <napi.h>

#include "thread_pool.h"
#include "to_js.h"

namespace kernelport {

// Runs work on another thread and settles a promise with its result. It does not keep the process alive: the caller
// does so for as long as it cares, and can thus walk away from a driver that hangs.
class AsyncCalls : public std::enable_shared_from_this<AsyncCalls> {
 public:
  explicit AsyncCalls(Napi::Env env) : channel_(Channel::New(env, "kernelport:opencl", 0, 1)) { channel_.Unref(env); }

  // `work` runs on the pool; `convert(env, result)` then runs on JavaScript's thread.
  template <typename Work, typename Convert>
  Napi::Promise run(Napi::Env env, ThreadPool& pool, Work work, Convert convert) {
    const auto deferred = Napi::Promise::Deferred::New(env);
    pool.post([self = shared_from_this(), deferred, work = std::move(work), convert] {
      std::function<Napi::Value(Napi::Env)> answer;
      try {
        answer = [result = work(), convert](Napi::Env env) { return convert(env, result); };
      } catch (...) {
        answer = [failure = std::current_exception()](Napi::Env) -> Napi::Value { std::rethrow_exception(failure); };
      }
      self->send(std::make_unique<Reply>(Reply{deferred, std::move(answer)}));
    });
    return deferred.Promise();
  }

  // Results that arrive from now on are dropped: their thread of JavaScript is ending.
  void close() {
    std::lock_guard lock(mutex_);
    closed_ = true;
  }

 private:
  struct Reply {
    Napi::Promise::Deferred deferred;
    std::function<Napi::Value(Napi::Env)> answer;
  };

  static void deliver(Napi::Env env, Napi::Function, std::nullptr_t*, Reply* sent) {
    const std::unique_ptr<Reply> reply(sent);
    if (env == nullptr) return;
    try {
      settle(env, *reply);
    } catch (const Napi::Error&) {
      // The worker is being terminated, and nobody is left to tell.
    }
  }

  static void settle(Napi::Env env, const Reply& reply) {
    Napi::Value value;
    try {
      value = reply.answer(env);
    } catch (...) {
      return reply.deferred.Reject(currentError(env).Value());
    }
    reply.deferred.Resolve(value);
  }

  using Channel = Napi::TypedThreadSafeFunction<std::nullptr_t, Reply, deliver>;

  void send(std::unique_ptr<Reply> reply) {
    std::lock_guard lock(mutex_);
    if (!closed_ && channel_.NonBlockingCall(reply.get()) == napi_ok) reply.release();
  }

  Channel channel_;
  std::mutex mutex_;
  bool closed_ = false;
};

}  // namespace kernelport
