type Inspect = (value: unknown, options: unknown) => string;

/** Has Node's `console.log` show a class's instances by a few facts, in place of all that they hold inside. */
export function inspectAs<T>(Class: { readonly name: string; readonly prototype: T }, facts: (of: T) => object): void {
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    value(this: T, _depth: number, options: unknown, inspect: Inspect) {
      return `${Class.name} ${inspect(facts(this), options)}`;
    },
  });
}
