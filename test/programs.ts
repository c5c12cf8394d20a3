/** Small Python games with no map, for the tests of playing a program itself. */

/** It is won by a name, Enter, "left", "dig" and "door". "swim" crashes on line 18, and "drop" leaves no win. */
export const CAVE = `name = input('Your name? ').title()
input('Press Enter to start the adventure.')
place, has_key, has_spade = 'mouth', False, True
while True:
    print('\\033[1mYou are at the ' + place + '\\033[0m, ' + name + '.')
    move = input('left, back, dig, drop, swim or door? ')
    if move == 'left':
        place = 'pool'
    elif move == 'back':
        place = 'mouth'
    elif move == 'dig' and place == 'pool' and has_spade:
        print('You find a key.')
        has_key = True
    elif move == 'drop':
        print('The spade sinks.')
        has_spade = False
    elif move == 'swim':
        print('You swim to the ' + plase)
    elif move == 'door' and has_key:
        print('The door opens. You win!')
        break
    else:
        print('Nothing happens.')
`;

/** Only a six opens the door. */
export const DICE = `import random
print('You are in a room with one door.')
while input('roll or quit? ') == 'roll':
    die = random.randint(1, 6)
    print('It shows', die)
    if die == 6:
        print('The door opens. You win!')
        break
`;
