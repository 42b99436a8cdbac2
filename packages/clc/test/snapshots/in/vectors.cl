kernel void brighten(global uint* pixels, long first) {
  uchar4 pixel = as_uchar4(pixels[first + 1]);
  pixel.xz = pixel.zx;
  pixels[first] = popcount(as_uint(pixel));
}
