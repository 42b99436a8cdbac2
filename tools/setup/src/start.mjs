/** `npm start`: installs, builds and runs the quickstart. */
import { run } from './shell.mjs';
import { build, install } from './workspace.mjs';

console.log('Installing and building. The first time takes a minute.');
install();
build();
run(process.execPath, ['apps/quickstart/dist/main.js']);
