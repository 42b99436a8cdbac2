import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { reflectEntryPoints } from '../src/wgsl/reflect.js';

const plainType = fc.constantFrom(
  ...['f32', 'f16', 'i32', 'u32'].flatMap((scalar) => [
    scalar,
    `vec2<${scalar}>`,
    `vec3<${scalar}>`,
    `vec4<${scalar}>`,
  ]),
  ...['vec3f', 'vec2h', 'vec4u', 'mat2x2f', 'mat3x3f', 'mat4x2h', 'mat2x3<f32>'],
);

function structOf(name: string, element: fc.Arbitrary<string>) {
  const array = fc.tuple(element, fc.integer({ min: 1, max: 5 })).map(([type, length]) => `array<${type}, ${length}>`);
  const member = fc.tuple(
    fc.constantFrom('', '', '', '@align(64)', '@size(8192)'),
    fc.oneof(plainType, element, array),
  );
  return fc.array(member, { minLength: 1, maxLength: 5 }).map((members) => {
    // A member may not be given less than its own size.
    const spelled = members.map(([attribute, type], i) => `${type.includes('Inner') ? '' : attribute} m${i}: ${type}`);
    return `struct ${name} { ${spelled.join(', ')} }`;
  });
}

test('lays out random structs as wgsl_reflect does', () => {
  const property = fc.property(
    structOf('Inner', plainType),
    structOf('Outer', fc.constant('Inner')),
    (inner, outer) => {
      const text = `${inner} ${outer} @group(0) @binding(0) var<uniform> u: Outer; @compute @workgroup_size(1) fn main() {}`;
      const [{ signature }] = reflectEntryPoints(text);
      const [expected] = new WgslReflect(text).uniforms;
      expect(signature.parameters.map(({ offset }) => offset)).toEqual(expected.members.map(({ offset }) => offset));
      expect(signature.valueBytes).toBe(expected.size);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
