"""The algorithms suite's work through PyTorch, CuPy, PyOpenCL or CLBlast. Each answer is the seconds of one run.

Usage: algorithms_python.py pytorch | cupy | pyopencl PLATFORM DEVICE | clblast PLATFORM DEVICE
"""

import ctypes
import functools
import sys
from time import perf_counter

import numpy as np

BINS = 256


def check_close(what, got, expected, tolerance=1e-3):
    if not abs(float(got) - float(expected)) <= tolerance * abs(float(expected)):
        raise ValueError(f"{what} gave {got}, and should give {expected}")


class PyTorch:
    """Each method makes the data for one size, checks one result, and gives the function to time."""

    def __init__(self):
        import torch

        torch.backends.cuda.matmul.allow_tf32 = False
        self.torch = torch
        self.finish = torch.cuda.synchronize
        self.finish()

    def sum(self, size):
        x = self.torch.rand(size, device="cuda")
        check_close("sum", x.sum(), x.sum(dtype=self.torch.float64))
        return x.sum

    def sum_and_wait(self, size):
        run = self.sum(size)
        return lambda: run().item()

    def scan(self, size):
        x = self.torch.rand(size, device="cuda")
        out = self.torch.cumsum(x, 0)
        check_close("cumsum", out[-1], x.sum(dtype=self.torch.float64))
        return lambda: self.torch.cumsum(x, 0, out=out)

    def histogram(self, size):
        x = self.torch.randint(0, BINS, (size,), dtype=self.torch.uint8, device="cuda")
        check_close("bincount", self.torch.bincount(x)[7], (x == 7).sum(), 0)
        return lambda: self.torch.bincount(x, minlength=BINS)

    def matmul(self, size):
        a, b = self.torch.rand(2, size, size, device="cuda")
        out = a @ b
        check_close("matmul", out[-1, -1], a[-1].double() @ b[:, -1].double(), 1e-5)
        return lambda: self.torch.matmul(a, b, out=out)


class CuPy:
    def __init__(self):
        import cupy

        self.cupy = cupy
        self.finish = cupy.cuda.Device().synchronize
        self.finish()

    def words(self, size):
        return self.cupy.asarray(np.random.default_rng(1).integers(0, 2**32, size, np.uint32))

    def sort(self, size):
        x = self.words(size)
        keys = self.cupy.sort(x).get()
        check_close("sort", (keys[1:] < keys[:-1]).sum(), 0, 0)
        return lambda: self.cupy.sort(x)

    def histogram(self, size):
        x = self.words(size // 4).view(np.uint8)
        edges = self.cupy.arange(BINS + 1)
        sevens = np.count_nonzero(x.get() == 7)
        ways = [lambda: self.cupy.bincount(x, minlength=BINS), lambda: self.cupy.histogram(x, edges)[0]]
        for way in ways:
            check_close("histogram", way().get()[7], sevens, 0)
        return min(ways, key=lambda way: seconds(self, way, 3))


class PyOpenCL:
    def __init__(self, platform, device):
        import pyopencl
        import pyopencl.array

        self.context = pyopencl.Context([pyopencl.get_platforms()[int(platform)].get_devices()[int(device)]])
        self.queue = pyopencl.CommandQueue(self.context)
        self.pool = pyopencl.tools.MemoryPool(pyopencl.tools.ImmediateAllocator(self.queue))
        self.arrays = pyopencl.array
        self.random = np.random.default_rng(1)
        self.finish = self.queue.finish

    def upload(self, host):
        return self.arrays.to_device(self.queue, host, allocator=self.pool)

    def sum(self, size):
        host = self.random.random(size, np.float32)
        x = self.upload(host)
        check_close("sum", self.arrays.sum(x).get(), host.sum(dtype=np.float64))
        return lambda: self.arrays.sum(x)

    def sum_and_wait(self, size):
        run = self.sum(size)
        return lambda: run().get()

    def scan(self, size):
        from pyopencl.scan import InclusiveScanKernel

        host = self.random.random(size, np.float32)
        x, out = self.upload(host), self.upload(host)
        run = functools.partial(InclusiveScanKernel(self.context, np.float32, "a+b", "0"), x, out, allocator=self.pool)
        run()
        check_close("scan", out[size - 1].get(), host.sum(dtype=np.float64))
        return run

    def sort(self, size):
        from pyopencl.algorithm import RadixSort

        x = self.upload(self.random.integers(0, 2**32, size, np.uint32))
        sorter = RadixSort(self.context, "unsigned *keys", "keys[i]", ["keys"])
        run = functools.partial(sorter, x, key_bits=32, allocator=self.pool)
        keys = run()[0][0].get()
        check_close("sort", (keys[1:] < keys[:-1]).sum(), 0, 0)
        return run


class CLBlast(PyOpenCL):
    ROW_MAJOR = 101
    NO_TRANSPOSE = 111

    def __init__(self, platform, device):
        super().__init__(platform, device)
        self.library = ctypes.CDLL("libclblast.so.1")

    def matmul(self, size):
        hosts = self.random.random((3, size, size), np.float32)
        matrices = [self.upload(host) for host in hosts]
        side, queue = ctypes.c_size_t(size), ctypes.c_void_p(self.queue.int_ptr)

        def run():
            a, b, c = [(ctypes.c_void_p(matrix.data.int_ptr), ctypes.c_size_t(0), side) for matrix in matrices]
            layout = (self.ROW_MAJOR, self.NO_TRANSPOSE, self.NO_TRANSPOSE, side, side, side)
            alpha, beta = ctypes.c_float(1), ctypes.c_float(0)
            status = self.library.CLBlastSgemm(*layout, alpha, *a, *b, beta, *c, ctypes.byref(queue), None)
            if status != 0:
                raise RuntimeError(f"CLBlastSgemm failed with status {status}")

        run()
        check_close("sgemm", matrices[2].get()[-1, -1], hosts[0, -1].astype(np.float64) @ hosts[1, :, -1], 1e-5)
        return run


LIBRARIES = {"pytorch": PyTorch, "cupy": CuPy, "pyopencl": PyOpenCL, "clblast": CLBlast}


def seconds(library, run, count):
    run()
    library.finish()
    start = perf_counter()
    for _ in range(count):
        run()
    library.finish()
    return (perf_counter() - start) / count


def main(name, *args):
    library = LIBRARIES[name](*args)
    prepare = functools.lru_cache(maxsize=1)(lambda work, size: getattr(library, work)(size))
    print("ready")
    for line in sys.stdin:
        work, size, count = line.split()
        print(seconds(library, prepare(work, int(size)), int(count)))


if __name__ == "__main__":
    main(*sys.argv[1:])
