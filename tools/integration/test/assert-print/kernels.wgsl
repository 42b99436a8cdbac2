// Has the same kernels as kernels.cl. /* assert(false) in a comment is left alone.
/* So is /* a nested */ PRINT("one"). */
const LIMIT = 6u;

struct Params { n: i32, x: f32 }
struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(global_invocation_id) global: vec3u }
alias Place = Ids;

@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<storage> specials: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;
@group(0) @binding(3) var<uniform> start: u32;
var<workgroup> tile: array<i32, 8>;

@compute @workgroup_size(2, 1)
fn prints(ids: Place) {
  let i = ids.global.x + 4 * ids.global.y;
  PRINT("item %u: %d %5.2f %#x 100%% \"assert(0)\" // é", i, -i32(i), f32(i) / 4, 0xffffffffu - i);
  greet();
  PRINT_IF(i == 5, "%v3hlf|%v2hld|%4s",
    vec3<f32>(0.5, -1, f32(i)), // A comment, with a comma.
    vec2(array<i32, 2>(0, -1)[1], i32(i)), "ok",
  );
  out[i] = i32(i);
}

fn greet() { PRINT("hello"); }

@compute @workgroup_size(1)
fn floats() {
  PRINT("%f %g %e %g", specials[0], specials[1], specials[2], specials[3]);
}

@compute @workgroup_size(4)
fn compares(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let n = params.n;
  let x = params.x;
  assert(i < LIMIT);
  assert_msg(i != 2, "item %u of %d", i, n);
  if i == 1 {
    assert_eq(n, -3);
    assert_ne(0xfffffffeu + i, 4294967295u);
    assert_lt(x, 0);
    assert_le(n, 8);
    assert_gt(n, 8);
    assert_ge(n, 8);
    assert_near(x, 0.25f, 0.125f);
    assert_near(x, 0.125f, 0.125f);
    assert_near(i, 3, 1);
  }
  out[i] = 1;
}

@compute @workgroup_size(8)
fn before_barrier(@builtin(local_invocation_index) i: u32) {
  assert(i != 3);
  tile[i] = i32(i);
  workgroupBarrier();
  PRINT_IF(i == 0, "%d", tile[3]);
  out[i] = tile[7 - i];
}

@compute @workgroup_size(64)
fn flood(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let i = id.x;
  PRINT("%u", i);
  assert(i < start);
  assert(i + 1 < 64 * groups.x);
}

fn bump() -> i32 {
  out[0]++;
  return out[0];
}

@compute @workgroup_size(1)
fn effects() {
  assert_eq(bump(), 1);
  assert_msg(bump() > 0, "%d", bump());
  PRINT_IF(bump() < 0, "%d", bump());
  out[1] = i32(NDEBUG);
}
