// Every field is an image. Places run from 0 to 1 across the tank, and velocities are in tanks a second.
#pragma once

constant sampler_t NEAREST = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t SMOOTH = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// Something that drags the fluid along and leaves ink in it, such as the pointer.
typedef struct {
  float2 place;
  float2 velocity;
  float3 ink;
} Brush;

int2 this_cell(void) { return (int2)(get_global_id(0), get_global_id(1)); }

float2 grid_size(void) { return (float2)(get_global_size(0), get_global_size(1)); }

float2 this_place(void) { return (convert_float2(this_cell()) + 0.5f) / grid_size(); }

float4 here(read_only image2d_t field) { return read_imagef(field, this_cell()); }

float4 beside(read_only image2d_t field, int x, int y) {
  return read_imagef(field, NEAREST, this_cell() + (int2)(x, y));
}

// How fast a field's first channel grows along x and y, per cell.
float2 gradient(read_only image2d_t field) {
  return 0.5f * (float2)(beside(field, 1, 0).x - beside(field, -1, 0).x, beside(field, 0, 1).x - beside(field, 0, -1).x);
}

// How much of a brush covers this cell during a step, from 0 to 1. The brush sweeps a line, so a fast one leaves no gaps.
float coverage(Brush brush, float radius, float seconds) {
  float2 aspect = grid_size() / grid_size().y;
  float2 stroke = brush.velocity * seconds * aspect;
  float2 offset = (brush.place - this_place()) * aspect;
  offset -= stroke * clamp(dot(offset, stroke) / (dot(stroke, stroke) + 1e-9f), 0.0f, 1.0f);
  return native_exp(-dot(offset, offset) / (radius * radius));
}
