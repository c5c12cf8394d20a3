/** All of a page that needs no browser, for `page-features.test.ts` to build as the page's own script is built. */
import { Session } from '../../src/engine/session.js';
import { wordEventIn } from '../../src/television/adventure-wording.js';
import { offersOf } from '../../src/web/player/offers.js';

/** Gives a function that plays a line, and returns as JSON all that a page would then show and keep. */
function sitDown(json, seed) {
  const world = JSON.parse(json);
  const session = new Session(world, { seed });
  return (line) => {
    const events = line === 'reload' && !session.now.ending ? session.load(session.save()) : session.send(line);
    const lines = events.flatMap((event) => wordEventIn(session.language, event)).map(({ text }) => text);
    const offers = world.buttons === 'none' ? undefined : offersOf(session);
    const buttons = offers
      ? [...offers.exits.map(([, command]) => command), ...offers.byThing.values(), offers.others].flat()
      : [];
    return JSON.stringify([lines, buttons, session.complete(line.slice(0, 2)), session.now.ending ?? session.save()]);
  };
}

Reflect.set(globalThis, 'sitDown', sitDown);
