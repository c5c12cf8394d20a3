import { describe, expect, it } from 'vitest';
import { play } from '../../../test/play.js';

const INN = `
  allowDrop: true
  rooms:
    hall:
      name: Great Hall
      description: A tall clock ticks. Stairs rise to the attic, and a path leads south.
      exits: { north: kitchen, south: yard, up: attic, east: { to: vault, door: gate } }
    kitchen: { description: Copper pans hang here., exits: { south: hall, east: larder } }
    larder: { exits: { west: kitchen } }
    yard: { exits: { north: hall } }
    attic: { exits: { down: hall } }
    vault: { exits: { west: hall } }
  doors: { gate: { starts: locked, description: It has a stiff hinge. } }
  characters: { cook: { in: kitchen, shrug: Busy. } }
  items:
    hat: { in: hall, wearable: true }
    rope: { in: hall, description: It is frayed. }
    red_ball: { in: hall }
    blue_ball: { in: hall }
    box: { in: hall, fixed: true, container: true }
    key: { in: player, unlocks: gate }
    lamp: { in: player, light: off }
    oil: { in: player }
    cup: { name: café crème, in: kitchen }
  topics: [{ ask: cook, about: [soup, key], say: Ask the gardener. }]
  rules:
    - { command: use oil on gate, say: Oiled. }
    - { command: give oil to cook, say: Thanks. }
    - { command: look under box, say: Dust. }
    - { command: pull clock, say: It chimes. }
    - { command: dig, if: has rope, say: A hole. }
    - { command: say plugh, say: Magic. }
    - { command: eat hat, do: { lose: Choked. } }`;

const gained = (game) => game.held().filter((id) => !['key', 'lamp', 'oil'].includes(id));

describe('a chain', () => {
  it.each(['n. e', 'n then e', 'n, e', 'north and then east.', 'go north and go east', 'n.e', 'smell. n! e'])(
    '"%s" plays each command',
    (line) => {
      const game = play(INN);
      game.type(line);
      expect(game.room()).toBe('larder');
    },
  );

  it.each([
    ['w. n', 'hall'],
    ['n. frob. s', 'kitchen'],
    ['get ball. n', 'hall'],
    ['eat hat. undo. n', 'hall'],
    ['quit. n', 'hall'],
  ])('"%s" stops in the %s', (line, room) => {
    const game = play(INN);
    game.type(line);
    expect(game.room()).toBe(room);
  });

  it('is undone, and repeated, a command at a time', () => {
    const game = play(INN);
    game.type('n. e; undo');
    expect(game.room()).toBe('kitchen');
    game.type('wait. g. g');
    expect(game.session.now.turns).toBe(4);
  });

  it('hands over a request while the game still stands there', () => {
    const game = play(INN);
    expect(game.events('n. save my.map then e').at(-1)).toEqual({
      kind: 'request',
      command: 'save',
      argument: 'my.map',
    });
    expect(game.room()).toBe('kitchen');
  });

  it.each(['save ../up', 'save ./map.json', 'load look and wait', 'load north then east'])(
    'keeps the name in "%s" whole',
    (line) => {
      expect(play(INN).events(line)).toMatchObject([{ kind: 'request', argument: line.slice(5) }]);
    },
  );

  it('never splits the author’s words', () => {
    const game = play(`
      characters: { smith: { name: Mr. Smith, in: hall } }
      menus: { chat: { with: smith, choices: [{ text: "No. Go away, then.", say: Gone., ends: true }] } }
      rules: [{ command: give salt and pepper, say: Tasty. }, { command: stop and look, say: Halt. }]`);
    expect(game.type('give salt and pepper. stop and look. talk to Mr. Smith. No. Go away, then. wait')).toBe(
      'Tasty.\nHalt.\nGone.\nTime passes.',
    );
  });
});

describe('a list', () => {
  it('plays no command whose words exits have taken, since the proof takes that for impossible', () => {
    const game = play(`
      rooms: { hall: { exits: { wear hat: den, don hat: den, put on hat: den, put hat on: den } }, den: }
      items: { hat: { in: player, wearable: true } }`);
    expect(game.type('wear all')).toBe("You can't do that now.");
  });

  it.each([
    ['take hat and rope', ['hat', 'rope']],
    ['take the hat, rope, and red ball', ['hat', 'rope', 'red_ball']],
    ['pick hat and rope up', ['hat', 'rope']],
    ['take all except hat', ['rope', 'red_ball', 'blue_ball']],
    ['take everything but the balls', ['hat', 'rope']],
    ['take hat and all', ['hat', 'rope', 'red_ball', 'blue_ball']],
    ['take balls', ['red_ball', 'blue_ball']],
    ['take hat and clock', ['hat']],
    ['take hat and ball; blue', ['hat', 'blue_ball']],
    ['take all; drop all but the hat and rope', ['hat', 'rope']],
    ['take rope; take both balls; drop them', ['rope']],
    ['take all; put hat and balls in box; take all from box except hat', ['rope', 'red_ball', 'blue_ball']],
    ['take hat; drop all but hta', ['hat']],
  ])('"%s" leaves the player with %j', (lines, held) => {
    const game = play(INN);
    game.type(lines);
    expect(gained(game)).toEqual(held);
  });

  it('takes a turn for each thing, and one undo for all', () => {
    const game = play(INN);
    game.type('take hat and rope');
    expect(game.session.now.turns).toBe(2);
    expect([game.type('undo'), gained(game)]).toEqual(['Undone: get hat and rope', []]);
  });
});

