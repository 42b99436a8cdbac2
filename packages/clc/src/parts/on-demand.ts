/** Stands in for `all.ts` and `all-wgsl.ts` in the build for browsers, where `require` throws until a part is downloaded. */
declare const require: (name: string) => object;

export const parts = new Proxy({}, { get: (_, name: string) => require(`./part-${name}.js`) });
