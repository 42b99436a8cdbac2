// The part of the OpenCL 1.2 ABI that the addon uses, so that it builds with no SDK. The lists are macros so that a
// test can hold each entry against the Khronos headers.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef _WIN32
#define KP_CALL __stdcall
#else
#define KP_CALL
#endif

using cl_int = std::int32_t;
using cl_uint = std::uint32_t;
using cl_ulong = std::uint64_t;
using cl_platform_id = struct _cl_platform_id*;
using cl_device_id = struct _cl_device_id*;
using cl_context = struct _cl_context*;
using cl_command_queue = struct _cl_command_queue*;
using cl_mem = struct _cl_mem*;
using cl_program = struct _cl_program*;
using cl_kernel = struct _cl_kernel*;
using cl_sampler = struct _cl_sampler*;
using cl_event = struct _cl_event*;

struct BufferRegion {
  size_t origin;
  size_t size;
};

// Functions take these by pointer, so in the test they must be the Khronos headers' own.
#ifndef CL_VERSION_1_2
struct cl_image_format {
  cl_uint image_channel_order;
  cl_uint image_channel_data_type;
};

struct cl_image_desc {
  cl_uint image_type;
  size_t image_width;
  size_t image_height;
  size_t image_depth;
  size_t image_array_size;
  size_t image_row_pitch;
  size_t image_slice_pitch;
  cl_uint num_mip_levels;
  cl_uint num_samples;
  cl_mem buffer;
};
#endif

using ContextCallback = void(KP_CALL*)(const char*, const void*, size_t, void*);
using BuildCallback = void(KP_CALL*)(cl_program, void*);

// The parameters that end every query, and every command.
#define KP_QUERY cl_uint, size_t, void*, size_t*
#define KP_EVENTS cl_uint, const cl_event*, cl_event*

