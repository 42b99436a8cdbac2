// The package's main file is CommonJS marked as ESM, which Node cannot load; its ES module has no types of its own.
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
  export * from 'wgsl_reflect';
}