describe('going', () => {
  it.each([
    ['n. e; go to great hall', 'hall'],
    ['n. e. w. s. s; go to the larder', 'larder'],
    ['go to larder', 'hall'],
    ['n. e; go back', 'kitchen'],
    ['s; back', 'hall'],
    ['enter kitchen', 'kitchen'],
    ['climb stairs', 'attic'],
    ['go upstairs', 'attic'],
    ['u; go down the stairs', 'hall'],
    ['follow the path', 'yard'],
    ['unlock gate; go through gate', 'vault'],
    ['s; leave', 'hall'],
    ['climb box', 'hall'],
  ])('"%s" ends in the %s', (lines, room) => {
    const game = play(INN);
    game.type(lines);
    expect(game.room()).toBe(room);
  });

  it('takes a turn for each step, and stops at what bars the way', () => {
    const game = play(INN);
    game.type('unlock gate. e. w. lock gate. n. e');
    const { turns } = game.session.now;
    expect(game.type('go to vault')).toBe('The gate is locked.');
    expect([game.room(), game.session.now.turns - turns]).toEqual(['hall', 2]);
  });

  it('climbs the stairs in a room of that name', () => {
    const game = play('rooms: { hall: { name: Stairs, exits: { up: attic } }, attic: }');
    expect(game.type('go to stairs')).toContain('right here');
    game.type('climb stairs');
    expect(game.room()).toBe('attic');
  });

  it('leaves "back" to an exit of that name', () => {
    const game = play(
      'rooms: { hall: { exits: { north: yard } }, yard: { exits: { south: hall, back: shed } }, shed: }',
    );
    game.type('n. go back');
    expect(game.room()).toBe('shed');
  });
});

