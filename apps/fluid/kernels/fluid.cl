// An incompressible fluid, by Stam's "stable fluids" method. The kernels run in this order in each step.
#include "grid.h"

#define SWIRL 9.0f
#define DRAG 0.25f
#define FADING 0.1f
#define BRUSH_RADIUS 0.035f

// The fluid's velocity in cells a second, which is the same unit along both axes.
float2 flow(read_only image2d_t velocity, int x, int y) { return beside(velocity, x, y).xy * grid_size(); }

// The fluid carries its own velocity along: each cell takes that of the place where its fluid came from.
kernel void carry(read_only image2d_t velocity, write_only image2d_t result, float seconds) {
  float2 origin = this_place() - seconds * here(velocity).xy;
  write_imagef(result, this_cell(), read_imagef(velocity, SMOOTH, origin) * native_exp(-DRAG * seconds));
}

// Gives how fast the fluid turns: first without a sign, and then with one.
kernel void measure_spin(read_only image2d_t velocity, write_only image2d_t spin) {
  float curl = 0.5f * (flow(velocity, 1, 0).y - flow(velocity, -1, 0).y - flow(velocity, 0, 1).x + flow(velocity, 0, -1).x);
  write_imagef(spin, this_cell(), (float4)(fabs(curl), curl, 0, 0));
}

// The brushes drag the fluid, and small eddies get back the energy that the grid takes from them.
kernel void push(read_only image2d_t velocity, read_only image2d_t spin, write_only image2d_t result,
                 global const Brush* brushes, uint brush_count, float seconds) {
  float2 inward = gradient(spin);
  float2 around = (float2)(inward.y, -inward.x) / (length(inward) + 1e-4f);
  float2 pushed = here(velocity).xy + SWIRL * seconds * here(spin).y * around / grid_size();
  for (uint i = 0; i < brush_count; i++) {
    pushed = mix(pushed, 1.5f * brushes[i].velocity, coverage(brushes[i], BRUSH_RADIUS, seconds));
  }
  write_imagef(result, this_cell(), (float4)(pushed, 0, 0));
}

// Gives how much more fluid leaves each cell than enters it. A wall throws back what flows toward it.
kernel void measure_outflow(read_only image2d_t velocity, write_only image2d_t outflow) {
  int2 cell = this_cell();
  int2 last = get_image_dim(velocity) - 1;
  float2 reflected = -flow(velocity, 0, 0);
  float2 before = select((float2)(flow(velocity, -1, 0).x, flow(velocity, 0, -1).y), reflected, cell == 0);
  float2 after = select((float2)(flow(velocity, 1, 0).x, flow(velocity, 0, 1).y), reflected, cell == last);
  write_imagef(outflow, cell, (float4)(0.5f * (after.x - before.x + after.y - before.y)));
}

// One Jacobi iteration toward the pressure that cancels the outflow.
kernel void relax(read_only image2d_t pressure, read_only image2d_t outflow, write_only image2d_t result) {
  float4 around = beside(pressure, -1, 0) + beside(pressure, 1, 0) + beside(pressure, 0, -1) + beside(pressure, 0, 1);
  // Just under a quarter, so that the pressure of earlier steps dies away.
  write_imagef(result, this_cell(), 0.249f * (around - here(outflow)));
}

kernel void apply_pressure(read_only image2d_t velocity, read_only image2d_t pressure, write_only image2d_t result) {
  write_imagef(result, this_cell(), (float4)(here(velocity).xy - gradient(pressure) / grid_size(), 0, 0));
}

// The ink has a finer grid than the velocity.
kernel void carry_ink(read_only image2d_t ink, read_only image2d_t velocity, write_only image2d_t result, float seconds) {
  float2 step = seconds * read_imagef(velocity, SMOOTH, this_place()).xy;
  write_imagef(result, this_cell(), read_imagef(ink, SMOOTH, this_place() - step));
}

// Carrying blurs the ink. Carrying it back shows by how much, and half of that is undone (MacCormack's method).
kernel void sharpen_ink(read_only image2d_t ink, read_only image2d_t carried, read_only image2d_t velocity,
                        write_only image2d_t result, float seconds) {
  float2 step = seconds * read_imagef(velocity, SMOOTH, this_place()).xy;
  float4 sharp = here(carried) + 0.5f * (here(ink) - read_imagef(carried, SMOOTH, this_place() + step));
  // It must stay within the values that it came from, or it would ripple.
  int2 corner = convert_int2_rtn((this_place() - step) * grid_size() - 0.5f);
  float4 least = MAXFLOAT, most = 0;
  for (int i = 0; i < 4; i++) {
    float4 source = read_imagef(ink, NEAREST, corner + (int2)(i % 2, i / 2));
    least = min(least, source);
    most = max(most, source);
  }
  write_imagef(result, this_cell(), clamp(sharp, least, most));
}

// The fourth channel is the ink's thickness, which the page draws as height.
kernel void paint(read_only image2d_t ink, write_only image2d_t result, global const Brush* brushes, uint brush_count,
                  float seconds) {
  float4 painted = here(ink) * native_exp(-FADING * seconds);
  for (uint i = 0; i < brush_count; i++) {
    painted = mix(painted, (float4)(brushes[i].ink, 1), coverage(brushes[i], BRUSH_RADIUS, seconds));
  }
  write_imagef(result, this_cell(), painted);
}
