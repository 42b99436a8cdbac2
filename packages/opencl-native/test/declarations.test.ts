import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const declarations = readFileSync(new URL('../native/declarations.h', import.meta.url), 'utf8');

/** With the Khronos headers first, each listed name is their macro or function, and a type that differs is an error. */
function compareWithKhronos(ours: string) {
  const input = `
    #define CL_TARGET_OPENCL_VERSION 120
    #include <CL/cl.h>
    #include <CL/cl_ext.h>
    #include <type_traits>
    ${ours}
    #define SAME_VALUE(name, value) static_assert(name == (value), #name);
    KP_CONSTANTS(SAME_VALUE)
    KP_STATUSES(SAME_VALUE)
    #define SAME_TYPE(name, result, parameters) static_assert(std::is_same_v<decltype(name), result parameters>, #name);
    KP_FUNCTIONS(SAME_TYPE)
    static_assert(sizeof(BufferRegion) == sizeof(cl_buffer_region));
    static_assert(offsetof(BufferRegion, size) == offsetof(cl_buffer_region, size));`;
  return spawnSync('c++', ['-std=c++17', '-fsyntax-only', '-w', '-x', 'c++', '-'], { input, encoding: 'utf8' });
}

test('the declarations match the Khronos headers', () => {
  expect(compareWithKhronos(declarations)).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['CL_DEVICE_NAME, 0x102B', 'CL_DEVICE_NAME, 0x102C', 'CL_DEVICE_NAME'],
  ['clFlush, cl_int', 'clFlush, cl_uint', 'clFlush'],
  ['cl_ulong = std::uint64_t', 'cl_ulong = std::uint32_t', 'cl_ulong'],
])('the comparison would catch a mistake in %s', (right, wrong, named) => {
  const { status, stderr } = compareWithKhronos(declarations.replace(right, wrong));
  expect(status).toBe(1);
  expect(stderr).toContain(named);
});
