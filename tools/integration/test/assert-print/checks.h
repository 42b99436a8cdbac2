#define CHECK_RANGE(i, n) \
  do { assert_ge(i, 0); assert_lt(i, n); } while (0)

int element(global const int* values, int i, int n) {
  CHECK_RANGE(i, n);
  return i < n ? values[i] : 0;
}
