/** Reads a scene: a JSON file, and the OBJ meshes that it names. */
import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { ArgumentError } from '@kernelport/core';
import { z } from 'zod';
import { type Face, parseObj } from './obj.js';
import { add, cross, length, normalise, rotate, scale, subtract, type Vector, ZERO } from './vector.js';

const MAX_FILE_BYTES = 128 * 2 ** 20;
const MAX_SHAPES = 1_000_000;

const triple = (component: z.ZodNumber) => z.tuple([component, component, component]);
const vector = triple(z.number().min(-1e9).max(1e9));
const light = triple(z.number().min(0).max(1e9));

const materialSchema = z.strictObject({
  kind: z.enum(['diffuse', 'metal', 'glass']).default('diffuse'),
  color: triple(z.number().min(0).max(1)).default([0, 0, 0]),
  emission: light.default([0, 0, 0]),
  roughness: z.number().min(0).max(0.99).default(0),
  refraction: z.number().min(1).max(10).default(1.5),
});

const objectSchema = z.strictObject({
  /** `sphere`, of radius 1, or the path of an OBJ file. */
  shape: z.string().min(1),
  material: z.string(),
  scale: z.number().positive().max(1e9).default(1),
  rotate: vector.default([0, 0, 0]),
  position: vector.default([0, 0, 0]),
});

const sceneSchema = z.strictObject({
  camera: z
    .strictObject({
      position: vector,
      lookAt: vector,
      up: vector.default([0, 1, 0]),
      fieldOfView: z.number().gt(0).lt(180).default(40),
    })
    .refine(
      ({ position, lookAt, up }) => length(cross(subtract(lookAt, position), up)) > 0,
      'it must look at another point, and not along "up"',
    ),
  sky: light.default([0, 0, 0]),
  ground: light.optional(),
  materials: z.record(z.string(), materialSchema),
  objects: z.array(objectSchema),
});

export type Material = z.infer<typeof materialSchema>;
type SceneObject = z.infer<typeof objectSchema>;

/** A triangle, or a sphere around `origin` if it has a radius. */
export type Shape = {
  readonly origin: Vector;
  readonly edges: readonly [Vector, Vector];
  readonly normals: readonly Vector[];
  readonly radius: number;
  readonly material: number;
};

export interface Scene {
  readonly camera: z.infer<typeof sceneSchema>['camera'];
  /** The light from straight above and from straight below. */
  readonly sky: Vector;
  readonly ground: Vector;
  readonly materials: readonly Material[];
  readonly shapes: readonly Shape[];
}

async function readText(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new ArgumentError(`There is no file ${path}`);
  if (found.size > MAX_FILE_BYTES) throw new ArgumentError(`${path} is over the limit of ${MAX_FILE_BYTES} bytes`);
  return new TextDecoder().decode(await readFile(path));
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ArgumentError(`${path} is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

function triangle(face: Face, object: SceneObject, material: number): Shape {
  const [a, b, c] = face.map(({ position }) =>
    add(rotate(scale(position, object.scale), object.rotate), object.position),
  );
  const normals = face.map(({ normal }) => normalise(rotate(normal, object.rotate)));
  return { origin: a, edges: [subtract(b, a), subtract(c, a)], normals, radius: 0, material };
}

export async function loadScene(path: string): Promise<Scene> {
  const parsed = sceneSchema.safeParse(parseJson(await readText(path), path));
  if (!parsed.success) throw new ArgumentError(`${path} is not a scene:\n${z.prettifyError(parsed.error)}`);
  const { camera, sky, ground = sky, materials, objects } = parsed.data;
  const names = Object.keys(materials);
  const meshes = new Map<string, Face[]>();
  const shapes: Shape[] = [];
  for (const [index, object] of objects.entries()) {
    const material = names.indexOf(object.material);
    if (material < 0) {
      throw new ArgumentError(
        `${path}: objects[${index}] has the material "${object.material}". There are ${names.join(', ')}`,
      );
    }
    if (object.shape === 'sphere') {
      shapes.push({
        origin: object.position,
        edges: [ZERO, ZERO],
        normals: [ZERO, ZERO, ZERO],
        radius: object.scale,
        material,
      });
      continue;
    }
    const file = resolve(dirname(path), object.shape);
    const faces = meshes.get(file) ?? parseObj(await readText(file), file);
    meshes.set(file, faces);
    if (shapes.length + faces.length > MAX_SHAPES)
      throw new ArgumentError(`${path} is over the limit of ${MAX_SHAPES} shapes`);
    for (const face of faces) shapes.push(triangle(face, object, material));
  }
  return { camera, sky, ground, materials: Object.values(materials), shapes };
}
