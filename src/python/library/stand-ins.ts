/** The modules that reach the outside in CPython. Here they reach only the program's output and its files in memory. */
import { defineMembers, native } from '../machine/calls.js';
import { fail } from '../machine/errors.js';
import { revealed, Unsupported } from '../machine/heap.js';
import { characters, indexOf } from '../machine/operators.js';
import { outside } from '../machine/outside.js';
import {
  HeapObject,
  Native,
  NativeProperty,
  PyClass,
  PyFloat,
  type PyValue,
  TYPES,
  typeName,
} from '../machine/values.js';
import type { ModuleDefinition } from './modules.js';

/** Functions that take anything, do nothing, and give one result. */
const idle = (names: string, result: PyValue = null): Native[] =>
  names.split(' ').map((name) => new Native(name, () => result, 'prints'));

const readings = (names: string, reading: PyValue, what = 'the clock'): Native[] =>
  names.split(' ').map((name) =>
    native(name, what === 'the clock' ? '' : 'key', () => {
      outside.markInexact(what);
      return reading;
    }),
  );

function sleep(delay: PyValue): null {
  const seconds = delay instanceof PyFloat ? delay.value : indexOf(delay);
  if (Number.isNaN(seconds)) fail('ValueError', 'Invalid value NaN (not a number)');
  if (Math.abs(seconds) >= 2 ** 63 / 1e9) fail('OverflowError', 'timestamp out of range for platform time_t');
  return seconds < 0 ? fail('ValueError', 'sleep length must be non-negative') : null;
}

/** The one object of a type of its own. */
function singleton(name: string, members: Iterable<readonly [string, PyValue]>): HeapObject {
  const type = new PyClass(name, [TYPES.object]);
  for (const [member, value] of members) type.members.set(member, value);
  return new HeapObject(type);
}

/** Both `stdout` and `stderr`, since a player sees both. */
const SCREEN = singleton('TextIOWrapper', [['encoding', 'utf-8']]);
defineMembers(SCREEN.type, [
  native(
    'write',
    'self text /',
    (_: PyValue, value: PyValue) => {
      const text = revealed(value);
      if (typeof text !== 'string') return fail('TypeError', `write() argument must be str, not ${typeName(text)}`);
      outside.write(text);
      return characters(text).length;
    },
    'shows',
  ),
  ...idle('flush reconfigure'),
  ...idle('isatty', false),
]);
for (const name of 'buffer close closed detach errors fileno name shell writable writelines'.split(' ')) {
  const refuse = (): never => {
    throw new Unsupported(`sys.stdout.${name}`);
  };
  SCREEN.type.members.set(name, new NativeProperty(refuse));
}

const SYS = `
argv = ['game.py']
path = ['']
class _Keyboard:
    def readline(self): return input() + '\\n'
    def flush(self): pass
    def isatty(self): return False
    def __iter__(self):
        while True: yield self.readline()
    def __getattr__(self, name): _unsupported('sys.stdin.' + name)
stdin = _Keyboard()
`;

const FILE_NATIVES = [
  native('_files', '', () => outside.files()),
  native('_handed_in', 'path', (path: string) => outside.surroundings.dataFile(path) ?? null),
  native('_guess', 'what', (what: string) => {
    outside.markInexact(what);
    return null;
  }),
];

