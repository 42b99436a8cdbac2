// C = alpha * A * B + beta * C in the manner of a tuned library: tiles in local memory, and a block of sums in each
// item's registers. A is stored by columns and B by rows, and the sizes are multiples of the tile's.
#define TILE_M 128
#define TILE_N 128
#define TILE_K 16
#define ITEMS_M 16
#define ITEMS_N 16
#define STEP_K 2
#define WIDTH 4
#define VECTORS_M (TILE_M / ITEMS_M / WIDTH)
#define VECTORS_N (TILE_N / ITEMS_N / WIDTH)

typedef float real;
typedef float4 vector;

#define ADD_PRODUCT(sum, a, b) sum += a * b

inline vector add_scaled(vector sum, const vector a, const real b) {
  ADD_PRODUCT(sum.x, a.x, b);
  ADD_PRODUCT(sum.y, a.y, b);
  ADD_PRODUCT(sum.z, a.z, b);
  ADD_PRODUCT(sum.w, a.w, b);
  return sum;
}

inline void load_tile(local vector* tile, const global vector* restrict matrix, const int size, const int side,
                      const int group, const int item, const int firstK) {
  const int across = item % 32, down = item / 32;
#pragma unroll
  for (int i = 0; i < side / WIDTH / 32; i += 1) {
#pragma unroll
    for (int j = 0; j < TILE_K / 8; j += 1) {
      const int position = across + i * 32, k = j + down * (TILE_K / 8);
      tile[k * (side / WIDTH) + position] = matrix[(firstK + k) * (size / WIDTH) + group * (side / WIDTH) + position];
    }
  }
}

inline vector from_a(local vector* tile, const int m, const int k) {
  return tile[k * (TILE_M / WIDTH) + get_local_id(0) + m * ITEMS_M];
}

inline vector from_b(local vector* tile, const int n, const int k) {
  return tile[k * (TILE_N / WIDTH) + get_local_id(1) + n * ITEMS_N];
}

inline void store_result(global vector* c, const vector sum, const int m, const int n, const int sizeM,
                         const real alpha, const real beta) {
  const int row = get_group_id(0) * (TILE_M / WIDTH) + get_local_id(0) + m * ITEMS_M;
  const int column = get_group_id(1) * TILE_N + (get_local_id(1) + n / WIDTH * ITEMS_N) * WIDTH + n % WIDTH;
  const int index = column * (sizeM / WIDTH) + row;
  c[index] = beta == 0 ? alpha * sum : alpha * sum + beta * c[index];
}

kernel __attribute__((reqd_work_group_size(ITEMS_M, ITEMS_N, 1)))
void gemm(global vector* c, const global vector* restrict a, const global vector* restrict b, const int sizeM,
          const int sizeN, const int sizeK, const real alpha, const real beta) {
  local vector tileA[TILE_K * TILE_M / WIDTH], tileB[TILE_K * TILE_N / WIDTH];
  vector partA[VECTORS_M], partB[VECTORS_N], sums[VECTORS_N * WIDTH * VECTORS_M];
  const int item = get_local_id(0) + ITEMS_M * get_local_id(1);

#pragma unroll
  for (int i = 0; i < VECTORS_N * WIDTH * VECTORS_M; i += 1) sums[i] = 0;

  for (int firstK = 0; firstK < sizeK; firstK += TILE_K) {
    load_tile(tileA, a, sizeM, TILE_M, get_group_id(0), item, firstK);
    load_tile(tileB, b, sizeN, TILE_N, get_group_id(1), item, firstK);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int outer = 0; outer < TILE_K; outer += STEP_K) {
#pragma unroll
      for (int inner = 0; inner < STEP_K; inner += 1) {
        int k = outer + inner;
#pragma unroll
        for (int m = 0; m < VECTORS_M; m += 1) partA[m] = from_a(tileA, m, k);
#pragma unroll
        for (int n = 0; n < VECTORS_N; n += 1) partB[n] = from_b(tileB, n, k);
#pragma unroll
        for (int n = 0; n < VECTORS_N; n += 1) {
#pragma unroll
          for (int m = 0; m < VECTORS_M; m += 1) {
            sums[(n * WIDTH + 0) * VECTORS_M + m] = add_scaled(sums[(n * WIDTH + 0) * VECTORS_M + m], partA[m], partB[n].x);
            sums[(n * WIDTH + 1) * VECTORS_M + m] = add_scaled(sums[(n * WIDTH + 1) * VECTORS_M + m], partA[m], partB[n].y);
            sums[(n * WIDTH + 2) * VECTORS_M + m] = add_scaled(sums[(n * WIDTH + 2) * VECTORS_M + m], partA[m], partB[n].z);
            sums[(n * WIDTH + 3) * VECTORS_M + m] = add_scaled(sums[(n * WIDTH + 3) * VECTORS_M + m], partA[m], partB[n].w);
          }
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int n = 0; n < VECTORS_N * WIDTH; n += 1) {
#pragma unroll
    for (int m = 0; m < VECTORS_M; m += 1) store_result(c, sums[n * VECTORS_M + m], m, n, sizeM, alpha, beta);
  }
}
