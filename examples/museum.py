# A first game, with two holes. Find them with: roomwright check museum.py
rooms = {
    'Lobby': {'North': 'Gallery', 'East': 'Gift Shop'},
    'Gift Shop': {'West': 'Lobby', 'item': 'Torch'},
    'Gallery': {'North': 'Tomb', 'West': 'Archive'},
    'Archive': {'East': 'Gallery', 'item': 'Amulet'},
    'Tomb': {'item': 'Mummy'},
}
room = 'Lobby'
inventory = []
print('Find 2 items before you wake the Mummy. Type "go North" or "get Torch".')

while room != 'Tomb':
    print('You are in the', room, 'with', inventory)
    if 'item' in rooms[room]:
        print('You see the', rooms[room]['item'])
    words = input('What now? ').title().split()
    verb, noun = words[0], words[-1]
    if verb == 'Go' and noun in rooms[room]:
        room = rooms[room][noun]
    elif verb == 'Get' and noun == rooms[room].get('item'):
        inventory.append(rooms[room].pop('item'))
        print('You take the', noun)
    else:
        print('You cannot do that.')

if len(inventory) == 2:
    print('The Mummy goes back to sleep. You win!')
else:
    print('The Mummy wraps you up. You lose.')
