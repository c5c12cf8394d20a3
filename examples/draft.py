# A first draft with holes in its map. "roomwright check" finds them.
rooms = {
    'Foyer': {'North': 'Stalls', 'East': 'Cloakroom'},
    'Cloakroom': {'West': 'Foyer', 'item': 'Cape'},
    'Stalls': {'South': 'Foyer', 'North': 'Wings', 'West': 'Orchestra Pit', 'item': 'Script'},
    'Orchestra Pit': {'item': 'Baton'},
    'Wings': {'South': 'Stalls', 'West': 'Dressing Room', 'East': 'Stage'},
    'Dressing Room': {'East': 'Wings', 'item': 'Mask'},
    'Stage': {'West': 'Wings', 'item': 'Critic'},
}

current_room = 'Foyer'
inventory = []
print('Collect 4 items before you go on stage, or the Critic will close the show.')

while True:
    print('You are in the', current_room)
    print('Inventory:', inventory)
    if current_room == 'Stage':
        if len(inventory) == 4:
            print('Even the Critic stands to clap. You win!')
        else:
            print('The Critic walks out. Game over.')
        break

    item = rooms[current_room].get('item')
    if item:
        print('You see:', item)

    verb, _, noun = input('Enter your move: ').strip().title().partition(' ')
    if verb == 'Go':
        if noun in rooms[current_room]:
            current_room = rooms[current_room][noun]
        else:
            print("You can't go that way.")
    elif verb == 'Get':
        if noun == item:
            inventory.append(item)
            del rooms[current_room]['item']
        else:
            print("You can't get that.")
    else:
        print('Type go and a direction, or get and an item.')
