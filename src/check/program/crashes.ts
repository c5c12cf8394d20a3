/** Puts an exception into a beginner's words, with its likely fix. */
import { nearest } from '../../world/nearest.js';

/** What went wrong, as a clause; what would most likely mend it; and what to learn from it. */
export type CrashAccount = readonly [what: string, fix: string, why: string];

/** `name` is what the message has in quotes, and `known` are the program's own names and strings. */
type Accounter = (name: string, known: readonly string[]) => CrashAccount;

const meant = (name: string, known: readonly string[]): string | undefined =>
  nearest(
    name,
    known.filter((each) => each !== name),
  );

const MODULES = ['sys', 'os', 'time', 'random', 'string', 'math', 'textwrap', 'json', 'copy'];
const METHODS =
  'append remove pop insert extend lower upper title capitalize strip split join startswith keys values items get'.split(
    ' ',
  );

/** By exception type and a part of CPython's message. The first that fits is used. */
const ACCOUNTS: readonly (readonly [exception: string, message: RegExp, account: Accounter])[] = [
  [
    'UnboundLocalError',
    /./,
    (name) => [
      `${name} is read before this function has given it a value`,
      `if ${name} is set outside the function, add "global ${name}" as its first line; otherwise set it before this line`,
      'A function that assigns to a name gets a variable of its own by that name, unless it says "global".',
    ],
  ],
  [
    'NameError',
    /./,
    (name, known) => [
      `nothing is called ${name} at this point`,
      MODULES.includes(name)
        ? `add "import ${name}" at the top of the file`
        : meant(name, known)
          ? `did you mean ${meant(name, known)}?`
          : `give ${name} a value before this line, or put it in quotes if it is text`,
      'A name must be spelt the same everywhere, and be set before it is used.',
    ],
  ],
  [
    'KeyError',
    /^None$/,
    () => [
      'it looks up None in a dictionary',
      'see where this key was set: a function that gives it needs a "return" on every path',
      'A function that ends without "return" gives None, and so does .get() for a missing key.',
    ],
  ],
  [
    'KeyError',
    /./,
    (name, known) => [
      `the dictionary has no key "${name}"`,
      `${meant(name, known) ? `if "${meant(name, known)}" is meant, spell the two alike; otherwise ` : ''}test for the key with "in" before you use it`,
      'Square brackets on a dictionary need a key that is there, with the same spelling and capitals.',
    ],
  ],
  [
    'IndexError',
    /./,
    () => [
      'it asks for an item past the end of a list or a text',
      'test the length with len() before you use the index',
      'Counting starts at 0, so a list of two has no [2], and an empty one has no [0].',
    ],
  ],
  [
    'ValueError',
    /to unpack/,
    () => [
      'there are not as many values as names to put them in',
      'keep the list in one variable, and test its length with len() first',
      '"a, b = words" needs exactly two words.',
    ],
  ],
  [
    'ValueError',
    /invalid literal|could not convert/,
    () => [
      'what was typed is not a number',
      'test it with .isdigit() first, or put the line in "try" with "except ValueError"',
      'int() stops the program when its text is not a whole number.',
    ],
  ],
  [
    'ValueError',
    /not in list/,
    () => [
      'the item is not in the list',
      'test for it with "in" first',
      'remove() and index() need an item that is there.',
    ],
  ],
  [
    'AttributeError',
    /'NoneType'/,
    () => [
      'the value is None',
      'test for None first, or see that the function that it came from has a "return" on every path',
      'A function that ends without "return" gives None, and so does .get() for a missing key.',
    ],
  ],
  [
    'AttributeError',
    /'(builtin_function_or_)?method'|'function'/,
    () => [
      'a function is used where its result was meant',
      'add () after the name of the function',
      'Without brackets a function is only named, and not called.',
    ],
  ],
  [
    'AttributeError',
    /./,
    (name, known) => [
      `this kind of value has no "${name}"`,
      meant(name, [...METHODS, ...known])
        ? `did you mean ${meant(name, [...METHODS, ...known])}?`
        : 'check what kind of value it is, and what that kind can do',
      'Each kind of value has its own methods: a list has append, and a text has lower.',
    ],
  ],
  [
    'TypeError',
    /concatenate|unsupported operand/,
    () => [
      'two values of different kinds cannot be joined',
      'turn the other value into text with str(), or use an f-string',
      '+ joins a text only to a text, and adds a number only to a number.',
    ],
  ],
  [
    'TypeError',
    /not supported between/,
    () => [
      'two values of different kinds cannot be compared',
      'make both numbers, with int() or len()',
      'A number in quotes is text, and so is whatever input() gives.',
    ],
  ],
  [
    'TypeError',
    /takes 0 positional arguments but 1 was/,
    () => [
      'a function is handed a value, and its "def" takes none',
      'write self in the brackets of the "def" if it is in a class; otherwise name the value there',
      'A call must match the parameters of its function, and a method is handed its object first.',
    ],
  ],
  [
    'TypeError',
    /^\w+\(\) takes no arguments/,
    () => [
      'the class has no __init__ to take these values',
      'give it a "def __init__", with two underscores at each end',
      'Making an object hands the values in its brackets to __init__.',
    ],
  ],
  [
    'TypeError',
    /argument/,
    () => [
      'a function is called with the wrong arguments',
      'give the call one value for each name in the brackets of its "def"',
      'A call must match the parameters of its function.',
    ],
  ],
  [
    'RecursionError',
    /./,
    () => [
      'a function calls itself without end',
      'give it a way to return without calling again',
      'Each call waits for the next, and Python allows about 1,000.',
    ],
  ],
  [
    'RuntimeError',
    /changed size/,
    () => [
      'it changes a collection while a loop goes through it',
      'loop over a copy, as in list(…)',
      'A loop would lose its place.',
    ],
  ],
];

/** The account of an exception. */
export function accountOfCrash(exception: string, message: string, known: readonly string[]): CrashAccount {
  const name = [...message.matchAll(/'([^']*)'/g)].at(-1)?.[1] ?? message;
  const account = ACCOUNTS.find(([type, pattern]) => type === exception && pattern.test(message))?.[2];
  return (
    account?.(name, known) ?? [
      message || 'nothing handles it',
      'look at the values that this line works with',
      'An exception that nothing catches ends the program.',
    ]
  );
}
