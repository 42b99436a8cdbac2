packages:
  - packages/*
  - apps/*
  - tools/*

catalog:
  "@webgpu/types": ^0.1.74
  esbuild: ^0.28.2
  playwright-core: ^1.66.1
  vite: ^8.4.5
  webpack: ^5.114.4

# Nothing here needs a dependency's install script.
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - webgpu

# GPU.js is a peer in the benchmarks, in its WebAssembly mode alone.
ignoredOptionalDependencies:
  - gl
overrides:
  gpu.js>webgpu: "-"
