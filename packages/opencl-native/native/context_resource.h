#pragma once

#include "context.h"

namespace kernelport {

// A resource that belongs to a context, and keeps it alive.
class ContextResource : public Resource {
 public:
  explicit ContextResource(const std::shared_ptr<Context>& context) : cl(context->cl), context(context) {}

  const Context* owner() const override { return context.get(); }

  const Library& cl;
  const std::shared_ptr<Context> context;

 protected:
  template <typename Release, typename Id>
  void releaseLater(const Release& release, Id id) const {
    if (id) context->service->post([context = context, release, id] { release.unchecked(id); });
  }
};

}  // namespace kernelport