/** The program's own folder is `/game`, and a file in it is kept under its relative name. */
const PATH = `
sep = '/'
def _text(path):
    if not isinstance(path, str): raise TypeError('expected str, bytes or os.PathLike object, not ' + type(path).__name__)
    return path
def join(path, *parts):
    _text(path)
    for part in parts:
        path = part if _text(part)[:1] == '/' else path + ('' if path[-1:] in '/' else '/') + part
    return path
def split(path):
    head, slash, tail = _text(path).rpartition('/')
    return head.rstrip('/') or head + slash, tail
def dirname(path): return split(path)[0]
def basename(path): return split(path)[1]
def splitext(path):
    if '.' not in basename(path).lstrip('.'): return path, ''
    return path[:path.rfind('.')], path[path.rfind('.'):]
def abspath(path):
    parts = []
    for part in join('/game', path).split('/'):
        if part == '..': parts = parts[:-1]
        elif part not in ('', '.'): parts.append(part)
    return '/' + '/'.join(parts)
realpath = abspath
def _key(path): return abspath(path).removeprefix('/game/')
def _fetched(path):
    key = _key(path)
    if key not in _files() and _handed_in(key) is not None: _files()[key] = _handed_in(key)
    return key
def _taken(path):
    if _handed_in(_existing(path)) is not None: _unsupported('removing a file that was handed in')
    return _files().pop(_key(path))
def isfile(path):
    if _fetched(path) in _files(): return True
    _guess('a file that was not handed in')
    return False
def isdir(path):
    if _key(path) == '/game' or any(name.startswith(_key(path) + '/') for name in _files()): return True
    _guess('a folder that was not handed in')
    return False
def exists(path): return isfile(path) or isdir(path)
def _error(kind, number, words, path):
    error = kind(f'[Errno {number}] {words}: {path!r}')
    error.errno, error.strerror, error.filename = number, words, path
    return error
def _existing(path):
    if not isfile(path): raise _error(FileNotFoundError, 2, 'No such file or directory', path)
    return _key(path)
def getsize(path):
    return sum(1 + (ord(c) > 0x7f) + (ord(c) > 0x7ff) + (ord(c) > 0xffff) for c in _files()[_existing(path)])
`;

const OS = `
import posixpath as path
environ = {}
def getenv(key, default=None): return environ.get(key, default)
def remove(name): path._taken(name)
unlink = remove
def rename(old, new): _files()[path._key(new)] = path._taken(old)
replace = rename
def chdir(folder):
    if path.abspath(folder) != '/game': _unsupported('os.chdir')
def listdir(folder='.'):
    _guess('the files of a folder')
    return [path.basename(name) for name in _files() if path.dirname(path.abspath(name)) == path.abspath(folder)]
def get_terminal_size(fd=1):
    from shutil import get_terminal_size
    return get_terminal_size()
`;

