"""The work of opencl.c through PyOpenCL or CuPy, each used as its manual advises for speed.

Usage: opencl_python.py pyopencl PLATFORM DEVICE KERNEL_FILE, or opencl_python.py cupy.
"""

import functools
import sys
from pathlib import Path
from time import perf_counter

import numpy as np

ITEMS = 64
GROUP = 256

CUDA_KERNELS = """
extern "C" __global__ void accumulate(unsigned* y, const unsigned* x, unsigned step) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += x[i] + step;
}
extern "C" __global__ void saxpy(float4* y, const float4* x, float a) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 u = x[i], v = y[i];
  y[i] = make_float4(a * u.x + v.x, a * u.y + v.y, a * u.z + v.z, a * u.w + v.w);
}
"""


class PyOpenCL:
    def __init__(self, platform, device, path):
        import pyopencl as cl

        self.cl = cl
        self.context = cl.Context([cl.get_platforms()[int(platform)].get_devices()[int(device)]])
        self.queue = cl.CommandQueue(self.context)
        self.program = cl.Program(self.context, Path(path).read_text()).build()
        self.finish = self.queue.finish
        self.read = functools.partial(cl.enqueue_copy, self.queue)
        self.write = self.read

    def filled(self, length, value):
        buffer = self.cl.Buffer(self.context, self.cl.mem_flags.READ_WRITE, length * value.nbytes)
        self.cl.enqueue_fill_buffer(self.queue, buffer, value, 0, buffer.size).wait()
        return buffer

    def launcher(self, name, scalar, items, group, y, x):
        kernel = self.cl.Kernel(self.program, name)
        kernel.set_scalar_arg_dtypes([None, None, scalar])
        return functools.partial(kernel, self.queue, (items,), (group,), y, x)


class CuPy:
    def __init__(self):
        import cupy

        self.cupy = cupy
        self.module = cupy.RawModule(code=CUDA_KERNELS)
        self.finish = cupy.cuda.Device().synchronize
        self.finish()

    def filled(self, length, value):
        array = self.cupy.full(length, value, dtype=value.dtype)
        self.finish()
        return array

    def launcher(self, name, scalar, items, group, y, x):
        kernel = self.module.get_function(name)
        grid, block = (items // group,), (group,)
        return lambda value: kernel(grid, block, (y, x, scalar(value)))

    def read(self, host, array):
        (array[: host.size] if host.size < array.size else array).get(out=host)

    def write(self, array, host):
        array.set(host)


def launches(api, count, read_each):
    result = np.empty(ITEMS, np.uint32)
    y, x = api.filled(ITEMS, np.uint32(0)), api.filled(ITEMS, np.uint32(1))
    launch = api.launcher("accumulate", np.uint32, ITEMS, ITEMS, y, x)
    start = perf_counter()
    for step in range(count):
        launch(step)
        if read_each:
            api.read(result, y)
    api.finish()
    elapsed = perf_counter() - start
    api.read(result, y)
    assert result[-1] == count * (count + 1) // 2 % 2**32, "wrong sum"
    return elapsed


def saxpy(api, count, floats):
    result = np.empty(ITEMS, np.float32)
    y, x = api.filled(floats, np.float32(0)), api.filled(floats, np.float32(1))
    launch = api.launcher("saxpy", np.float32, floats // 4, GROUP, y, x)
    start = perf_counter()
    for _ in range(count):
        launch(2)
    api.finish()
    elapsed = perf_counter() - start
    api.read(result, y)
    assert result[-1] == 2 * count, "wrong saxpy"
    return elapsed


@functools.cache
def transfer_memory(api, size):
    return api.filled(size // 4, np.uint32(0)), np.ones(size // 4, np.uint32)


def transfer(api, writing, size):
    buffer, host = transfer_memory(api, size)
    start = perf_counter()
    if writing:
        api.write(buffer, host)
    else:
        api.read(host, buffer)
    api.finish()
    return perf_counter() - start


WORK = {
    "launch": lambda api, count, size: launches(api, count, False),
    "round-trip": lambda api, count, size: launches(api, count, True),
    "saxpy": saxpy,
    "write-plain": lambda api, count, size: transfer(api, True, size),
    "read-plain": lambda api, count, size: transfer(api, False, size),
}


def main(library, *args):
    api = CuPy() if library == "cupy" else PyOpenCL(*args)
    print("ready")
    for line in sys.stdin:
        work, count, size = line.split()
        print(WORK[work](api, int(count), int(size)))


if __name__ == "__main__":
    main(*sys.argv[1:])
