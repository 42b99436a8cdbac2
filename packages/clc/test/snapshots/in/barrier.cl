kernel void mirror(global int* data, global int* total) {
  local int tile[16];
  int l = get_local_id(0);
  tile[l] = data[l];
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(total, tile[15 - l]);
}
