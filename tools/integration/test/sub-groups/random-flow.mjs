/**
 * Random kernels whose sub-groups, and whose lanes, take different branches, each with a model in JavaScript.
 * Plain JavaScript, so that it also runs on a machine without the test framework.
 */
import assert from 'node:assert/strict';

const LOCAL = [5, 2, 2];
const ITEMS = 20;

function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (count) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 16) % count;
  };
}

const sum = (items) => items.reduce((total, { v }) => (total + v) >>> 0, 0);

/** `v = v * 3 + operation`. A model gets an item and the running items of its sub-group. */
function update(text, model) {
  return {
    text: `v = v * 3 + ${text};`,
    run(items) {
      const results = items.map((item) => model(item, items));
      for (const [i, item] of items.entries()) item.v = (Math.imul(item.v, 3) + results[i]) >>> 0;
      return items;
    },
  };
}

const FOR_ANY_LANES = [
  update('sub_group_ballot(v & 2).x', (_, items) => sum(items.map(({ v, lane }) => ({ v: v & 2 ? 2 ** lane : 0 })))),
  update('sub_group_broadcast_first(v)', (_, items) => items[0].v),
  update('get_sub_group_local_id()', ({ lane }) => lane),
];

const FOR_ALL_LANES = [
  update('sub_group_reduce_add(v)', (_, items) => sum(items)),
  update('sub_group_scan_exclusive_add(v)', ({ lane }, items) => sum(items.slice(0, lane))),
  update('helper(v)', ({ id, v }, items) => (id % 2 ? v : Math.max(...items.map((item) => item.v)))),
];

/** One that is `shared` has the same value throughout a sub-group. */
function condition(random, shared) {
  const [divisor, rest] = [2 + random(2), random(2)];
  const name = shared ? 'id' : 'v';
  return { text: `${name} % ${divisor} == ${rest}`, holds: (item) => item[name] % divisor === rest };
}

/** A piece of code runs some items, and gives those that reach its end. The others are added to `exits`. */
function block(random, scope) {
  const parts = Array.from({ length: 1 + random(3) }, () => statement(random, scope));
  return {
    text: `{ ${parts.map(({ text }) => text).join('\n')} }`,
    run: (items, exits) => parts.reduce((running, part) => part.run(running, exits), items),
  };
}

const byLane = (items) => items.sort((a, b) => a.lane - b.lane);

function branch(random, scope) {
  const shared = random(2) === 0;
  const { text, holds } = condition(random, shared);
  const inner = { ...scope, depth: scope.depth + 1, whole: scope.whole && shared };
  const [yes, no] = [block(random, inner), block(random, inner)];
  return {
    text: `if (${text}) ${yes.text} else ${no.text}`,
    run(items, exits) {
      const [taking, others] = [items.filter(holds), items.filter((item) => !holds(item))];
      return byLane([...yes.run(taking, exits), ...no.run(others, exits)]);
    },
  };
}

function loop(random, scope) {
  const shared = random(2) === 0;
  const whole = scope.whole && shared;
  const body = block(random, { depth: scope.depth + 1, whole, jumps: ['break', 'continue'], mayScatter: !whole });
  const limit = shared ? 'id' : 'lane';
  return {
    text: `for (uint turn = 0; turn <= ${limit} % 3; turn++) ${body.text}`,
    run(items, exits) {
      const inner = { ...exits, break: [] };
      let running = items;
      for (let turn = 0; running.length > 0; turn++) {
        inner.break.push(...running.filter((item) => turn > item[limit] % 3));
        inner.continue = [];
        running = running.filter((item) => turn <= item[limit] % 3);
        running = byLane([...body.run(running, inner), ...inner.continue]);
      }
      return byLane(inner.break);
    },
  };
}

/** Only some lanes may jump where nothing after the jump's target needs the rest of their sub-group. */
function jump(random, { jumps, whole, mayScatter }) {
  const kind = jumps[random(jumps.length)];
  if (!whole && !mayScatter) return FOR_ANY_LANES[0];
  const { text, holds } = condition(random, whole);
  return {
    text: `if (${text}) { *out = v; ${kind}; }`,
    run(items, exits) {
      exits[kind].push(...items.filter(holds));
      return items.filter((item) => !holds(item));
    },
  };
}

function statement(random, scope) {
  const kinds = scope.depth < 2 ? [branch, loop, jump] : [jump];
  const compound = kinds[random(5)];
  if (compound) return compound(random, scope);
  const choices = scope.whole ? [...FOR_ANY_LANES, ...FOR_ALL_LANES] : FOR_ANY_LANES;
  return choices[random(choices.length)];
}

/** Runs the kernel of one seed with sub-groups of `size`, and throws unless it agrees with its model. */
export async function checkRandomFlow(context, seed, size) {
  const random = randomFrom(seed);
  const scope = { depth: 0, whole: true, jumps: ['return'] };
  const parts = [block(random, scope), block(random, scope)];
  const source = `
    uint helper(uint v) { if (get_sub_group_id() % 2) return v; return sub_group_reduce_max(v); }
    __attribute__((intel_reqd_sub_group_size(${size}))) kernel void k(global uint* out) {
      uint id = get_sub_group_id(), lane = get_sub_group_local_id(), v = (id * ${size} + lane) * 13 + ${seed};
      out += id * ${size} + lane;
      ${parts.map(({ text }) => text).join('\n')}
      *out = v;
    }`;
  const items = Array.from({ length: ITEMS }, (_, i) => ({
    id: Math.floor(i / size),
    lane: i % size,
    v: i * 13 + seed,
  }));
  for (let first = 0; first < ITEMS; first += size) {
    parts.reduce((running, part) => part.run(running, { return: [] }), items.slice(first, first + size));
  }
  const out = context.createBuffer('uint', ITEMS);
  const program = await context.createProgram(source).build();
  program.createKernel('k').launch([out], { global: LOCAL, local: LOCAL });
  assert.deepEqual(
    [...(await out.read())],
    items.map(({ v }) => v),
    source,
  );
}
