// The kernels that Kernelport and its OpenCL peers all run.

kernel void accumulate(global uint* y, global const uint* x, uint step) {
  size_t i = get_global_id(0);
  y[i] += x[i] + step;
}

kernel void saxpy(global float4* y, global const float4* x, float a) {
  size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}