#define KP_FUNCTIONS(X)                                                                                             \
  X(clGetPlatformIDs, cl_int, (cl_uint, cl_platform_id*, cl_uint*))                                                 \
  X(clGetPlatformInfo, cl_int, (cl_platform_id, KP_QUERY))                                                          \
  X(clGetDeviceIDs, cl_int, (cl_platform_id, cl_ulong, cl_uint, cl_device_id*, cl_uint*))                           \
  X(clGetDeviceInfo, cl_int, (cl_device_id, KP_QUERY))                                                              \
  X(clCreateContext, cl_context, (const intptr_t*, cl_uint, const cl_device_id*, ContextCallback, void*, cl_int*))  \
  X(clGetContextInfo, cl_int, (cl_context, KP_QUERY))                                                               \
  X(clReleaseContext, cl_int, (cl_context))                                                                         \
  X(clCreateCommandQueue, cl_command_queue, (cl_context, cl_device_id, cl_ulong, cl_int*))                          \
  X(clFlush, cl_int, (cl_command_queue))                                                                            \
  X(clFinish, cl_int, (cl_command_queue))                                                                           \
  X(clReleaseCommandQueue, cl_int, (cl_command_queue))                                                              \
  X(clCreateBuffer, cl_mem, (cl_context, cl_ulong, size_t, void*, cl_int*))                                         \
  X(clCreateSubBuffer, cl_mem, (cl_mem, cl_ulong, cl_uint, const void*, cl_int*))                                   \
  X(clGetSupportedImageFormats, cl_int, (cl_context, cl_ulong, cl_uint, cl_uint, cl_image_format*, cl_uint*))       \
  X(clCreateImage, cl_mem, (cl_context, cl_ulong, const cl_image_format*, const cl_image_desc*, void*, cl_int*))    \
  X(clCreateSampler, cl_sampler, (cl_context, cl_uint, cl_uint, cl_uint, cl_int*))                                  \
  X(clReleaseSampler, cl_int, (cl_sampler))                                                                         \
  X(clGetMemObjectInfo, cl_int, (cl_mem, KP_QUERY))                                                                 \
  X(clReleaseMemObject, cl_int, (cl_mem))                                                                           \
  X(clCreateProgramWithSource, cl_program, (cl_context, cl_uint, const char**, const size_t*, cl_int*))             \
  X(clCreateProgramWithBinary, cl_program,                                                                          \
    (cl_context, cl_uint, const cl_device_id*, const size_t*, const unsigned char**, cl_int*, cl_int*))             \
  X(clBuildProgram, cl_int, (cl_program, cl_uint, const cl_device_id*, const char*, BuildCallback, void*))          \
  X(clGetProgramInfo, cl_int, (cl_program, KP_QUERY))                                                               \
  X(clGetProgramBuildInfo, cl_int, (cl_program, cl_device_id, KP_QUERY))                                            \
  X(clReleaseProgram, cl_int, (cl_program))                                                                         \
  X(clCreateKernel, cl_kernel, (cl_program, const char*, cl_int*))                                                  \
  X(clGetKernelInfo, cl_int, (cl_kernel, KP_QUERY))                                                                 \
  X(clGetKernelArgInfo, cl_int, (cl_kernel, cl_uint, KP_QUERY))                                                     \
  X(clGetKernelWorkGroupInfo, cl_int, (cl_kernel, cl_device_id, KP_QUERY))                                          \
  X(clSetKernelArg, cl_int, (cl_kernel, cl_uint, size_t, const void*))                                              \
  X(clReleaseKernel, cl_int, (cl_kernel))                                                                           \
  X(clEnqueueReadBuffer, cl_int, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, void*, KP_EVENTS))             \
  X(clEnqueueWriteBuffer, cl_int, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, const void*, KP_EVENTS))      \
  X(clEnqueueCopyBuffer, cl_int, (cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, KP_EVENTS))             \
  X(clEnqueueFillBuffer, cl_int, (cl_command_queue, cl_mem, const void*, size_t, size_t, size_t, KP_EVENTS))        \
  X(clEnqueueCopyBufferRect, cl_int,                                                                                \
    (cl_command_queue, cl_mem, cl_mem, const size_t*, const size_t*, const size_t*, size_t, size_t, size_t, size_t, \
     KP_EVENTS))                                                                                                    \
  X(clEnqueueCopyImage, cl_int,                                                                                     \
    (cl_command_queue, cl_mem, cl_mem, const size_t*, const size_t*, const size_t*, KP_EVENTS))                     \
  X(clEnqueueCopyImageToBuffer, cl_int,                                                                             \
    (cl_command_queue, cl_mem, cl_mem, const size_t*, const size_t*, size_t, KP_EVENTS))                            \
  X(clEnqueueCopyBufferToImage, cl_int,                                                                             \
    (cl_command_queue, cl_mem, cl_mem, size_t, const size_t*, const size_t*, KP_EVENTS))                            \
  X(clEnqueueMapBuffer, void*, (cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t, KP_EVENTS, cl_int*))   \
  X(clEnqueueUnmapMemObject, cl_int, (cl_command_queue, cl_mem, void*, KP_EVENTS))                                  \
  X(clEnqueueNDRangeKernel, cl_int,                                                                                 \
    (cl_command_queue, cl_kernel, cl_uint, const size_t*, const size_t*, const size_t*, KP_EVENTS))                 \
  X(clEnqueueMarkerWithWaitList, cl_int, (cl_command_queue, KP_EVENTS))                                             \
  X(clWaitForEvents, cl_int, (cl_uint, const cl_event*))                                                            \
  X(clGetEventInfo, cl_int, (cl_event, KP_QUERY))                                                                   \
  X(clGetEventProfilingInfo, cl_int, (cl_event, KP_QUERY))                                                          \
  X(clReleaseEvent, cl_int, (cl_event))

