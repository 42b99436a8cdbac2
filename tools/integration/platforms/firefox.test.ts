import { describeInBrowser } from '../test/conformance/in-browser.js';
import { openPage } from './firefox.js';

describeInBrowser('Firefox', openPage);
