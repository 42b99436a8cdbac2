import { groupSource } from '../group-kernels.js';

/**
 * Each group transposes one tile, whose sides are powers of two. They are arguments, so that a thin matrix gets thin tiles
 * from the same program. Needs Part; PARTS; TILE, the elements in a tile; STAGED; and QUAD_TILE, the 4 × 4 squares in a tile.
 */
export const transposeSource = `${groupSource}
/* The group's tile. Its height and width are cut to fit the matrix. */
typedef struct { uint top, left, height, width; } Tile;

INLINE Tile own_tile(uint rows, uint columns, uint row_bits, uint column_bits) {
  uint group = get_group_id(0), across = ((columns - 1) >> column_bits) + 1;
  uint top = group / across << row_bits, left = group % across << column_bits;
  Tile tile = { top, left, min(rows - top, 1u << row_bits), min(columns - left, 1u << column_bits) };
  return tile;
}

INLINE uint low_bits(uint value, uint count) { return value & ((1u << count) - 1); }

#define TRANSPOSE_KERNEL(name, T) \\
  GROUP_KERNEL name(global const T *restrict input, global T *restrict out, uint rows, uint columns, uint row_bits, uint column_bits)

#if STAGED
/* The gaps spread a column over the banks of local memory. */
#define PADDED(i) ((i) + (i) / 32)

/* Through local memory, so that neighbouring items both load and store neighbouring elements. */
TRANSPOSE_KERNEL(transpose_elements, Part) {
  local Part staged[PADDED(TILE)];
  Tile tile = own_tile(rows, columns, row_bits, column_bits);
  input += (size_t)tile.top * columns + tile.left;
  out += (size_t)tile.left * rows + tile.top;
  // The loads have no condition, so that they can be in flight together.
  UNROLLED for (uint turn = 0; turn < TILE / GROUP; turn++) {
    uint i = turn * GROUP + get_local_id(0);
    uint row = min(i >> column_bits, tile.height - 1), column = min(low_bits(i, column_bits), tile.width - 1);
    staged[PADDED(i)] = input[row * columns + column];
  }
  sync_group();
  UNROLLED for (uint turn = 0; turn < TILE / GROUP; turn++) {
    uint i = turn * GROUP + get_local_id(0), row = low_bits(i, row_bits), column = i >> row_bits;
    if (row < tile.height && column < tile.width) out[column * rows + row] = staged[PADDED((row << column_bits) + column)];
  }
}

#else
/* In the order of the output. The cache serves the loads. */
TRANSPOSE_KERNEL(transpose_elements, Part) {
  Tile tile = own_tile(rows, columns, row_bits, column_bits);
  input += ((size_t)tile.top * columns + tile.left) * PARTS;
  out += ((size_t)tile.left * rows + tile.top) * PARTS;
  for (uint i = get_local_id(0); i < (tile.width << row_bits) * PARTS; i += GROUP) {
    uint row = low_bits(i / PARTS, row_bits), column = i / PARTS >> row_bits, part = i % PARTS;
    if (row < tile.height) out[(size_t)(column * rows + row) * PARTS + part] = input[(size_t)(row * columns + column) * PARTS + part];
  }
}
#endif

#if QUAD_TILE
typedef PASTE(Part, 4) Quad;

/* An item turns squares of 4 × 4 elements in its registers. Rows, columns and tiles count in such squares. */
TRANSPOSE_KERNEL(transpose_quads, Quad) {
  Tile tile = own_tile(rows, columns, row_bits, column_bits);
  for (uint turn = 0; turn < QUAD_TILE / GROUP; turn++) {
    uint i = turn * GROUP + get_local_id(0), row = i >> column_bits, column = low_bits(i, column_bits);
    if (row >= tile.height || column >= tile.width) continue;
    uint from = (tile.top + row) * 4 * columns + tile.left + column, to = (tile.left + column) * 4 * rows + tile.top + row;
    Quad a = input[from], b = input[from + columns], c = input[from + 2 * columns], d = input[from + 3 * columns];
    out[to] = (Quad)(a.x, b.x, c.x, d.x);
    out[to + rows] = (Quad)(a.y, b.y, c.y, d.y);
    out[to + 2 * rows] = (Quad)(a.z, b.z, c.z, d.z);
    out[to + 3 * rows] = (Quad)(a.w, b.w, c.w, d.w);
  }
}
#endif
`;
