/** Writes a scene as kernels/scene.cl declares it, in each byte order of a context. */
import { arrayOf, type ByteBuffer, type ComputeContext, structOf } from '@kernelport/core';
import { buildHierarchy } from './hierarchy.js';
import type { Scene } from './scene.js';
import { cross, normalise, scale, subtract } from './vector.js';

const KINDS = ['diffuse', 'metal', 'glass'];

const MATERIAL = structOf({
  color: 'float3',
  emission: 'float3',
  kind: 'uint',
  roughness: 'float',
  refraction: 'float',
});
const SHAPE = structOf({
  origin: 'float3',
  edges: arrayOf('float3', 2),
  normals: arrayOf('float3', 3),
  radius: 'float',
  material: 'uint',
});
const NODE = structOf({ low: 'float3', high: 'float3', skip: 'uint', first_shape: 'uint', shape_count: 'uint' });
const SCENE_RECORD = structOf({
  eye: 'float3',
  forward: 'float3',
  right: 'float3',
  up: 'float3',
  sky: 'float3',
  ground: 'float3',
  materials: 'uint',
  shapes: 'uint',
  nodes: 'uint',
  node_count: 'uint',
});

/** The arrays come first, so that the record which points to them can hold their offsets. */
export function serialise(context: ComputeContext, scene: Scene): { bytes: ByteBuffer; sceneOffset: number } {
  const { camera, sky, ground } = scene;
  const forward = normalise(subtract(camera.lookAt, camera.position));
  const right = scale(normalise(cross(forward, camera.up)), Math.tan((camera.fieldOfView * Math.PI) / 360));
  const { nodes, shapes } = buildHierarchy(scene.shapes);
  const materials = scene.materials.map((material) => ({ ...material, kind: KINDS.indexOf(material.kind) }));

  const bytes = context.createByteBuffer();
  const offsets = {
    materials: bytes.appendArray(MATERIAL, materials),
    shapes: bytes.appendArray(SHAPE, shapes),
    nodes: bytes.appendArray(NODE, nodes),
  };
  const view = { eye: camera.position, forward, right, up: cross(right, forward) };
  return {
    bytes,
    sceneOffset: bytes.append(SCENE_RECORD, { ...view, sky, ground, ...offsets, node_count: nodes.length }),
  };
}
