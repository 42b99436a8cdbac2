/** A loader passes over a driver that it cannot use without a word. This finds out which, and why. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from './errors.js';

const SYSTEM_VENDORS = '/etc/OpenCL/vendors';

/** Why each registered driver that gave no platform did not. `check` rejects for a library that is no use. */
export async function explainSkippedDrivers(
  platformCount: number,
  check: (library: string) => Promise<void>,
): Promise<string[]> {
  const folder = process.env.OCL_ICD_VENDORS || SYSTEM_VENDORS;
  const names = await readdir(folder).catch(() => []);
  const files = names.filter((name) => name.endsWith('.icd')).map((name) => join(folder, name));
  if (files.length <= platformCount) return [];
  const reasons: string[] = [];
  for (const file of files.sort()) {
    try {
      await check((await readFile(file, 'utf8')).trim());
    } catch (error) {
      reasons.push(`The OpenCL driver that ${file} names cannot be used: ${messageOf(error)}`);
    }
  }
  return reasons;
}
