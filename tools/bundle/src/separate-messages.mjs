/**
 * Moves the wording of error messages to a module of its own, which a page then needs only when something is wrong.
 * `` `'${name}' is not a function` `` becomes `message(7, name)`, and entry 7 of that module joins the same pieces.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { RolldownMagicString } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';
import { Visitor } from 'rolldown/utils';

/** The name under which the wording is bundled. Give it as an entry point. */
export const MESSAGES = 'separate-messages:texts';
const READER = 'separate-messages:reader';

/** A shorter text costs less than the call that would replace it. */
const SHORTEST = 16;

/**
 * @typedef {object} Message
 * @property {string[]} pieces The fixed text, between and around the values.
 * @property {[start: number, end: number][]} places Where each piece is in the code, with its quotes or braces.
 */

/**
 * @param {string} code
 * @param {RegExp} reporters
 * @returns {Message[]} The texts in the arguments of the reporters' calls.
 */
function messagesIn(code, reporters) {
  /** @type {Message[]} */
  const messages = [];
  /** The calls around the current node that report something. */
  const open = new Set();
  /** @param {{ callee: { start: number, end: number } }} call */
  const enter = (call) => {
    if (reporters.test(code.slice(call.callee.start, call.callee.end))) open.add(call);
  };
  const leave = (/** @type {object} */ call) => void open.delete(call);
  const add = (/** @type {Message} */ message) => {
    const text = message.pieces.join('');
    if (open.size > 0 && text.length >= SHORTEST && text.includes(' ')) messages.push(message);
  };
  new Visitor({
    CallExpression: enter,
    'CallExpression:exit': leave,
    NewExpression: enter,
    'NewExpression:exit': leave,
    Literal({ value, start, end }) {
      if (typeof value === 'string') add({ pieces: [value], places: [[start, end]] });
    },
    TemplateLiteral({ quasis }) {
      add({
        pieces: quasis.map(({ value }) => value.cooked ?? ''),
        places: quasis.map(({ start, end, tail }) => [start - 1, end + (tail ? 1 : 2)]),
      });
    },
  }).visit(parseAst(code));
  return messages;
}

/**
 * @param {string} dir The folder of the modules whose messages move.
 * @param {RegExp} reporters Matches the functions and classes that take messages, as a call names them.
 * @param {string} file What `require` takes to give the wording.
 * @returns {import('rolldown').Plugin}
 */
export function separateMessages(dir, reporters, file) {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.js'));
  // They are read in a fixed order, so that the same source always gives the same numbers.
  const byModule = new Map(
    paths.sort().map((path) => [resolve(dir, path), messagesIn(readFileSync(resolve(dir, path), 'utf8'), reporters)]),
  );
  const all = [...byModule.values()].flat();
  const generated = new Map([
    [MESSAGES, `export const texts = ${JSON.stringify(all.map(({ pieces }) => pieces))};`],
    [
      READER,
      // The bundler would follow a plain call of `require`, and so make the wording a requirement.
      `const load = (name) => require(name);
      export const message = (index, ...values) => String.raw({ raw: load('${file}').texts[index] }, ...values);`,
    ],
  ]);

  return {
    name: 'separate-messages',
    resolveId: (id) => (generated.has(id) ? id : null),
    load: (id) => generated.get(id),
    transform(code, id) {
      const messages = byModule.get(resolve(id));
      if (!messages?.length) return null;
      const edited = new RolldownMagicString(code).prepend(`import { message as $message } from '${READER}';\n`);
      for (const message of messages) {
        for (const [i, [start, end]] of message.places.entries()) {
          const before = i === 0 ? `$message(${all.indexOf(message)}` : '';
          edited.overwrite(start, end, before + (i === message.places.length - 1 ? ')' : ', '));
        }
      }
      return { code: edited.toString(), map: edited.generateMap({ hires: true }).toString() };
    },
  };
}
