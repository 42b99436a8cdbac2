// Each group of 8 × 8 items paints its mean colour, as one tile
// of a mosaic. But an item may read `tile` before the others have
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

  float4 sum = 0.0f;
  for (int i = 0; i < SIDE * SIDE; i++) sum += tile[i];
  write_imagef(pixels, at, sum / (SIDE * SIDE));
}
