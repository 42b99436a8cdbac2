#include "intersect.cl"
#include "random.cl"
#include "scatter.cl"

// A new ray starts this far off its surface, relative to the size of its coordinates.
#define LIFT 1e-4f

float3 follow(Scene scene, Ray ray, uint bounces, Random *random) {
  float3 radiance = 0;
  float3 weight = 1;
  for (uint bounce = 0; bounce <= bounces; bounce++) {
    Hit hit = find_hit(scene, ray);
    if (hit.distance == FAR) {
      return radiance + weight * mix(scene.record->ground, scene.record->sky, ray.direction.y / 2 + 0.5f);
    }

    global const Shape *shape = scene.shapes + hit.shape;
    global const Material *material = scene.materials + shape->material;
    radiance += weight * material->emission;
    weight *= material->color;
    if (all(weight == 0)) break;

    float3 point = ray.origin + hit.distance * ray.direction;
    float3 face = normalize(shape->radius > 0 ? point - shape->origin : cross(shape->edges[0], shape->edges[1]));
    float2 w = hit.weights;
    float3 smooth = (1 - w.x - w.y) * shape->normals[0] + w.x * shape->normals[1] + w.y * shape->normals[2];
    bool entering = dot(face, ray.direction) < 0;
    if (!entering) face = -face;
    if (dot(smooth, face) < 0) smooth = -smooth;
    // At a silhouette, the smooth normal may face away from the ray. Shapes without one have zeros.
    float3 normal = dot(smooth, ray.direction) < 0 ? normalize(smooth) : face;

    ray.direction = normalize(scatter(material, ray.direction, normal, entering, random));
    bool crosses = dot(ray.direction, face) < 0;
    if (crosses && material->kind != GLASS) {
      ray.direction = reflect(ray.direction, face);
      crosses = false;
    }
    float lift = LIFT * max(length(point), hit.distance);
    ray.origin = point + (crosses ? -lift : lift) * face;
  }
  return radiance;
}

// Writes each pixel's sum over the samples from `first_sample` up to `end_sample`.
kernel void trace(global float *sums, global const uchar *scene_bytes, uint scene_offset, uint2 size,
                  uint first_sample, uint end_sample, uint bounces) {
  uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= size)) return;
  Scene scene = open_scene(scene_bytes, scene_offset);
  global const SceneRecord *camera = scene.record;
  float3 sum = 0;
  for (uint sample = first_sample; sample < end_sample; sample++) {
    Random random = {pixel, (uint2)(sample, 0)};
    float2 place = (2 * (convert_float2(pixel) + draw(&random)) - convert_float2(size)) / (float)size.y;
    Ray ray = {camera->eye, normalize(camera->forward + place.x * camera->right - place.y * camera->up)};
    sum += follow(scene, ray, bounces, &random);
  }
  vstore3(sum, pixel.y * size.x + pixel.x, sums);
}
