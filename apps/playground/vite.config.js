import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  server: {
    // Cross-origin isolation lets the built-in device use every core.
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
  build: { chunkSizeWarningLimit: 800 },
});