#define KP_CONSTANTS(X)                                     \
  X(CL_FALSE, 0)                                            \
  X(CL_TRUE, 1)                                             \
  X(CL_PLATFORM_VERSION, 0x0901)                            \
  X(CL_PLATFORM_NAME, 0x0902)                               \
  X(CL_PLATFORM_VENDOR, 0x0903)                             \
  X(CL_DEVICE_TYPE_CPU, 1 << 1)                             \
  X(CL_DEVICE_TYPE_GPU, 1 << 2)                             \
  X(CL_DEVICE_TYPE_ACCELERATOR, 1 << 3)                     \
  X(CL_DEVICE_TYPE_ALL, 0xFFFFFFFF)                         \
  X(CL_DEVICE_TYPE, 0x1000)                                 \
  X(CL_DEVICE_VENDOR_ID, 0x1001)                            \
  X(CL_DEVICE_MAX_COMPUTE_UNITS, 0x1002)                    \
  X(CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)                  \
  X(CL_DEVICE_MAX_WORK_ITEM_SIZES, 0x1005)                  \
  X(CL_DEVICE_MAX_CLOCK_FREQUENCY, 0x100C)                  \
  X(CL_DEVICE_ADDRESS_BITS, 0x100D)                         \
  X(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010)                   \
  X(CL_DEVICE_IMAGE2D_MAX_WIDTH, 0x1011)                    \
  X(CL_DEVICE_IMAGE2D_MAX_HEIGHT, 0x1012)                   \
  X(CL_DEVICE_IMAGE3D_MAX_WIDTH, 0x1013)                    \
  X(CL_DEVICE_IMAGE3D_MAX_HEIGHT, 0x1014)                   \
  X(CL_DEVICE_IMAGE3D_MAX_DEPTH, 0x1015)                    \
  X(CL_DEVICE_IMAGE_SUPPORT, 0x1016)                        \
  X(CL_DEVICE_MAX_PARAMETER_SIZE, 0x1017)                   \
  X(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 0x1019)                  \
  X(CL_DEVICE_GLOBAL_MEM_SIZE, 0x101F)                      \
  X(CL_DEVICE_LOCAL_MEM_SIZE, 0x1023)                       \
  X(CL_DEVICE_ENDIAN_LITTLE, 0x1026)                        \
  X(CL_DEVICE_AVAILABLE, 0x1027)                            \
  X(CL_DEVICE_QUEUE_PROPERTIES, 0x102A /* deprecated */)    \
  X(CL_DEVICE_NAME, 0x102B)                                 \
  X(CL_DEVICE_VENDOR, 0x102C)                               \
  X(CL_DRIVER_VERSION, 0x102D)                              \
  X(CL_DEVICE_VERSION, 0x102F)                              \
  X(CL_DEVICE_EXTENSIONS, 0x1030)                           \
  X(CL_DEVICE_HOST_UNIFIED_MEMORY, 0x1035 /* deprecated */) \
  X(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 0x1040)                \
  X(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 0x1041)                 \
  X(CL_CONTEXT_REFERENCE_COUNT, 0x1080)                     \
  X(CL_CONTEXT_PLATFORM, 0x1084)                            \
  X(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1 << 0)         \
  X(CL_QUEUE_PROFILING_ENABLE, 1 << 1)                      \
  X(CL_MEM_READ_WRITE, 1 << 0)                              \
  X(CL_MEM_ALLOC_HOST_PTR, 1 << 4)                          \
  X(CL_MEM_COPY_HOST_PTR, 1 << 5)                           \
  X(CL_R, 0x10B0)                                           \
  X(CL_RG, 0x10B2)                                          \
  X(CL_RGBA, 0x10B5)                                        \
  X(CL_BGRA, 0x10B6)                                        \
  X(CL_SNORM_INT8, 0x10D0)                                  \
  X(CL_UNORM_INT8, 0x10D2)                                  \
  X(CL_SIGNED_INT8, 0x10D7)                                 \
  X(CL_SIGNED_INT16, 0x10D8)                                \
  X(CL_SIGNED_INT32, 0x10D9)                                \
  X(CL_UNSIGNED_INT8, 0x10DA)                               \
  X(CL_UNSIGNED_INT16, 0x10DB)                              \
  X(CL_UNSIGNED_INT32, 0x10DC)                              \
  X(CL_HALF_FLOAT, 0x10DD)                                  \
  X(CL_FLOAT, 0x10DE)                                       \
  X(CL_MEM_OBJECT_IMAGE2D, 0x10F1)                          \
  X(CL_MEM_OBJECT_IMAGE3D, 0x10F2)                          \
  X(CL_MEM_OBJECT_IMAGE2D_ARRAY, 0x10F3)                    \
  X(CL_MEM_OBJECT_IMAGE1D, 0x10F4)                          \
  X(CL_MEM_OBJECT_IMAGE1D_ARRAY, 0x10F5)                    \
  X(CL_MEM_OBJECT_IMAGE1D_BUFFER, 0x10F6)                   \
  X(CL_ADDRESS_NONE, 0x1130)                                \
  X(CL_FILTER_NEAREST, 0x1140)                              \
  X(CL_MAP_READ, 1 << 0)                                    \
  X(CL_MAP_WRITE, 1 << 1)                                   \
  X(CL_BUFFER_CREATE_TYPE_REGION, 0x1220)                   \
  X(CL_MEM_REFERENCE_COUNT, 0x1105)                         \
  X(CL_PROGRAM_REFERENCE_COUNT, 0x1160)                     \
  X(CL_PROGRAM_BINARY_SIZES, 0x1165)                        \
  X(CL_PROGRAM_BINARIES, 0x1166)                            \
  X(CL_PROGRAM_KERNEL_NAMES, 0x1168)                        \
  X(CL_PROGRAM_BUILD_LOG, 0x1183)                           \
  X(CL_KERNEL_FUNCTION_NAME, 0x1190)                        \
  X(CL_KERNEL_NUM_ARGS, 0x1191)                             \
  X(CL_KERNEL_REFERENCE_COUNT, 0x1192)                      \
  X(CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0x1196)                \
  X(CL_KERNEL_ARG_ACCESS_QUALIFIER, 0x1197)                 \
  X(CL_KERNEL_ARG_TYPE_NAME, 0x1198)                        \
  X(CL_KERNEL_ARG_TYPE_QUALIFIER, 0x1199)                   \
  X(CL_KERNEL_ARG_NAME, 0x119A)                             \
  X(CL_KERNEL_ARG_ADDRESS_GLOBAL, 0x119B)                   \
  X(CL_KERNEL_ARG_ADDRESS_LOCAL, 0x119C)                    \
  X(CL_KERNEL_ARG_ADDRESS_CONSTANT, 0x119D)                 \
  X(CL_KERNEL_ARG_ACCESS_READ_ONLY, 0x11A0)                 \
  X(CL_KERNEL_ARG_ACCESS_WRITE_ONLY, 0x11A1)                \
  X(CL_KERNEL_ARG_ACCESS_NONE, 0x11A3)                      \
  X(CL_KERNEL_ARG_TYPE_CONST, 1 << 0)                       \
  X(CL_KERNEL_WORK_GROUP_SIZE, 0x11B0)                      \
  X(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1)              \
  X(CL_KERNEL_LOCAL_MEM_SIZE, 0x11B2)                       \
  X(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 0x11B3)   \
  X(CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11D3)              \
  X(CL_COMPLETE, 0x0)                                       \
  X(CL_PROFILING_COMMAND_START, 0x1282)                     \
  X(CL_PROFILING_COMMAND_END, 0x1283)

