/** Reads the faces of a Wavefront OBJ file. Materials, texture coordinates, groups and lines are passed over. */
import { ArgumentError } from '@kernelport/core';
import { type Vector, ZERO } from './vector.js';

export interface Corner {
  readonly position: Vector;
  /** Zero where the file gives none. */
  readonly normal: Vector;
}

export type Face = readonly [Corner, Corner, Corner];

export function parseObj(text: string, file: string): Face[] {
  const positions: Vector[] = [];
  const normals: Vector[] = [];
  const faces: Face[] = [];
  let line = 0;
  const refuse = (message: string): never => {
    throw new ArgumentError(`${file}:${line}: ${message}`);
  };

  const vector = (words: readonly string[]): Vector => {
    const [x, y, z] = words.map(Number);
    return [x, y, z].every(Number.isFinite) ? [x, y, z] : refuse(`expected three numbers; got "${words.join(' ')}"`);
  };
  // Indices count from 1, or back from the last one read.
  const lookUp = (list: readonly Vector[], word: string, what: string): Vector => {
    const index = Number(word);
    return (
      list[index < 0 ? list.length + index : index - 1] ??
      refuse(`there is no ${what} ${word}; ${list.length} came before`)
    );
  };
  const corner = (word: string): Corner => {
    const [position, , normal] = word.split('/');
    return {
      position: lookUp(positions, position, 'vertex'),
      normal: normal ? lookUp(normals, normal, 'normal') : ZERO,
    };
  };

  let continued = '';
  for (const part of text.split(/\r\n?|\n/)) {
    line++;
    const statement = `${continued} ${part.replace(/#.*/, '')}`.trim();
    continued = statement.endsWith('\\') ? statement.slice(0, -1) : '';
    if (continued) continue;
    const [keyword, ...words] = statement.split(/\s+/);
    if (keyword === 'v') positions.push(vector(words));
    else if (keyword === 'vn') normals.push(vector(words));
    else if (keyword === 'f') {
      const corners = words.length >= 3 ? words.map(corner) : refuse('a face needs at least three corners');
      for (let i = 2; i < corners.length; i++) faces.push([corners[0], corners[i - 1], corners[i]]);
    }
  }
  if (faces.length === 0) throw new ArgumentError(`${file} has no faces. It must be a Wavefront OBJ file in UTF-8`);
  return faces;
}
