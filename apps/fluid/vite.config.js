import kernelport from '@kernelport/unplugin/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [kernelport()],
  build: { chunkSizeWarningLimit: 1200 },
});