describe('other words for a command', () => {
  it.each([
    ['n; give cook the oil', 'Thanks.'],
    ['n; give oil', 'Thanks.'],
    ['n; please hand my oil to the cook', 'Thanks.'],
    ['n; feed cook', 'Thanks.'],
    ['n; offer key', 'The cook shows no interest in the key.'],
    ['use oil with gate', 'Oiled.'],
    ['pour oil onto gate', 'Oiled.'],
    ['oil the hinge', 'Oiled.'],
    ['look beneath box', 'Dust.'],
    ['lift box', 'Dust.'],
    ['n; throw oil at cook', 'Thanks.'],
    ['n; thanks', 'Busy.'],
    ["get hat; put hat in box; what's in the box?", 'In it you see: hat.'],
    ['unlock gate; use key on gate', 'The gate is already unlocked.'],
    ['tug on the clock', 'It chimes.'],
    ['pull the tall clock', 'It chimes.'],
    ['get rope; dig a hole', 'A hole.'],
    ['n; use oil', 'What do you want to do with the oil?'],
    ['get rope; dig with rope', 'A hole.'],
    ['plugh', 'Magic.'],
    ['n; cook, where is the soup?', 'Ask the gardener.'],
    ['n; ask cook for key', 'Ask the gardener.'],
    ['n; ask cook about the hot soup', 'Ask the gardener.'],
    ['n; ask cook why', 'Busy.'],
    ['take the frayed rope', 'You take the rope.'],
    ['use key on gate', 'You unlock the gate with the key.'],
    ['use key', 'You unlock the gate with the key.'],
    ['use lamp', 'You turn on the lamp.'],
    ['use rope', 'What do you want to do with the rope?'],
    ['use rope; take', 'You take the rope.'],
    ['use hat', 'What do you want to do with the hat?'],
    ['x lmap; oops rope', 'It is frayed.'],
    ['tkae rope; oops take', 'You take the rope.'],
    ['n; take cafe creme', 'You take the café crème.'],
  ])('"%s" gets "%s"', (lines, answer) => {
    expect(play(INN).type(lines)).toBe(answer);
  });

  it('keeps a built-in verb’s refusal, and points to the rule', () => {
    expect(play(INN).type('put oil on gate')).toBe('You can\'t put the oil there. Did you mean "use oil on gate"?');
  });

  it.each([
    ['look under rug', 'A hatch.'],
    ['peek behind the rug', 'A hatch.'],
    ['roll up the rug', 'A hatch.'],
    ['look through rug', 'You find nothing of interest.'],
    ['look behind lever', 'You find nothing of interest.'],
    ['look under boulder', 'You find nothing of interest.'],
    ['splash oil on rug', 'A stain.'],
    ['put oil in tank', 'Full.'],
    ['shoo rug', 'That would do no good.'],
    ['yes please', 'Signed.'],
    ['no', 'Nobody answers.'],
    ['goodbye', 'Nobody answers.'],
  ])('"%s" gets "%s", and no rule that means something else', (line, answer) => {
    const game = play(`
      items:
        rug: { in: hall, fixed: true }
        lever: { in: hall, fixed: true }
        boulder: { in: hall, fixed: true }
        stove: { in: hall, fixed: true, description: Its tank is dry. }
        oil: { in: player }
      rules:
        - { command: move rug, say: A hatch. }
        - { command: pull lever, say: Clunk. }
        - { command: move boulder, do: { lose: Crushed. } }
        - { command: pour oil on rug, say: A stain. }
        - { command: pour oil in stove, say: Full. }
        - { command: yes, say: Signed. }`);
    expect(game.type(line)).toBe(answer);
  });

  it('takes "use" for a blow with a weapon', () => {
    const game = play(`
      player: { health: 5 }
      characters: { rat: { in: hall, health: 1 } }
      items: { club: { in: player, bonus: { attack: 1 } } }`);
    expect(game.type('use club on rat')).toContain('The rat is dead.');
  });

  it('guesses no secret rule, and no hidden exit', () => {
    const game = play(`
      vars: { found: false }
      rooms: { hall: { exits: { down: { to: crypt, if: found, hidden: true } } }, crypt: }
      items: { lamp: { in: player } }
      rules: [{ command: rub lamp, secret: true, say: A genie. }]`);
    expect(['use lamp', 'go to crypt', 'polish lamp'].map(game.type)).toEqual([
      'What do you want to do with the lamp?',
      "You don't know the way there from here.",
      'A genie.',
    ]);
    expect(game.screen('exits')).not.toContain('down');
  });

  it('asks, where a word without its accents could be two things', () => {
    const game = play('items: { a: { name: pâte, in: hall }, b: { name: pâté, in: hall } }');
    expect(game.type('get pate')).toBe('Which do you mean, the pâte or the pâté?');
  });

  it('takes the game’s synonyms, for verbs, things and whole commands', () => {
    const game = play(`
      synonyms: { give: [slip, hand over], lamp: torch, xyzzy: open sesame, north: fore }
      rooms: { hall: { exits: { north: yard } }, yard: }
      characters: { bob: { in: hall } }
      items: { lamp: { in: player }, silk_slip: { in: player } }
      rules: [{ command: give lamp to bob, say: Bright. }, { command: slip silk slip to bob, say: Soft. }, { command: xyzzy, say: Magic. }]`);
    const lines = ['slip torch to bob', 'hand over lamp', 'give slip to bob', 'open sesame'];
    expect(lines.map(game.type)).toEqual(['Bright.', 'Bright.', 'Soft.', 'Magic.']);
    game.type('fore');
    expect(game.room()).toBe('yard');
  });
});

describe('an answer that takes no turn', () => {
  it.each([
    ['touch box', 'You feel nothing unexpected.'],
    ['smell', 'You smell nothing unexpected.'],
    ['listen to box', 'You hear nothing unexpected.'],
    ['look behind box', 'You find nothing of interest.'],
    ['push box', 'That has no effect on the box.'],
    ['push', 'Push what?'],
    ['eat rope', 'You think better of tasting that.'],
    ['sit on box', 'This is no time to rest.'],
    ['knock on gate', 'Nobody answers.'],
    ['kiss cook', "You don't see the cook here."],
    ['put lamp', 'Put lamp in what?'],
    ['x clock', 'That is only scenery. You can leave it be.'],
    ['push clock', 'That is only scenery. You can leave it be.'],
    ['get hinge', "You can't get at that by itself. Try the gate."],
    ['pull chain', "You don't see any chain here."],
    ['go to moon', "You don't know the way there from here."],
    ['go back', "You don't know the way there from here."],
    ['oops lamp', 'There is no word to correct.'],
    ['get rope wobbly', 'I don\'t know the word "wobbly". Type "help" to see some commands.'],
    ['under and soup', 'I don\'t understand that. Type "help" to see some commands.'],
  ])('"%s" gets "%s"', (line, answer) => {
    const game = play(`${INN}\n  everyTurn: [{ say: Tick. }]`);
    expect(game.type(line)).toBe(answer);
    expect(game.session.history).toHaveLength(1);
  });

  it('is help, for a player who asks what to do', () => {
    expect(play(INN).events('n; What do I do now?').at(-1).kind).toBe('help');
  });

  it('gives way to the author’s rule', () => {
    expect(play('rules: [{ command: smell, say: Roses. }]').type('smell. sniff')).toBe('Roses.\nRoses.');
  });
});
