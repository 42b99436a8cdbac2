// An OpenCL library that passes calls on to the system's, with the faults that its -D options ask for. What it does
// not define is found in the system's library, to which it is linked.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

static cl_int tell(const char* text, void* answer, size_t* size) {
  if (answer) strcpy(answer, text);
  if (size) *size = strlen(text) + 1;
  return CL_SUCCESS;
}

#ifdef BAD_PLATFORMS
// Three more platforms ahead of the real ones. A platform's id points at its name.
static char empty[] = "Empty", broken[] = "Broken", old[] = "Old";

static int is_added(cl_platform_id id) { return (char*)id == empty || (char*)id == broken || (char*)id == old; }

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* ids, cl_uint* count) {
  if (ids) memcpy(ids, (void*[]){empty, broken, old}, 3 * sizeof *ids);
  const cl_int status = REAL(clGetPlatformIDs)(ids ? room - 3 : 0, ids ? ids + 3 : NULL, count);
  if (count) *count += 3;
  return status;
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  if (!is_added(id)) return REAL(clGetPlatformInfo)(id, query, room, answer, size);
  const char* version = (char*)id == old ? "OpenCL 1.1" : "OpenCL 3.0";
  return tell(query == CL_PLATFORM_VERSION ? version : (char*)id, answer, size);
}

cl_int clGetDeviceIDs(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id* ids, cl_uint* count) {
  if (!is_added(id)) return REAL(clGetDeviceIDs)(id, type, room, ids, count);
  return (char*)id == empty ? CL_DEVICE_NOT_FOUND : CL_OUT_OF_HOST_MEMORY;
}
#endif

#ifdef CUTS_ENVIRONMENT
// As some builds of the Khronos loader do while they split the list.
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* ids, cl_uint* count) {
  static int started;
  if (!started++) strtok(getenv("OCL_ICD_FILENAMES"), ":");
  return REAL(clGetPlatformIDs)(room, ids, count);
}
#endif

#ifdef DISCRETE
// Memory of its own, as on a graphics card.
cl_int clGetDeviceInfo(cl_device_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  const cl_int status = REAL(clGetDeviceInfo)(id, query, room, answer, size);
  if (query == CL_DEVICE_HOST_UNIFIED_MEMORY) *(cl_bool*)answer = CL_FALSE;
  return status;
}
#endif

#ifdef NO_SNORM
// As NVIDIA's driver, which has no images of 8-bit signed normalized channels.
cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                                  cl_image_format* formats, cl_uint* count) {
  const cl_int status = REAL(clGetSupportedImageFormats)(context, flags, type, room, formats, count);
  for (cl_uint i = 0; i < room; i++) {
    if (formats[i].image_channel_data_type == CL_SNORM_INT8) formats[i].image_channel_data_type = CL_SNORM_INT16;
  }
  return status;
}
#endif

#ifdef LATE_WRITES
// A card that fetches the data of each write some milliseconds after the call.
#include <pthread.h>

static void* open_later(void* gate) {
  usleep(3000);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clReleaseEvent(gate);
  return NULL;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void* data, cl_uint waits, const cl_event* list, cl_event* event) {
  cl_context context;
  clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  const cl_int status = REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, data, 1, &gate, event);
  pthread_t thread;
  pthread_create(&thread, NULL, open_later, gate);
  pthread_detach(thread);
  return status;
}
#endif

#ifdef NO_ARGUMENT_INFO
// As NVIDIA's compiler treats a program in which a kernel has no parameters.
static _Atomic int choked;

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*callback)(cl_program, void*), void* data) {
  choked = strstr(options, "-cl-kernel-arg-info") != NULL;
  return choked ? CL_BUILD_PROGRAM_FAILURE : REAL(clBuildProgram)(program, count, devices, options, callback, data);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id id, cl_uint query, size_t room, void* answer,
                             size_t* size) {
  return tell(choked ? "ptxas fatal   : Parsing error near '}': syntax error" : "", answer, size);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_uint query, size_t room, void* answer, size_t* size) {
  return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
}
#endif

#ifdef MAX_BUFFERS
static _Atomic int live_buffers;

static void count_release(cl_mem buffer, void* unused) { live_buffers--; }

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* contents, cl_int* status) {
  const int counts = !(flags & CL_MEM_ALLOC_HOST_PTR);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (counts && live_buffers == MAX_BUFFERS) return NULL;
  cl_mem buffer = REAL(clCreateBuffer)(context, flags, size, contents, status);
  if (counts && clSetMemObjectDestructorCallback(buffer, count_release, NULL) == CL_SUCCESS) live_buffers++;
  return buffer;
}
#endif

#if defined(FAULTS) || defined(HANGS) || defined(REFUSES)
// The first launch goes wrong.
static _Atomic int launched;

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* list,
                              cl_event* event) {
#ifdef REFUSES
  if (!launched++) return CL_OUT_OF_RESOURCES;
#endif
  launched = 1;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, list, event);
}
#endif

