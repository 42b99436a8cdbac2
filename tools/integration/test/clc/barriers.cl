// Each kernel runs as 2 groups of 8 items. `in` holds 1024 arbitrary words, and `out` 1024 zeros.
#define CASE(name) kernel void name(global uint* out, global uint* in)
#define ID ((uint)get_global_id(0))
#define LID ((uint)get_local_id(0))
// The same for a whole group, though no compiler can tell.
#define GROUP (ID / 8)

uint pass_on(local uint* ring, uint value) {
  ring[LID] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint next = ring[(LID + 1) & 7];
  barrier(CLK_LOCAL_MEM_FENCE);
  return next;
}

uint group_sum(local uint* scratch, uint value, uint skip) {
  if (skip) return 7;
  scratch[LID] = value;
  for (uint stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LID < stride) scratch[LID] += scratch[LID + stride];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return scratch[0];
}

CASE(early_return) {
  local uint scratch[8];
  if (GROUP == 1) return;
  out[ID] = group_sum(scratch, in[ID], 0);
}

CASE(return_in_helper) {
  local uint scratch[8];
  out[ID] = group_sum(scratch, in[ID], get_group_id(0) + out[1000]);
}

CASE(loop_bounded_by_memory) {
  local uint ring[8], turns;
  if (LID == 0) turns = in[GROUP] % 5 + GROUP;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint value = ID;
  for (uint i = 0; i < turns; i++) value = pass_on(ring, value) * 3 + i;
  out[ID] = value;
}

CASE(until_settled) {
  local uint values[8], changed;
  values[LID] = in[ID] % 50;
  do {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LID == 0) changed = 0;
    uint next = values[(LID + 1) & 7];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (next > values[LID]) {
      values[LID] = next;
      atomic_inc(&changed);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID]++;
  } while (changed);
  out[16 + ID] = values[LID];
}

CASE(switch_by_group) {
  local uint ring[8];
  uint value = ID;
  for (uint i = 0; i < 5; i++) {
    switch (GROUP + i) {
      case 0: value = pass_on(ring, value);
      case 1: value += 10; break;
      case 2: continue;
      case 4: if (GROUP) break;
      default: value = pass_on(ring, value * 2);
    }
    value++;
  }
  out[ID] = value;
}

CASE(never_taken_by_some) {
  local uint ring[8];
  if (LID < 3) {
    if (out[1000]) return;
    if (out[1001]) barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + ID] = 1;
  }
  out[ID] = pass_on(ring, ID);
}

CASE(global_memory) {
  out[ID] = in[ID];
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[16 + ID] = out[ID ^ 1];
}

CASE(async_copies) {
  local uint tile[20];
  if (GROUP == 0) return;
  event_t copied = async_work_group_copy(tile, in + 3, 20, 0);
  wait_group_events(1, &copied);
  out[ID] = tile[LID * 2];
}
