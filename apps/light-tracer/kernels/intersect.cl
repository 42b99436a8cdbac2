#pragma once
#include "scene.cl"

#define FAR 1e30f
// Triangles reach this far past their edges, so that no ray slips between two of them.
#define SEAM 1e-5f

typedef struct {
  float3 origin;
  float3 direction;
} Ray;

typedef struct {
  float distance;
  float2 weights;
  uint shape;
} Hit;

bool enters_box(float3 origin, float3 inverse, float3 low, float3 high, float limit) {
  float3 a = (low - origin) * inverse;
  float3 b = (high - origin) * inverse;
  float3 entries = min(a, b);
  float3 exits = max(a, b);
  return max(max(entries.x, entries.y), max(entries.z, 0.0f)) <= min(min(exits.x, exits.y), min(exits.z, limit));
}

float meet_sphere(Ray ray, float3 centre, float radius) {
  float3 to_centre = centre - ray.origin;
  float along = dot(to_centre, ray.direction);
  float3 across = to_centre - along * ray.direction;
  float squared = radius * radius - dot(across, across);
  if (squared < 0) return FAR;
  float half_chord = sqrt(squared);
  return along > half_chord ? along - half_chord : along + half_chord;
}

// Solves origin + distance * direction = corner + weights.x * edges[0] + weights.y * edges[1], by Cramer's rule.
float meet_triangle(Ray ray, global const Shape *shape, float2 *weights) {
  float3 normal = cross(shape->edges[0], shape->edges[1]);
  float determinant = dot(ray.direction, normal);
  if (determinant == 0) return FAR;
  float3 to_corner = shape->origin - ray.origin;
  float3 turned = cross(ray.direction, to_corner);
  *weights = (float2)(-dot(turned, shape->edges[1]), dot(turned, shape->edges[0])) / determinant;
  bool inside = weights->x >= -SEAM && weights->y >= -SEAM && weights->x + weights->y <= 1 + SEAM;
  return inside ? dot(to_corner, normal) / determinant : FAR;
}

Hit find_hit(Scene scene, Ray ray) {
  // WebGPU need not keep infinities, so a direction along an axis is nudged off it.
  float3 inverse = 1 / copysign(max(fabs(ray.direction), 1e-20f), ray.direction);
  Hit hit = {FAR, (float2)(0), 0};
  for (uint at = 0; at < scene.record->node_count;) {
    global const Node *node = scene.nodes + at;
    if (!enters_box(ray.origin, inverse, node->low, node->high, hit.distance)) {
      at = node->skip;
      continue;
    }
    for (uint i = node->first_shape; i < node->first_shape + node->shape_count; i++) {
      global const Shape *shape = scene.shapes + i;
      float2 weights = 0;
      float distance = shape->radius > 0 ? meet_sphere(ray, shape->origin, shape->radius) : meet_triangle(ray, shape, &weights);
      if (distance > 0 && distance < hit.distance) hit = (Hit){distance, weights, i};
    }
    at++;
  }
  return hit;
}
