/** The exported page of an adventure: a player, with a title bar, a map and a save that keeps itself. */

import type { PageMap } from '../../draw/page-map.js';
import { hiddenAt } from '../../engine/moment.js';
import type { Session } from '../../engine/session.js';
import { languageOf } from '../../world/language/language.js';
import type { World } from '../../world/world.js';
import { embedded } from '../shared/browser.js';
import { button, element } from '../shared/element.js';
import { centreOn, showMap } from '../shared/map.js';
import { hasMouse } from './command-line.js';
import { keptPlayer } from './kept-player.js';
import { uncoveredMap } from './map.js';

const world = embedded<World & { readonly map: PageMap }>('data');
const { say } = languageOf(world);
const warning = element('p', { class: 'warning', role: 'status' });
const map = element('div', { class: 'map', role: 'group', 'aria-label': say('page-map'), tabindex: 0 });
const main = element('main', {}, map);
const mapButton = button(say('page-map'), () => setMapOpen(!main.classList.contains('with-map')), {
  class: 'plain map-button',
});
let here: string | undefined;

/** A wide window always has the map beside the story. A narrow one has it only when asked. */
function setMapOpen(isOpen: boolean): void {
  main.classList.toggle('with-map', isOpen);
  mapButton.setAttribute('aria-expanded', String(isOpen));
}

function onMove(session: Session, isKept: boolean): void {
  const notice = isKept ? '' : say('page-not-kept');
  if (warning.textContent !== notice) warning.textContent = notice;
  here = session.status.room.id;
  showMap(
    map,
    uncoveredMap(world, world.map, { here, seen: session.now.seen, isHidden: hiddenAt(session.game, session.now) }),
  );
  centreOn(map, here);
}

function onMap(): void {
  setMapOpen(true);
  player.prompt(say('page-map-shown'));
}

const player = keptPlayer(world, onMove, onMap);
player.toolbar.append(
  button(say('page-save'), () => player.request('save'), { class: 'plain' }),
  button(say('page-load'), () => player.request('load'), { class: 'plain' }),
  mapButton,
);
player.takeTypingIn(document.body);
setMapOpen(false);
main.prepend(player.element);
document.body.append(element('header', {}, element('h1', { dir: 'auto' }, world.title), player.toolbar, warning), main);
new ResizeObserver(() => centreOn(map, here)).observe(map);
// On a phone, the focus would raise a keyboard over the buttons.
if (hasMouse()) player.element.querySelector('input')?.focus();
