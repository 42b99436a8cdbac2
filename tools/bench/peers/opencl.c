// OpenCL driven by hand, as tightly as the API allows: no events, and only the argument that changes is set again.
// Usage: opencl PLATFORM DEVICE KERNEL_FILE. Each request is a line "WORK COUNT SIZE"; the answer is in seconds.
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ITEMS = 64, GROUP = 256, MAX_IDS = 64 };

static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_int status;

static void expect(int condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "error: %s (status %d)\n", what, status);
  exit(1);
}

#define CHECK(call) expect((status = (call)) == CL_SUCCESS, #call)

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static void open_device(cl_uint platform, cl_uint device, const char* path) {
  static char text[1 << 16];
  cl_platform_id platforms[MAX_IDS];
  cl_device_id devices[MAX_IDS];
  cl_uint count;
  CHECK(clGetPlatformIDs(MAX_IDS, platforms, &count));
  expect(platform < count, "no such platform");
  CHECK(clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MAX_IDS, devices, &count));
  expect(device < count, "no such device");
  context = clCreateContext(NULL, 1, &devices[device], NULL, NULL, &status);
  queue = clCreateCommandQueue(context, devices[device], 0, &status);
  FILE* file = fopen(path, "r");
  expect(queue && file && fread(text, 1, sizeof text - 1, file), "cannot open the device or the kernel file");
  fclose(file);
  program = clCreateProgramWithSource(context, 1, &(const char*){text}, NULL, &status);
  CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
}

static cl_mem filled_buffer(size_t bytes, const void* word) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
  CHECK(clEnqueueFillBuffer(queue, buffer, word, 4, 0, bytes, 0, NULL, NULL));
  CHECK(clFinish(queue));
  return buffer;
}

static cl_kernel bound_kernel(const char* name, cl_mem y, cl_mem x) {
  cl_kernel kernel = clCreateKernel(program, name, &status);
  CHECK(clSetKernelArg(kernel, 0, sizeof y, &y));
  CHECK(clSetKernelArg(kernel, 1, sizeof x, &x));
  return kernel;
}

static void release(cl_kernel kernel, cl_mem y, cl_mem x) {
  clReleaseKernel(kernel);
  clReleaseMemObject(y);
  clReleaseMemObject(x);
}

// A group of 0 leaves its size to the driver.
static double launches(cl_uint count, size_t group, int read_each) {
  const size_t items = ITEMS;
  cl_uint result[ITEMS];
  cl_mem y = filled_buffer(sizeof result, &(cl_uint){0});
  cl_mem x = filled_buffer(sizeof result, &(cl_uint){1});
  cl_kernel kernel = bound_kernel("accumulate", y, x);
  const double start = now();
  for (cl_uint step = 0; step < count; step++) {
    CHECK(clSetKernelArg(kernel, 2, sizeof step, &step));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group ? &group : NULL, 0, NULL, NULL));
    if (read_each) CHECK(clEnqueueReadBuffer(queue, y, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
  }
  CHECK(clFinish(queue));
  const double elapsed = now() - start;
  CHECK(clEnqueueReadBuffer(queue, y, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
  expect(result[ITEMS - 1] == (cl_uint)((cl_ulong)count * (count + 1) / 2), "wrong sum");
  release(kernel, y, x);
  return elapsed;
}

static double saxpy(cl_uint count, size_t floats) {
  const size_t items = floats / 4, group = GROUP;
  const float a = 2;
  float last;
  cl_mem y = filled_buffer(floats * 4, &(float){0});
  cl_mem x = filled_buffer(floats * 4, &(float){1});
  cl_kernel kernel = bound_kernel("saxpy", y, x);
  CHECK(clSetKernelArg(kernel, 2, sizeof a, &a));
  const double start = now();
  for (cl_uint run = 0; run < count; run++) {
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  }
  CHECK(clFinish(queue));
  const double elapsed = now() - start;
  CHECK(clEnqueueReadBuffer(queue, y, CL_TRUE, floats * 4 - 4, 4, &last, 0, NULL, NULL));
  expect(last == a * count, "wrong saxpy");
  release(kernel, y, x);
  return elapsed;
}

// The memory is made and touched once, so that no transfer pays for page faults.
static double transfer(int writing, int pinned, size_t bytes) {
  static cl_mem buffer;
  static void* hosts[2];
  static size_t made;
  if (!buffer) {
    made = bytes;
    buffer = filled_buffer(bytes, &(cl_uint){0});
    cl_mem staging = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    hosts[0] = malloc(bytes);
    hosts[1] =
        clEnqueueMapBuffer(queue, staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    expect(hosts[0] && hosts[1], "out of host memory");
    memset(hosts[0], 1, bytes);
    memset(hosts[1], 1, bytes);
  }
  expect(bytes == made, "transfers must all be of one size");
  const double start = now();
  if (writing)
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, hosts[pinned], 0, NULL, NULL));
  else
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, hosts[pinned], 0, NULL, NULL));
  CHECK(clFinish(queue));
  return now() - start;
}

static double answer(const char* work, cl_uint count, size_t size) {
  if (!strcmp(work, "launch")) return launches(count, size, 0);
  if (!strcmp(work, "round-trip")) return launches(count, size, 1);
  if (!strcmp(work, "saxpy")) return saxpy(count, size);
  expect(strstr(work, "write-") || strstr(work, "read-"), "unknown work");
  return transfer(strstr(work, "write-") != NULL, strstr(work, "pinned") != NULL, size);
}

int main(int argc, char** argv) {
  char work[32];
  cl_uint count;
  size_t size;
  expect(argc == 4, "usage: opencl PLATFORM DEVICE KERNEL_FILE");
  setvbuf(stdout, NULL, _IOLBF, 0);
  open_device(atoi(argv[1]), atoi(argv[2]), argv[3]);
  puts("ready");
  while (scanf("%31s %u %zu", work, &count, &size) == 3) printf("%.9f\n", answer(work, count, size));
  return 0;
}
