#pragma once
#include "random.cl"
#include "scene.cl"

float3 on_unit_sphere(float2 u) {
  float z = 1 - 2 * u.x;
  float ring = sqrt(max(1 - z * z, 0.0f));
  return (float3)(ring * cospi(2 * u.y), ring * sinpi(2 * u.y), z);
}

float3 reflect(float3 direction, float3 normal) {
  return direction - 2 * dot(direction, normal) * normal;
}

// `ratio` is the index of refraction that the ray leaves over the one that it enters.
float3 reflect_or_refract(float3 direction, float3 normal, float ratio, float u) {
  float cos_in = -dot(direction, normal);
  float squared = 1 - ratio * ratio * (1 - cos_in * cos_in);
  if (squared <= 0) return reflect(direction, normal);
  float cos_out = sqrt(squared);
  float s = (ratio * cos_in - cos_out) / (ratio * cos_in + cos_out);
  float p = (cos_in - ratio * cos_out) / (cos_in + ratio * cos_out);
  float fresnel = (s * s + p * p) / 2;
  return u < fresnel ? reflect(direction, normal) : ratio * direction + (ratio * cos_in - cos_out) * normal;
}

// The next direction, drawn so that the path's weight changes by the material's colour alone. `normal` faces the ray.
float3 scatter(global const Material *material, float3 direction, float3 normal, bool entering, Random *random) {
  float2 u = draw(random);
  switch (material->kind) {
    case GLASS:
      return reflect_or_refract(direction, normal, entering ? 1 / material->refraction : material->refraction, u.x);
    case METAL:
      return reflect(direction, normal) + material->roughness * on_unit_sphere(u);
    default:
      // A point of the unit sphere that rests on the surface gives a cosine-weighted direction.
      return normal + 0.9999f * on_unit_sphere(u);
  }
}