#define KP_STATUSES(X)                                 \
  X(CL_SUCCESS, 0)                                     \
  X(CL_DEVICE_NOT_FOUND, -1)                           \
  X(CL_DEVICE_NOT_AVAILABLE, -2)                       \
  X(CL_COMPILER_NOT_AVAILABLE, -3)                     \
  X(CL_MEM_OBJECT_ALLOCATION_FAILURE, -4)              \
  X(CL_OUT_OF_RESOURCES, -5)                           \
  X(CL_OUT_OF_HOST_MEMORY, -6)                         \
  X(CL_PROFILING_INFO_NOT_AVAILABLE, -7)               \
  X(CL_MEM_COPY_OVERLAP, -8)                           \
  X(CL_IMAGE_FORMAT_MISMATCH, -9)                      \
  X(CL_IMAGE_FORMAT_NOT_SUPPORTED, -10)                \
  X(CL_BUILD_PROGRAM_FAILURE, -11)                     \
  X(CL_MAP_FAILURE, -12)                               \
  X(CL_MISALIGNED_SUB_BUFFER_OFFSET, -13)              \
  X(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, -14) \
  X(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, -19)             \
  X(CL_INVALID_VALUE, -30)                             \
  X(CL_INVALID_PLATFORM, -32)                          \
  X(CL_INVALID_DEVICE, -33)                            \
  X(CL_INVALID_CONTEXT, -34)                           \
  X(CL_INVALID_QUEUE_PROPERTIES, -35)                  \
  X(CL_INVALID_COMMAND_QUEUE, -36)                     \
  X(CL_INVALID_MEM_OBJECT, -38)                        \
  X(CL_INVALID_IMAGE_SIZE, -40)                        \
  X(CL_INVALID_SAMPLER, -41)                           \
  X(CL_INVALID_BINARY, -42)                            \
  X(CL_INVALID_BUILD_OPTIONS, -43)                     \
  X(CL_INVALID_PROGRAM, -44)                           \
  X(CL_INVALID_PROGRAM_EXECUTABLE, -45)                \
  X(CL_INVALID_KERNEL_NAME, -46)                       \
  X(CL_INVALID_KERNEL_DEFINITION, -47)                 \
  X(CL_INVALID_KERNEL, -48)                            \
  X(CL_INVALID_ARG_INDEX, -49)                         \
  X(CL_INVALID_ARG_VALUE, -50)                         \
  X(CL_INVALID_ARG_SIZE, -51)                          \
  X(CL_INVALID_KERNEL_ARGS, -52)                       \
  X(CL_INVALID_WORK_DIMENSION, -53)                    \
  X(CL_INVALID_WORK_GROUP_SIZE, -54)                   \
  X(CL_INVALID_WORK_ITEM_SIZE, -55)                    \
  X(CL_INVALID_GLOBAL_OFFSET, -56)                     \
  X(CL_INVALID_EVENT, -58)                             \
  X(CL_INVALID_OPERATION, -59)                         \
  X(CL_INVALID_BUFFER_SIZE, -61)                       \
  X(CL_INVALID_GLOBAL_WORK_SIZE, -63)                  \
  X(CL_PLATFORM_NOT_FOUND_KHR, -1001)
