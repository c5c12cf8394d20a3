/** The studio's page. */
import { render } from 'preact';
import { embedded } from '../shared/browser.js';
import type { StudioData } from '../studio-file.js';
import { App } from './app.js';

const root = document.createElement('div');
root.className = 'studio';
document.body.append(root);
render(<App file={embedded<StudioData>('data').file} />, root);