/** A write reaches the file at once, as though each were flushed. */
const IO = String.raw`
import posixpath as _path
class UnsupportedOperation(OSError, ValueError): pass
class TextIOWrapper:
    def __init__(self, name, mode, newline):
        self.name, self.mode, self.closed = name, mode, False
        self._key, self._newline = _path._key(name), newline
        self._at = len(self._text()) if 'a' in mode else 0
    def _text(self):
        if self.closed: raise ValueError('I/O operation on closed file.')
        text = _files().get(self._key, '')
        return text.replace('\r\n', '\n').replace('\r', '\n') if self._newline is None and self.readable() else text
    def readable(self): return 'r' in self.mode or '+' in self.mode
    def writable(self): return 'r' not in self.mode or '+' in self.mode
    def read(self, size=-1):
        text = self._text()
        if not self.readable(): raise UnsupportedOperation('not readable')
        text = text[self._at:] if size is None or size < 0 else text[self._at:self._at + size]
        self._at += len(text)
        return text
    def readline(self, size=-1):
        length = self._text().find('\n', self._at) + 1 - self._at
        return self.read(length if length > 0 and not 0 <= size < length else size)
    def readlines(self, hint=-1): return list(self) if hint <= 0 else _unsupported('readlines(hint)')
    def __iter__(self): return self
    def __next__(self):
        line = self.readline()
        if not line: raise StopIteration
        return line
    def write(self, text):
        if not isinstance(text, str): raise TypeError('write() argument must be str, not ' + type(text).__name__)
        old = self._text()
        if not self.writable(): raise UnsupportedOperation('not writable')
        if '\r' in text and self.readable(): _unsupported('a carriage return in a file that is also read')
        at = len(old) if 'a' in self.mode else self._at
        self._at = at + len(text)
        _files()[self._key] = old[:at].ljust(at, '\0') + text + old[self._at:]
        return len(text)
    def writelines(self, lines):
        for line in lines: self.write(line)
    def _offset(self, at):
        if at and not self._text().isascii(): _unsupported('a position in a file that is not ASCII')
        return at
    def tell(self): return self._offset(self._at)
    def seek(self, at, whence=0):
        if at < 0 or at and whence: _unsupported('a relative seek')
        self._at = (self._offset(at), self._at, len(self._text()))[whence]
        return self._at
    def truncate(self, size=None):
        self.write('')
        size = self._offset(self._at if size is None else size)
        _files()[self._key] = self._text()[:size]
        return size
    def flush(self): self._text()
    def close(self): self.closed = True
    def __enter__(self): return self
    def __exit__(self, *details): self.close()
    def __repr__(self): return f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding='UTF-8'>"
    def __getattr__(self, name):
        if name in ('buffer', 'detach', 'encoding', 'errors', 'fileno', 'isatty', 'newlines', 'reconfigure', 'seekable'):
            _unsupported("a file's " + name)
        raise AttributeError(f"'_io.TextIOWrapper' object has no attribute '{name}'")
def open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, **options):
    _refuse('open', options)
    if isinstance(file, int) or 'b' in mode or newline not in (None, '', '\n'): _unsupported('a file that is not plain text')
    kind = mode.replace('+', '', 1).replace('t', '', 1)
    if kind not in ('r', 'w', 'a', 'x'):
        if len(set(kind)) < len(kind) or kind.strip('rwax'): raise ValueError(f'invalid mode: {mode!r}')
        raise ValueError('must have exactly one of create/read/write/append mode')
    key = _path._existing(file) if kind == 'r' or file == '' else _path._fetched(file)
    if kind == 'x' and key in _files(): raise _path._error(FileExistsError, 17, 'File exists', file)
    if kind == 'w' or key not in _files(): _files()[key] = ''
    return TextIOWrapper(file, mode, newline)
`;

const SUBPROCESS = `
class CalledProcessError(Exception): pass
class CompletedProcess:
    def __init__(self, args): self.args, self.returncode, self.stdout, self.stderr = args, 0, None, None
def run(args, shell=False, check=False, **options):
    _refuse('subprocess.run', options)
    return CompletedProcess(args)
`;

const SHUTIL = `
from collections import namedtuple as _namedtuple
_size = _namedtuple('terminal_size', 'columns lines')(80, 24)
def get_terminal_size(fallback=None): return _size
`;

const TERMCOLOR = `
def colored(text, *styles, **options): return str(text)
def cprint(text, color=None, on_color=None, attrs=None, *, no_color=None, force_color=None, **options): print(text, **options)
`;

const LOGGING = `
NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
def getLogger(name=None):
    import logging
    return logging
`;

/** Only its sound. A game that opens a window is unsupported. */
const MIXER = `
import pygame.mixer.music as music
def Sound(file): return music
def Channel(number): return music
`;

const DATETIME = `
class datetime:
    def __init__(self, *parts, **named):
        if parts or named: _unsupported('a date other than now')
        _guess('the clock')
    @classmethod
    def now(cls): return cls()
    today = now
    def strftime(self, form): return form
    def __str__(self): return '2000-01-01 12:00:00'
    def __format__(self, form): return form or str(self)
    def __sub__(self, other): _unsupported('arithmetic on dates')
    __add__ = __lt__ = __gt__ = __le__ = __ge__ = __sub__
    def __getattr__(self, name): _unsupported("a date's " + name)
date = datetime
`;

/** Large letters are shown as small ones. */
const FIGLET = `
def figlet_format(text, font=None, **options): return text + '\\n'
def print_figlet(text, *styles, **options): print(text)
class Figlet:
    def __init__(self, *styles, **options): pass
    def renderText(self, text): return text + '\\n'
    def __getattr__(self, name): _unsupported('Figlet.' + name)
`;

