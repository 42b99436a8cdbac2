import { openPage } from '../support/browser.js';
import { describeInBrowser } from './in-browser.js';

describeInBrowser('Chromium', openPage);
