"""A typical first game, for the benchmark: eight rooms, six items and a villain."""

rooms = {
    'Jetty': {'North': 'Yard'},
    'Yard': {'South': 'Jetty', 'West': 'Boat Shed', 'East': 'Kitchen', 'North': 'Stairs', 'item': 'Rope'},
    'Boat Shed': {'East': 'Yard', 'item': 'Oil Can'},
    'Kitchen': {'West': 'Yard', 'North': 'Pantry', 'item': 'Matches'},
    'Pantry': {'South': 'Kitchen', 'item': 'Salt'},
    'Stairs': {'South': 'Yard', 'West': 'Bunk Room', 'North': 'Lamp Room', 'item': 'Wick'},
    'Bunk Room': {'East': 'Stairs', 'item': 'Bell'},
    'Lamp Room': {'South': 'Stairs', 'item': 'Wraith'},
}


def show_instructions():
    print('The Dark Lighthouse')
    print('Collect 6 items to win the game, or be taken by the wraith.')
    print('Move commands: go North, go South, go East, go West')
    print("Add to inventory: get 'item name'")


def show_status(room, inventory):
    print('You are in the', room)
    print('Inventory:', inventory)
    if 'item' in rooms[room]:
        print('You see the ' + rooms[room]['item'])
    print('-' * 30)


def main():
    room = 'Jetty'
    inventory = []
    moves = 0
    show_instructions()
    while True:
        show_status(room, inventory)
        if room == 'Lamp Room':
            if len(inventory) == 6:
                print(f'The lamp blazes and the wraith is gone. You win! Moves: {moves}')
            else:
                print('The wraith closes in. You lose.')
            break
        words = input('Enter your move: ').strip().title().split()
        if words == ['Quit']:
            print('Thanks for playing.')
            break
        if len(words) < 2:
            print('Invalid command!')
        elif words[0] == 'Go':
            if words[1] in rooms[room]:
                room = rooms[room][words[1]]
                moves += 1
            else:
                print("You can't go that way!")
        elif words[0] == 'Get':
            item = ' '.join(words[1:])
            if item == rooms[room].get('item'):
                inventory.append(item)
                del rooms[room]['item']
                print(item, 'retrieved!')
            else:
                print(f"Can't get {item}!")
        else:
            print('Invalid command!')


if __name__ == '__main__':
    main()
