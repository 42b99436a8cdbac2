#pragma once

#include "launch.h"

namespace kernelport {

// An image. To a launch it is memory that is always given whole, so it shares a buffer's bookkeeping.
class Image : public Buffer {
 public:
  // `extent` has an array's layers after its last coordinate, as OpenCL's commands do.
  static std::shared_ptr<Image> create(const std::shared_ptr<Context>& context, cl_uint type, cl_image_format format,
                                       const Size3& extent) {
    require(context->hasImageFormat(format), "The device has no images of this format");
    require(type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER, "This is no type of image");
    const bool hasDepth = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool isLine = type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    require((hasDepth || extent[2] == 1) && (!isLine || extent[1] == 1), "The size has too many dimensions");
    const double bytes = static_cast<double>(pixelBytesOf(format)) * extent[0] * extent[1] * extent[2];
    require(bytes > 0 && bytes <= context->device->maxBufferBytes, "The device cannot hold an image of this size");

    const auto image = std::make_shared<Image>(context, static_cast<size_t>(bytes), format, extent);
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) image->pixels = Buffer::create(context, image->size, nullptr);
    if (context->direct) {
      image->allocate(type);
      image->id();
    } else {
      context->service->post([image, type] { image->allocate(type); });
    }
    return image;
  }

  Image(const std::shared_ptr<Context>& context, size_t size, cl_image_format format, const Size3& extent)
      : Buffer(context, size), format(format), extent(extent) {}

  // Checks a box of pixels, and gives its length in bytes.
  size_t requireBox(const Size3& origin, const Size3& box) const {
    for (size_t axis = 0; axis < 3; axis++) {
      require(box[axis] > 0 && origin[axis] + box[axis] <= extent[axis], "The box is empty or outside the image");
    }
    return box[0] * box[1] * box[2] * pixelBytesOf(format);
  }

  const cl_image_format format;
  const Size3 extent;
  // The memory of an image1d_buffer_t. Copies go to it, since PoCL 3.1 crashes on those to the image.
  std::shared_ptr<Buffer> pixels;

 private:
  // 0 for a format that Kernelport does not use.
  static size_t pixelBytesOf(cl_image_format format) {
    const cl_uint order = format.image_channel_order;
    const size_t channels = order == CL_R ? 1 : order == CL_RG ? 2 : order == CL_RGBA || order == CL_BGRA ? 4 : 0;
    switch (format.image_channel_data_type) {
      case CL_SNORM_INT8:
      case CL_UNORM_INT8:
      case CL_SIGNED_INT8:
      case CL_UNSIGNED_INT8:
        return channels;
      case CL_SIGNED_INT16:
      case CL_UNSIGNED_INT16:
      case CL_HALF_FLOAT:
        return 2 * channels;
      case CL_SIGNED_INT32:
      case CL_UNSIGNED_INT32:
      case CL_FLOAT:
        return 4 * channels;
      default:
        return 0;
    }
  }

  void allocate(cl_uint type) {
    const size_t layers = extent[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
    id_.capture([&] {
      cl_image_desc shape{};
      shape.image_type = type;
      shape.image_width = extent[0];
      shape.image_height = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : extent[1];
      shape.image_depth = type == CL_MEM_OBJECT_IMAGE3D ? extent[2] : 1;
      shape.image_array_size = type == CL_MEM_OBJECT_IMAGE3D ? 1 : layers;
      shape.buffer = pixels ? pixels->id() : nullptr;
      return cl.clCreateImage.create(context->id, pixels ? CL_MEM_READ_WRITE : memoryFlags(), &format, &shape, nullptr);
    });
  }
};

}  // namespace kernelport
