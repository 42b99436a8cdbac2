#pragma once

// These structs are written by src/serialise.ts, field for field.

enum { DIFFUSE, METAL, GLASS };

typedef struct {
  float3 color;
  float3 emission;
  uint kind;
  float roughness;
  float refraction;
} Material;

// A triangle, or a sphere around `origin` if it has a radius.
typedef struct {
  float3 origin;
  float3 edges[2];
  float3 normals[3];
  float radius;
  uint material;
} Shape;

// Nodes lie in depth-first order: a ray that enters a box goes to the next node, and one that misses it to `skip`.
typedef struct {
  float3 low;
  float3 high;
  uint skip;
  uint first_shape;
  uint shape_count;
} Node;

// It follows the arrays in the scene's buffer, and gives their offsets in bytes.
typedef struct {
  float3 eye;
  float3 forward;
  float3 right;
  float3 up;
  float3 sky;
  float3 ground;
  uint materials;
  uint shapes;
  uint nodes;
  uint node_count;
} SceneRecord;

typedef struct {
  global const SceneRecord *record;
  global const Material *materials;
  global const Shape *shapes;
  global const Node *nodes;
} Scene;

Scene open_scene(global const uchar *bytes, uint offset) {
  global const SceneRecord *record = (global const SceneRecord *)(bytes + offset);
  return (Scene){
    record,
    (global const Material *)(bytes + record->materials),
    (global const Shape *)(bytes + record->shapes),
    (global const Node *)(bytes + record->nodes),
  };
}
