/** `npm run api`: writes the API reports of the packages as they are now built. */
import { writeFileSync } from 'node:fs';
import { publicEntries, reportOn } from './api-reports.mjs';

for (const entry of publicEntries()) {
  writeFileSync(entry.report, reportOn(entry));
  console.log(`Wrote ${entry.report}`);
}