#ifdef FAULTS
// What NVIDIA's driver does after a wild store.
cl_int clGetEventInfo(cl_event event, cl_uint query, size_t room, void* answer, size_t* size) {
  const cl_int status = REAL(clGetEventInfo)(event, query, room, answer, size);
  if (launched) *(cl_int*)answer = -9999;
  return status;
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  const cl_int status = REAL(clWaitForEvents)(count, events);
  return launched ? -9999 : status;
}
#endif

#ifdef HANGS
// A remote device whose server dies: it is no longer available, and calls that need the server never return.
static void hang_once_launched(void) {
  while (launched) pause();
}

cl_int clGetDeviceInfo(cl_device_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  const cl_int status = REAL(clGetDeviceInfo)(id, query, room, answer, size);
  if (query == CL_DEVICE_AVAILABLE) *(cl_bool*)answer = !launched;
  if (query == CL_DEVICE_VERSION && answer) strcpy(answer, "OpenCL 3.0 remote");
  return status;
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  hang_once_launched();
  return REAL(clWaitForEvents)(count, events);
}

cl_int clFinish(cl_command_queue queue) {
  hang_once_launched();
  return REAL(clFinish)(queue);
}
#endif

#ifdef TRIPLES
// Negates each 3-component vector that follows another in a list, and appends every source to the file LIBRARY.log. The
// driver's version is the library's path, so that what was found out about one such library says nothing of the next.
#include <regex.h>
#include <stdio.h>

static const char* own_path(void) {
  Dl_info info;
  dladdr(own_path, &info);
  return info.dli_fname;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  if (query == CL_DRIVER_VERSION) return tell(own_path(), answer, size);
  return REAL(clGetDeviceInfo)(id, query, room, answer, size);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status) {
  char* path;
  asprintf(&path, "%s.log", own_path());
  FILE* log = fopen(path, "a");
  fprintf(log, "%s\f", *texts);
  fclose(log);

#ifdef ONLY_LOGS
  return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
#endif
  regex_t triple;
  regcomp(&triple, "[0-9]\\),[ \n]*\\([a-z]+3\\)", REG_EXTENDED);
  char* changed = calloc(2, *lengths + 1);
  char* end = changed;
  const char* rest = *texts;
  for (regmatch_t match; regexec(&triple, rest, 1, &match, 0) == 0; rest += match.rm_so + 3) {
    end = stpcpy(mempcpy(end, rest, match.rm_so + 3), "-");
  }
  strcpy(end, rest);
  return REAL(clCreateProgramWithSource)(context, 1, (const char**)&changed, NULL, status);
}
#endif

#ifdef APPLE
// What is reported of Apple silicon. Every command takes 24 ticks, which is a microsecond.
cl_int clGetPlatformInfo(cl_platform_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  if (query == CL_PLATFORM_NAME) return tell("Apple", answer, size);
  return REAL(clGetPlatformInfo)(id, query, room, answer, size);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  const cl_int status = REAL(clGetDeviceInfo)(id, query, room, answer, size);
  if (query == CL_DEVICE_VENDOR_ID) *(cl_uint*)answer = 0x1027f00;
  if (query == CL_DEVICE_TYPE) *(cl_device_type*)answer = CL_DEVICE_TYPE_GPU;
  return status;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t width, size_t offset,
                           size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
  static const char garbage[128] = {0x55};
  return REAL(clEnqueueFillBuffer)(queue, buffer, event ? pattern : garbage, width, offset, size, waits, list, event);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_uint query, size_t room, void* answer, size_t* size) {
  *(cl_ulong*)answer = query == CL_PROFILING_COMMAND_END ? 1024 : 1000;
  return CL_SUCCESS;
}
#endif

#ifdef NVIDIA
cl_int clGetDeviceInfo(cl_device_id id, cl_uint query, size_t room, void* answer, size_t* size) {
  const cl_int status = REAL(clGetDeviceInfo)(id, query, room, answer, size);
  if (query == CL_DEVICE_VENDOR_ID) *(cl_uint*)answer = 0x10de;
  return status;
}

// It tells of each sub-buffer that is made or released.
cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void* info, cl_int* status) {
  write(STDOUT_FILENO, "+", 1);
  return REAL(clCreateSubBuffer)(buffer, flags, type, info, status);
}

cl_int clReleaseMemObject(cl_mem memory) {
  cl_mem parent = NULL;
  clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
  if (parent) write(STDOUT_FILENO, "-", 1);
  return REAL(clReleaseMemObject)(memory);
}

// It refuses the far fills that would hang the real driver, and from half as far.
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t width, size_t offset,
                           size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
  if ((offset + size) / width > 1 << 30) return CL_INVALID_VALUE;
  return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, width, offset, size, waits, list, event);
}
#endif
