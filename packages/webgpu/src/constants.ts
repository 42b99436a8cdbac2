/** WebGPU's flag values, since Dawn does not put `GPUBufferUsage` and the like on the global object. */
export const BufferUsage = {
  MAP_READ: 0x1,
  COPY_SRC: 0x4,
  COPY_DST: 0x8,
  UNIFORM: 0x40,
  STORAGE: 0x80,
  QUERY_RESOLVE: 0x200,
} as const;
export const TextureUsage = {
  COPY_SRC: 0x1,
  COPY_DST: 0x2,
  TEXTURE_BINDING: 0x4,
  STORAGE_BINDING: 0x8,
  RENDER_ATTACHMENT: 0x10,
} as const;
export const MAP_MODE_READ = 0x1;
export const COMPUTE_STAGE = 0x4;

/** WebGPU moves and binds memory only in whole words of this many bytes. */
export const WORD = 4;

/** A long transfer goes in pieces, each copied in well under a millisecond, so the event loop keeps turning. */
export const PIECE_BYTES = 2 << 20;
