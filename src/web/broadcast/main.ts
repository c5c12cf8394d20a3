/** The exported page of a maze: its battle, under a title bar. */
import type { ListedMaze } from '../page.js';
import { embedded } from '../shared/browser.js';
import { element } from '../shared/element.js';
import { Broadcast } from './broadcast.js';

document.body.append(
  element('header', {}, element('h1', { dir: 'auto' }, document.title)),
  element('main', {}, new Broadcast(embedded<ListedMaze>('data')).element),
);
