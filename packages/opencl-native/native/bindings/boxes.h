// Images, and the copies of boxes: between images, between an image and a buffer, and between buffers.
#pragma once

#include "../call.h"
#include "../image.h"
#include "../queue.h"

namespace kernelport::bindings {

inline cl_image_format formatAt(const Call& call, size_t index) {
  return {static_cast<cl_uint>(call.size(index)), static_cast<cl_uint>(call.size(index + 1))};
}

inline Size3 tripleAt(const Call& call, size_t index) {
  return {call.size(index), call.size(index + 1), call.size(index + 2)};
}

inline Napi::Value hasImageFormat(const Call& call) {
  return Napi::Boolean::New(call.env, call.resource<Context>(0)->hasImageFormat(formatAt(call, 1)));
}

inline Napi::Value createImage(const Call& call) {
  const auto type = static_cast<cl_uint>(call.size(1));
  return call.handleOf(Image::create(call.resource<Context>(0), type, formatAt(call, 2), tripleAt(call, 4)));
}

inline Napi::Value copyImage(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const auto source = call.resource<Image>(1, *queue->context);
  const auto target = call.resource<Image>(5, *queue->context);
  const Size3 from = tripleAt(call, 2), to = tripleAt(call, 6), box = tripleAt(call, 9);
  require(!source->pixels && !target->pixels, "An image1d_buffer_t is copied only to and from buffers");
  require(source != target && source->requireBox(from, box) == target->requireBox(to, box),
          "A copy takes two images of one format");
  return call.handleOf(queue->give([=](cl_command_queue id, cl_event* event) {
    source->cl.clEnqueueCopyImage(id, source->id(), target->id(), from.data(), to.data(), box.data(), 0, nullptr,
                                  event);
  }));
}

inline Napi::Value copyPixels(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const bool toImage = call.flag(1);
  const auto buffer = call.resource<Buffer>(2, *queue->context);
  const size_t offset = call.size(3);
  const auto image = call.resource<Image>(4, *queue->context);
  const Size3 origin = tripleAt(call, 5), box = tripleAt(call, 8);
  const size_t length = image->requireBox(origin, box);
  buffer->requireRange(offset, length);
  if (image->pixels) {
    const size_t at = origin[0] * (length / box[0]);
    return call.handleOf(toImage ? queue->copy(buffer, offset, image->pixels, at, length)
                                 : queue->copy(image->pixels, at, buffer, offset, length));
  }
  return call.handleOf(queue->give([=](cl_command_queue id, cl_event* event) {
    const Library& cl = image->cl;
    if (toImage) {
      cl.clEnqueueCopyBufferToImage(id, buffer->id(), image->id(), offset, origin.data(), box.data(), 0, nullptr,
                                    event);
    } else {
      cl.clEnqueueCopyImageToBuffer(id, image->id(), buffer->id(), origin.data(), box.data(), offset, 0, nullptr,
                                    event);
    }
  }));
}

// Rows of a buffer, as four arguments: the buffer, the offset and the two pitches.
struct Rows {
  Rows(const Call& call, size_t index, const Context& context, const Size3& box)
      : buffer(call.resource<Buffer>(index, context)),
        origin{call.size(index + 1), 0, 0},
        rowPitch(call.size(index + 2)),
        slicePitch(call.size(index + 3)) {
    require(box[0] > 0 && box[1] > 0 && box[2] > 0, "The box is empty");
    require(box[0] <= rowPitch && box[1] <= slicePitch / rowPitch && slicePitch % rowPitch == 0,
            "The pitches do not suit the box");
    const double length = static_cast<double>(slicePitch) * (box[2] - 1) + rowPitch * (box[1] - 1) + box[0];
    buffer->requireRange(origin[0], toSize(length));
  }

  std::shared_ptr<Buffer> buffer;
  Size3 origin;
  size_t rowPitch;
  size_t slicePitch;
};

inline Napi::Value copyRect(const Call& call) {
  const auto queue = call.resource<Queue>(0);
  const Size3 box = tripleAt(call, 9);
  const Rows from(call, 1, *queue->context, box), to(call, 5, *queue->context, box);
  require(from.buffer != to.buffer, "A rectangular copy takes two buffers");
  return call.handleOf(queue->give([=](cl_command_queue id, cl_event* event) {
    from.buffer->cl.clEnqueueCopyBufferRect(id, from.buffer->id(), to.buffer->id(), from.origin.data(),
                                            to.origin.data(), box.data(), from.rowPitch, from.slicePitch, to.rowPitch,
                                            to.slicePitch, 0, nullptr, event);
  }));
}

}  // namespace kernelport::bindings
