/** Users' names, changed only where WGSL would refuse them or they would hide something. */

const KEYWORDS = `alias break case const const_assert continue continuing default diagnostic discard else enable false fn
  for if let loop override requires return struct switch true var while`;

const RESERVED = `NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become
  binding_array cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept
  const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum
  explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp
  impl implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
  mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of
  operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public
  readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
  static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef typeid
  typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`;

/** What generated code, or a backend that rewrites it, may refer to. */
const PREDECLARED = `array atomic bitcast bool f16 f32 i32 u32 ptr function private workgroup uniform storage read read_write
  immediate abs all any ceil cos countLeadingZeros countOneBits dot exp exp2 floor fma inverseSqrt ldexp log log2 max min
  pow round select sin sqrt tan trunc storageBarrier workgroupBarrier workgroupUniformLoad sampler write saturate
  pack2x16float unpack2x16float`;

/** Families of such names: vectors, atomic and texture functions, texture types, and texel formats. */
const PREDECLARED_PATTERN =
  /^(?:vec[234][fhiu]?|(?:subgroup|atomic|texture)[A-Z]\w+|texture_(?:storage_)?\dd\w*|[rgba]+\d+[a-z]{4,5})$/;

const FORBIDDEN = new Set(`${KEYWORDS} ${RESERVED}`.split(/\s+/));
const TAKEN = new Set(PREDECLARED.split(/\s+/));

/** The writer's own functions start with this. */
export const supportPrefix = 'cl_';

function identifier(wanted: string): string {
  const isPlain = /^[a-z]\w*$/i.test(wanted);
  // WGSL takes letters of any script, but a name must start with one.
  const name = isPlain ? wanted : wanted.replace(/[^\p{L}\d_]+/gu, '_').replace(/^_+/, '');
  if (!(isPlain || /^\p{L}/u.test(name)) || name.startsWith(supportPrefix)) return `v_${name}`;
  return FORBIDDEN.has(name) ? `${name}_` : name;
}

/** The names in use at some point of a module, or among the members of a struct. */
export class Names {
  /** Each name in use, with the last number that was put after it to make another. */
  readonly #lastNumbers = new Map<string, number>();

  constructor(private readonly outer?: Names) {}

  /** A name for a member of a struct, which hides nothing. */
  member(wanted: string): string {
    return this.#unique(identifier(wanted));
  }

  claim(wanted: string): string {
    const name = identifier(wanted);
    return this.#unique(TAKEN.has(name) || PREDECLARED_PATTERN.test(name) ? `${name}_` : name);
  }

  #unique(base: string): string {
    let name = base;
    let number = this.lastNumber(base);
    if (number !== undefined) {
      do name = `${base}_${++number}`;
      while (this.lastNumber(name) !== undefined);
      this.#lastNumbers.set(base, number);
    }
    this.#lastNumbers.set(name, 1);
    return name;
  }

  private lastNumber(name: string): number | undefined {
    return this.#lastNumbers.get(name) ?? this.outer?.lastNumber(name);
  }
}
