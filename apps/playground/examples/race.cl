// Each group of 8 × 8 items turns its tile of the photo upside
// down. But an item may read `tile` before its partner has
// written it. Choose the checked device, which names the lines,
// and mend the kernel by putting the barrier back.

#define SIDE 8

__attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
kernel void draw(write_only image2d_t pixels,
                 read_only image2d_t photo, sampler_t sampler) {
  local float4 tile[SIDE * SIDE];
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 p = (convert_float2(at) + 0.5f) / get_image_width(pixels);

  int mine = get_local_id(1) * SIDE + get_local_id(0);
  tile[mine] = read_imagef(photo, sampler, p);
  // barrier(CLK_LOCAL_MEM_FENCE);

  write_imagef(pixels, at, tile[SIDE * SIDE - 1 - mine]);
}
