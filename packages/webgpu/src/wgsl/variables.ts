/**
 * The types and layouts of a module's variables, from wgsl_reflect. That library refuses expressions in attributes and
 * gets some constants wrong, so it is given the declarations alone, with each expression replaced by its value.
 */
import { arrayOf, type DataType, type ScalarName, type TypeName, typeOf } from '@kernelport/core';
import { type ArrayInfo, type StructInfo, type TypeInfo, WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import type { Constants } from './constants.js';
import type { Declaration, Member, Outline } from './outline.js';
import { Cursor, type Token } from './tokens.js';

const SCALARS: Readonly<Record<string, ScalarName>> = { f: 'float', h: 'half', i: 'int', u: 'uint' };
const NUMERIC_TYPE = /^(?:vec(?<length>\d)|mat(?<columns>\d)x(?<rows>\d)|atomic)?<?(?<letter>[fhiu])(?<bits>16|32)?>?$/;

/** A variable's type. A runtime-sized array in it has a length of 0. */
export function typeOfVariable(variable: Declaration, outline: Outline, constants: Constants): DataType {
  const structs = new Map<string, string>();

  function spellMember({ attributes, name, type }: Member): string {
    const layout = attributes.filter((attribute) => attribute.name === 'size' || attribute.name === 'align');
    const prefix = layout.map((attribute) => `@${attribute.name}(${constants.integers(attribute.operands)}) `);
    return `${prefix.join('')}${name.text}: ${spellType(type)}`;
  }

  function spellType(tokens: readonly Token[]): string {
    const [{ text: name }] = tokens;
    const declaration = outline.get(name);
    if (declaration?.keyword === 'alias') return spellType(declaration.body);
    if (declaration && !structs.has(name)) {
      structs.set(name, `struct ${name} { ${declaration.members.map(spellMember).join(', ')} }`);
    }
    // Only workgroup variables hold a bool, and it takes four bytes there.
    if (tokens.length === 1) return name === 'bool' ? 'u32' : name;
    const operands = new Cursor(tokens.slice(2, -1));
    const element = spellType(readType(operands));
    operands.accept(',');
    return `${name}<${[element, ...constants.integers(operands.until())].join(', ')}>`;
  }

  const type = spellType(variable.type);
  const text = `${[...structs.values()].join('\n')} @group(0) @binding(0) var<storage> variable: ${type};`;
  return toDataType(new WgslReflect(text).storage[0].type);
}

function readType(cursor: Cursor): Token[] {
  const type = [cursor.next()];
  for (let depth = 0; !cursor.done && (depth > 0 || cursor.peek() === '<'); ) {
    type.push(...cursor.until('<', '>'));
    depth += cursor.peek() === '<' ? 1 : -1;
    type.push(cursor.next());
  }
  return type;
}

function toDataType(info: TypeInfo): DataType {
  if (info.isStruct) {
    const { name, members, size, align } = info as StructInfo;
    const fields = members.map(({ name, type, offset }) => ({ name, type: toDataType(type), offset }));
    return { kind: 'struct', name, fields, size, alignment: align };
  }
  if (info.isArray) {
    const { format, count } = info as ArrayInfo;
    const type = arrayOf(toDataType(format), count || 1, 'wgsl');
    return count ? type : { ...type, length: 0 };
  }
  const { length = '', columns, rows, letter, bits } = NUMERIC_TYPE.exec(info.getTypeName())?.groups ?? {};
  const component = bits === '16' ? 'half' : SCALARS[letter];
  if (columns) return arrayOf(`${component}${rows}` as TypeName, Number(columns), 'wgsl');
  return typeOf(`${component}${length}` as TypeName, 'wgsl');
}
