// Non-Cartesian MRI reconstruction: each voxel sums the waves of a run of samples in k-space.
#define TWO_PI 6.2831853071795864769f
#define SAMPLES_PER_LAUNCH 1024

struct Sample {
  float x, y, z, magnitude;
};

kernel void mri(global float* real, global float* imaginary, global float* xs, global float* ys, global float* zs,
                global struct Sample* samples, int first, int count) {
  int voxel = get_group_id(0) * 256 + get_local_id(0);
  float x = xs[voxel], y = ys[voxel], z = zs[voxel];
  float sumReal = real[voxel], sumImaginary = imaginary[voxel];
  int k = 0;
  for (; k < SAMPLES_PER_LAUNCH; k++) {
    if (first < count) {
      float phase = TWO_PI * (samples[k].x * x + samples[k].y * y + samples[k].z * z);
      sumReal += samples[k].magnitude * cos(phase);
      sumImaginary += samples[k].magnitude * sin(phase);
    }
    first++;
  }
  real[voxel] = sumReal;
  imaginary[voxel] = sumImaginary;
}
