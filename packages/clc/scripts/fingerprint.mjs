// Puts a digest of the compiled package into dist/fingerprint.js.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const hash = createHash('sha256');
for (const file of readdirSync('dist', { recursive: true }).sort()) {
  if (file.endsWith('.js')) hash.update(readFileSync(`dist/${file}`));
}
const path = 'dist/fingerprint.js';
writeFileSync(path, readFileSync(path, 'utf8').replace('FINGERPRINT', hash.digest('hex').slice(0, 16)));
