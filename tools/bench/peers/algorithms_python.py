"""The algorithms suites' work through PyTorch, PyOpenCL or CLBlast.

Usage: algorithms_python.py pytorch | pyopencl PLATFORM DEVICE | clblast PLATFORM DEVICE
A request is "WORK RUNS LENGTH...", and its answer is the seconds of one run.
"""

import ctypes
import functools
import math
import sys
from time import perf_counter

import numpy as np

BINS = 256


def check_close(what, got, expected, tolerance=1e-3):
    if not abs(float(got) - float(expected)) <= tolerance * abs(float(expected)):
        raise ValueError(f"{what} gave {got}, and should give {expected}")


class PyTorch:
    """Each method makes the data for one shape, checks one result, and gives the function to time."""

    def __init__(self):
        import torch

        torch.backends.cuda.matmul.allow_tf32 = False
        self.torch = torch
        self.rand = functools.partial(torch.rand, device="cuda")
        self.randint = functools.partial(torch.randint, device="cuda")
        self.finish = torch.cuda.synchronize
        self.finish()

    def sum(self, size):
        x = self.rand(size)
        check_close("sum", x.sum(), x.sum(dtype=self.torch.float64))
        return x.sum

    def sum_and_wait(self, size):
        run = self.sum(size)
        return lambda: run().item()

    def scan(self, size):
        x = self.rand(size)
        out = self.torch.cumsum(x, 0)
        check_close("cumsum", out[-1], x.sum(dtype=self.torch.float64))
        return lambda: self.torch.cumsum(x, 0, out=out)

    def histogram(self, size):
        x = self.randint(0, BINS, (size,), dtype=self.torch.uint8)
        run = lambda: self.torch.bincount(x, minlength=BINS)
        check_close("bincount", run()[7], (x == 7).sum(), 0)
        return run

    def axis_0(self, rows, columns):
        x = self.rand(rows, columns)
        check_close("sum of columns", x.sum(0)[-1], x[:, -1].cpu().sum())
        return lambda: x.sum(0)

    def axis_1(self, rows, columns):
        x = self.rand(rows, columns)
        check_close("sum of rows", x.sum(1)[-1], x[-1].cpu().sum())
        return lambda: x.sum(1)

    def add(self, size):
        a, b = self.rand(size), self.rand(size)
        check_close("add", (a + b)[-1], float(a[-1]) + float(b[-1]))
        return lambda: a + b

    def map(self, size):
        a, b, c = self.rand(size), self.rand(size), self.rand(size)
        run = lambda: self.torch.sqrt(a * a + b * b) * self.torch.exp(-c) + 1
        check_close("map", run()[-1], math.hypot(a[-1], b[-1]) * math.exp(-c[-1]) + 1)
        return run

    def map_reduce(self, size):
        a, b = self.rand(size), self.rand(size)
        run = lambda: ((a - b) ** 2).sum()
        check_close("sum of squares", run(), ((a.double() - b) ** 2).sum())
        return run

    def filter(self, size):
        x = self.rand(size)
        run = lambda: x[x < 0.5]
        check_close("mask", len(run()), (x < 0.5).sum(), 0)
        return run

    def sort(self, size):
        x = self.randint(-(2**31), 2**31 - 1, (size,), dtype=self.torch.int32)
        check_close("sort", x.sort().values[-1], x.max(), 0)
        return x.sort

    def argsort(self, size):
        x = self.rand(size)
        run = lambda: self.torch.argsort(x, stable=True)
        check_close("argsort", x[run()[-1]], x.max(), 0)
        return run

    def top_k(self, size, k):
        x = self.rand(size)
        check_close("topk", x.topk(k).values[0], x.max(), 0)
        return lambda: x.topk(k)

    def gather(self, size):
        x, indices = self.rand(size), self.randint(0, size, (size,), dtype=self.torch.int32)
        run = lambda: x.index_select(0, indices)
        check_close("index_select", run()[-1], x[int(indices[-1])], 0)
        return run

    def transpose(self, rows, columns):
        x = self.rand(rows, columns)
        run = lambda: x.t().contiguous()
        check_close("transpose", run().view(-1)[1], x[1, 0], 0)
        return run

    def random_uniform(self, size):
        x = self.rand(size)
        check_close("uniform", x.uniform_().mean(), 0.5, 0.2)
        return x.uniform_

    def random_normal(self, size):
        x = self.rand(size)
        check_close("normal", x.normal_().std(), 1, 0.2)
        return x.normal_

    def fft_batch(self, batch, length):
        z = self.rand(batch, length, dtype=self.torch.complex64)
        check_close("fft", self.torch.fft.fft(z)[-1, 0].real, z[-1].real.sum())
        return lambda: self.torch.fft.fft(z)

    def fft_1d(self, length):
        return self.fft_batch(1, length)

    def fft_2d(self, rows, columns):
        z = self.rand(rows, columns, dtype=self.torch.complex64)
        check_close("fft2", self.torch.fft.fft2(z)[0, 0].real, z.real.sum())
        return lambda: self.torch.fft.fft2(z)

    def product(self, size, dtype, tolerance):
        a, b = self.rand(2, size, size, dtype=dtype)
        out = a @ b
        check_close("matmul", out[-1, -1], (a[-1].double() * b[:, -1]).sum(), tolerance)
        return lambda: self.torch.matmul(a, b, out=out)

    def matmul_float(self, size):
        return self.product(size, self.torch.float32, 1e-5)

    def matmul_half(self, size):
        return self.product(size, self.torch.float16, 2e-3)

    def matmul_double(self, size):
        return self.product(size, self.torch.float64, 1e-12)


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

    def matmul_float(self, size):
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


LIBRARIES = {"pytorch": PyTorch, "pyopencl": PyOpenCL, "clblast": CLBlast}


def seconds(library, run, count):
    if count > 1:
        run()
    library.finish()
    start = perf_counter()
    for _ in range(count):
        run()
    library.finish()
    return (perf_counter() - start) / count


def main(name, *args):
    library = LIBRARIES[name](*args)
    prepare = functools.lru_cache(maxsize=1)(lambda work, *shape: getattr(library, work)(*map(int, shape)))
    print("ready")
    for line in sys.stdin:
        work, count, *shape = line.split()
        try:
            print(seconds(library, prepare(work, *shape), int(count)))
        except Exception as error:  # The other work can still be measured.
            print(repr(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
