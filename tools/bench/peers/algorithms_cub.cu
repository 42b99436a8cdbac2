// The algorithms suite's work through CUB. A request is "WORK RUNS LENGTH", and its answer is the seconds of one run.
// Outputs and temporary memory are allocated once, outside the timed runs.
#include <chrono>
#include <cmath>
#include <cub/cub.cuh>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using Run = std::function<void()>;

constexpr int BINS = 256;
constexpr unsigned GROUP = 256;

static void must(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

static void check(bool isRight) {
  if (!isRight) throw std::runtime_error("the result is wrong");
}

// The memory of the latest work.
static std::vector<std::unique_ptr<void, cudaError_t (*)(void *)>> blocks;

template <class T> T *allocate(size_t length) {
  void *block;
  must(cudaMalloc(&block, length * sizeof(T)));
  blocks.emplace_back(block, cudaFree);
  return static_cast<T *>(block);
}

// Pinned memory is the quickest way to read a small result back.
static void *pinned;

template <class T> T readBack(const T *element) {
  must(cudaMemcpyAsync(pinned, element, sizeof(T), cudaMemcpyDeviceToHost));
  must(cudaStreamSynchronize(nullptr));
  return *static_cast<T *>(pinned);
}

// Kernelport's inputs, as kernels/inputs.cl makes them for the seed 1.
__device__ unsigned wordAt(unsigned index) {
  unsigned word = 0x9e3779b9u + index;
  word = (word ^ (word >> 16)) * 0x85ebca6bu;
  word = (word ^ (word >> 13)) * 0xc2b2ae35u;
  return word ^ (word >> 16);
}

struct Word {
  __device__ unsigned operator()(unsigned index) const { return wordAt(index); }
};
struct Float {
  __device__ float operator()(unsigned index) const { return (wordAt(index) >> 8) * 0x1p-24f; }
};
struct Index {
  __device__ unsigned operator()(unsigned index) const { return index; }
};
struct BelowHalf {
  __device__ bool operator()(float value) const { return value < 0.5f; }
};

template <class T, class Value> __global__ void fill(T *out, unsigned length, Value valueAt) {
  unsigned index = blockIdx.x * GROUP + threadIdx.x;
  if (index < length) out[index] = valueAt(index);
}

template <class T, class Value> T *filled(int length, Value valueAt) {
  T *out = allocate<T>(length);
  fill<<<(length + GROUP - 1) / GROUP, GROUP>>>(out, length, valueAt);
  return out;
}

// A CUB function, called with no temporary memory, says how much it needs. This allocates that and runs it once.
template <class Call> Run withTemporary(Call call) {
  size_t bytes = 0;
  must(call(nullptr, bytes));
  void *temporary = allocate<char>(bytes);
  Run run = [=]() mutable { must(call(temporary, bytes)); };
  run();
  return run;
}

// Whether a total of `count` random values is within six times their spread of what they should add up to.
static bool isNear(double total, double count, double mean) { return std::abs(total - count * mean) < 3 * std::sqrt(count); }

static Run sum(int n, bool waits) {
  float *x = filled<float>(n, Float{}), *out = allocate<float>(1);
  Run run = withTemporary([=](void *room, size_t &bytes) { return cub::DeviceReduce::Sum(room, bytes, x, out, n); });
  check(isNear(readBack(out), n, 0.5));
  if (!waits) return run;
  return [=] { run(), readBack(out); };
}

static Run scan(int n) {
  float *x = filled<float>(n, Float{}), *out = allocate<float>(n);
  Run run = withTemporary([=](void *room, size_t &bytes) { return cub::DeviceScan::InclusiveSum(room, bytes, x, out, n); });
  check(isNear(readBack(out + n - 1), n, 0.5));
  return run;
}

static Run histogram(int n) {
  auto *x = reinterpret_cast<unsigned char *>(filled<unsigned>(n / 4, Word{}));
  unsigned *out = allocate<unsigned>(BINS);
  Run run = withTemporary([=](void *room, size_t &bytes) {
    return cub::DeviceHistogram::HistogramEven(room, bytes, x, out, BINS + 1, 0, BINS, n);
  });
  int total = 0;
  for (int bin = 0; bin < BINS; bin++) total += readBack(out + bin);
  check(total == n && isNear(readBack(out), n, 1.0 / BINS));
  return run;
}

static Run filter(int n) {
  float *x = filled<float>(n, Float{}), *out = allocate<float>(n);
  int *count = allocate<int>(1);
  Run run = withTemporary([=](void *room, size_t &bytes) {
    return cub::DeviceSelect::If(room, bytes, x, out, count, n, BelowHalf{});
  });
  check(isNear(readBack(count), n, 0.5));
  return [=] { run(), readBack(count); };
}

template <class T> void checkAscending(const T *keys, int n) {
  for (int step = n / 64 + 1, i = step; i < n; i += step) check(readBack(keys + i - step) <= readBack(keys + i));
}

static Run sort(int n) {
  unsigned *x = filled<unsigned>(n, Word{}), *out = allocate<unsigned>(n);
  Run run = withTemporary([=](void *room, size_t &bytes) { return cub::DeviceRadixSort::SortKeys(room, bytes, x, out, n); });
  checkAscending(out, n);
  return run;
}

// As Kernelport's sort is timed: each run copies the keys, and sorts the copy.
static Run sortCopy(int n) {
  unsigned *x = filled<unsigned>(n, Word{}), *keys = allocate<unsigned>(n), *spare = allocate<unsigned>(n);
  auto sorted = std::make_shared<unsigned *>();
  Run run = withTemporary([=](void *room, size_t &bytes) {
    must(cudaMemcpyAsync(keys, x, n * sizeof *x, cudaMemcpyDeviceToDevice));
    cub::DoubleBuffer<unsigned> both(keys, spare);
    cudaError_t status = cub::DeviceRadixSort::SortKeys(room, bytes, both, n);
    *sorted = both.Current();
    return status;
  });
  checkAscending(*sorted, n);
  return run;
}

static Run argsort(int n) {
  float *x = filled<float>(n, Float{}), *keys = allocate<float>(n);
  unsigned *places = filled<unsigned>(n, Index{}), *out = allocate<unsigned>(n);
  Run run = withTemporary([=](void *room, size_t &bytes) {
    return cub::DeviceRadixSort::SortPairs(room, bytes, x, keys, places, out, n);
  });
  checkAscending(keys, n);
  check(readBack(x + readBack(out + n / 2)) == readBack(keys + n / 2));
  return run;
}

// Each makes the data for one length, checks one result, and gives the function to time.
static const std::map<std::string, Run (*)(int)> WORK = {
    {"sum", [](int n) { return sum(n, false); }},
    {"sum_and_wait", [](int n) { return sum(n, true); }},
    {"scan", scan},
    {"histogram", histogram},
    {"filter", filter},
    {"sort", sort},
    {"sort_copy", sortCopy},
    {"argsort", argsort},
};

static double seconds(const Run &run, int count) {
  if (count > 1) run();
  must(cudaDeviceSynchronize());
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; i++) run();
  must(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

int main() {
  if (cudaError_t status = cudaMallocHost(&pinned, sizeof(double))) {
    std::cerr << "error: " << cudaGetErrorString(status) << std::endl;
    return 1;
  }
  std::cout << "ready" << std::endl;
  std::map<std::string, Run> runs;
  std::string work;
  for (int count, length, latestLength = 0; std::cin >> work >> count >> length;) {
    try {
      // A row may take turns between two kinds of work, so those of one length are kept together.
      if (length != latestLength) runs.clear(), blocks.clear();
      latestLength = length;
      if (!runs.count(work)) runs.emplace(work, WORK.at(work)(length));
      std::cout << seconds(runs[work], count) << std::endl;
    } catch (const std::exception &error) {
      std::cout << "error: " << error.what() << std::endl;
    }
  }
  blocks.clear();
}