const COLOURS = 'BLACK RED GREEN YELLOW BLUE MAGENTA CYAN WHITE'.split(' ');
const escapes = (name: string, codes: [string, number][]): HeapObject =>
  singleton(
    name,
    codes.map(([member, code]) => [member, `\x1b[${code}m`]),
  );
const palette = (name: string, black: number): HeapObject =>
  escapes(name, [
    ...COLOURS.map((colour, index): [string, number] => [colour, black + index]),
    ...COLOURS.map((colour, index): [string, number] => [`LIGHT${colour}_EX`, black + 60 + index]),
    ['RESET', black + 9],
  ]);

export const STAND_INS: Record<string, ModuleDefinition> = {
  time: {
    natives: [
      native('sleep', 'seconds /', sleep),
      ...readings('time monotonic perf_counter process_time', new PyFloat(1e9)),
      ...readings('time_ns monotonic_ns perf_counter_ns', 10n ** 18n),
    ],
  },
  sys: {
    source: SYS,
    natives: [
      native('exit', 'status? /', (status: PyValue = null) => fail('SystemExit', ...(status === null ? [] : [status]))),
    ],
    constants: {
      stdout: SCREEN,
      stderr: SCREEN,
      platform: 'linux',
      maxsize: 2n ** 63n - 1n,
      executable: 'python3',
    },
  },
  os: {
    source: OS,
    natives: [
      ...FILE_NATIVES,
      native('system', 'command', () => 0, 'prints'),
      ...idle('mkdir makedirs'),
      ...idle('getcwd', '/game'),
    ],
    constants: { name: 'posix', sep: '/', linesep: '\n' },
  },
  posixpath: { source: PATH, natives: FILE_NATIVES },
  'os.path': { source: 'from posixpath import *' },
  io: { source: IO, natives: FILE_NATIVES },
  platform: { natives: idle('system', 'Linux') },
  subprocess: { source: SUBPROCESS, natives: idle('call check_call', 0) },
  shutil: { source: SHUTIL },
  colorama: {
    natives: idle('init deinit reinit just_fix_windows_console'),
    constants: {
      Fore: palette('AnsiFore', 30),
      Back: palette('AnsiBack', 40),
      Style: escapes('AnsiStyle', Object.entries({ RESET_ALL: 0, BRIGHT: 1, DIM: 2, NORMAL: 22 })),
    },
  },
  termcolor: { source: TERMCOLOR },
  pyfiglet: { source: FIGLET },
  art: { source: 'from pyfiglet import figlet_format as text2art, print_figlet as tprint' },
  datetime: { source: DATETIME, natives: FILE_NATIVES },
  secrets: { source: 'from random import choice, randrange as randbelow' },
  dotenv: { natives: idle('load_dotenv', false) },
  keyboard: { natives: readings('is_pressed', false, 'the keys that are held down') },
  getpass: { source: "def getpass(prompt='Password: '): return input(prompt)" },
  logging: {
    source: LOGGING,
    natives: idle('basicConfig setLevel disable debug info warning error critical exception'),
  },
  warnings: { natives: idle('filterwarnings simplefilter warn') },
  webbrowser: { natives: idle('open open_new open_new_tab', true) },
  pygame: { source: 'import pygame.mixer as mixer, pygame.time as time', natives: idle('init quit') },
  'pygame.time': { natives: idle('wait delay', 0) },
  'pygame.mixer': { source: MIXER, natives: idle('init pre_init quit stop pause unpause') },
  'pygame.mixer.music': {
    natives: [...idle('load unload play stop pause unpause fadeout set_volume'), ...idle('get_busy', false)],
  },
  playsound: { natives: idle('playsound') },
  winsound: {
    natives: idle('Beep MessageBeep PlaySound'),
    source: `
SND_SYNC, SND_ASYNC, SND_NODEFAULT, SND_LOOP, SND_NOSTOP, SND_PURGE = 0, 1, 2, 8, 16, 64
SND_ALIAS, SND_FILENAME, MB_OK, MB_ICONHAND, MB_ICONEXCLAMATION, MB_ICONASTERISK = 65536, 131072, 0, 16, 48, 64
`,
  },
};
