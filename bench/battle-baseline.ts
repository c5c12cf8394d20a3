/**
 * The battle as one would first write it: split the file, check nothing, and print each line with
 * `console.log`. It shares no code with the product, so it also checks the product's transcript.
 */
import { readFileSync } from 'node:fs';

const [heroLine = '', ...roomLines] = readFileSync(process.argv[2] ?? 'game.txt', 'utf8')
  .trim()
  .split('\n');
const [heroName, ...heroFigures] = heroLine.split(',');
let [health = 0, attack = 0, speed = 0] = heroFigures.map(Number);

function roar(): string {
  const run = (letter: string): string => letter.repeat(3 + Math.floor(Math.random() * 4));
  const parts = ['H', 'W', 'L', run('R'), run('O'), run('A')];
  let text = '';
  while (parts.length > 0) text += parts.splice(Math.floor(Math.random() * parts.length), 1)[0];
  return text;
}

function playRoom(line: string): void {
  const cells = line.split(',');
  const [fullHealth = 0, monsterAttack = 0, monsterSpeed = 0, speedDamage = 0] = cells.slice(2, 6).map(Number);
  const queue = [{ name: cells[1], health: fullHealth, clonable: cells[6] === 'true' }];
  console.log(`Hero ${heroName} enters ${cells[0]}`);
  for (let monster = queue.shift(); monster && health > 0; monster = queue.shift()) {
    for (const side of speed >= monsterSpeed ? ['hero', 'monster'] : ['monster', 'hero']) {
      if (health <= 0 || monster.health <= 0) break;
      if (side === 'hero') {
        monster.health -= attack;
        console.log(`Hero ${heroName} fights ${monster.name}`);
        continue;
      }
      if (monster.clonable && monster.health >= 2 && monster.health < fullHealth / 4) {
        queue.push({ name: `${monster.name} clone`, health: Math.floor(monster.health / 2), clonable: false });
        monster.health = Math.ceil(monster.health / 2);
        monster.clonable = false;
        console.log(`Monster ${monster.name} cloned!`);
      }
      health -= monsterAttack;
      speed -= speedDamage;
      console.log(`Monster ${monster.name} attacks: ${roar()}`);
    }
    if (monster.health > 0) queue.push(monster);
    else console.log(`Monster ${monster.name} is dead`);
  }
  if (health <= 0) return;
  console.log(`Hero ${heroName} founds ${cells[7]}`);
  health += Number(cells[8]);
  attack += Number(cells[9]);
  speed += Number(cells[10]);
}

for (const line of roomLines) if (health > 0) playRoom(line);
console.log(health > 0 ? `Hero ${heroName} wins!` : `Hero ${heroName} is dead\nGame over!`);
