// Each work-item stores the square of its id. One of the assertions is wrong on purpose.

ulong square(uint n) {
  ulong result = (ulong)n * n;
  assert_ge(result, n);
  return result;
}

kernel void squares(global ulong* out, uint count) {
  uint id = get_global_id(0);
  assert_lt(id, count);
  out[id] = square(id);

  if (id == 0) {
    PRINT("%u groups of %u items", get_num_groups(0), get_local_size(0));
    PRINT("int %d, uint %u", INT_MIN, UINT_MAX);
    PRINT("long %ld, ulong %lu", LONG_MIN, ULONG_MAX);
    PRINT("float %f, float4 %.1v4hlf", M_PI_F, (float4)(1, 2, 3, 4) / 2);
  }
  PRINT_IF(id == count - 1, "the last square is %lu", out[id]);

  assert_msg(id + 1 < count, "item %u has no neighbour on its right", id);
}
