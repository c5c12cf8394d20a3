import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { flatFindings } from '../src/world/finding.js';
import { ROOT, workspace } from './cli.js';

const SAMPLES = join(ROOT, 'test/fixtures/drafts');
const EXPECTED = JSON.parse(readFileSync(join(SAMPLES, 'expected.json'), 'utf8'));
const sample = (name) => readFileSync(join(SAMPLES, name));
const reportOf = ({ stdout }) => JSON.parse(stdout).reports[0];

describe('the sample drafts', () => {
  let reports = [];
  const reportOn = (name) => {
    if (reports.length === 0)
      reports = JSON.parse(workspace().run(['check', SAMPLES, '--format', 'json']).stdout).reports;
    return reports.find(({ file }) => file.endsWith(name));
  };

  // `holes` are the kinds that a draft was written to have. `findings` is all that may be said of it, each with its line.
  test.each(Object.entries(EXPECTED))('%s gets its verdict, its holes and no other finding', (name, expected) => {
    const { start, villain, needed, winnable, holes, findings: listed = [] } = expected;
    const report = reportOn(name);
    const findings = flatFindings(report.findings);
    expect(report.assumed).toEqual({ start, villain, needed });
    expect(report.winnable).toBe(winnable);
    expect(findings.map(({ code }) => code)).toEqual(expect.arrayContaining(holes));
    expect(findings.map(({ severity, code, line = '' }) => `${severity} ${code} ${line}`.trim())).toEqual(listed);
    if (holes.length === 0) expect(report.verdict).toBe(winnable ? 'sound' : 'undecided');
    if (winnable === false) expect(report.verdict).toBe('has-holes');
  });

  test('every finding has a fix and a reason, and none speaks of a game file', () => {
    const findings = Object.keys(EXPECTED).flatMap((name) => flatFindings(reportOn(name).findings));
    expect(findings.length).toBeGreaterThan(50);
    expect(findings.filter(({ fix, why }) => !fix || !why)).toEqual([]);
    const words = findings.flatMap(({ message, label = '', fix, why, reasons = [] }) => [
      message,
      label,
      fix,
      why,
      ...reasons,
    ]);
    expect(
      words.filter((text) => /yaml|oneWay|carrying [<>=]|has all"|\brule\b|"(in|if|win):|Game Over/.test(text)),
    ).toEqual([]);
  });
});

describe('check on one draft', () => {
  test('the report opens with what was understood, and the draft is left as it was', () => {
    const draft = sample('py08_one_way_soft_lock.py');
    const { run, read } = workspace({ 'mine.py': draft });
    const { stdout, status } = run(['check', 'mine.py']);
    expect(stdout).toMatch(/^What I understood of mine\.py\n {2}rooms: +Pit Head \(line 2\), Lamp Cabin \(3\)/);
    expect(stdout).toContain("fix: add 'North': 'Pit Head' to tunnels['Cage Bottom']\n");
    expect(status).toBe(1);
    expect(read('mine.py')).toBe(draft.toString());
  });

  test('a draft with no map and no error passes, and says that nothing was proved', () => {
    const { stdout, status } = workspace().run(['check', '-'], sample('ps01_clean_generic.txt'));
    expect(stdout).toMatch(/^No holes found; there is no map to prove/);
    expect(status).toBe(0);
  });

  test('Python is told from pseudocode on standard input', () => {
    const report = reportOf(
      workspace().run(['check', '-', '--format', 'json'], sample('py11_good_map_bad_commands.py')),
    );
    expect(report.findings[0]).toMatchObject({ code: 'item-cannot-be-typed', line: 6 });
    expect(Object.keys(report)).toEqual(
      'file verdict winnable states walkthroughs findings summary assumed method endings checklist linesNotUnderstood'.split(
        ' ',
      ),
    );
  });

  test('the flags correct what was understood, and a room that is not there is bad usage', () => {
    const { run } = workspace({ 'ski.py': sample('py07_count_too_high_wrong_return.py') });
    const corrected = reportOf(run(['check', 'ski.py', '--format', 'json', '--needed', '4', '--start', 'the wax-hut']));
    // They correct the reading, and not the program, which still asks for too many.
    expect(corrected).toMatchObject({ winnable: false, assumed: { start: 'Wax Hut', needed: 4 } });
    const design = sample('../../../examples/space-station.txt');
    const codes = (...flags) =>
      reportOf(run(['check', '-', '--format', 'json', ...flags], design)).findings.map(({ code }) => code);
    expect(codes()).toContain('count-mismatch');
    expect(codes('--needed', '2')).not.toContain('count-mismatch');
    const { stderr, status } = run(['check', 'ski.py', '--villain', 'Ice Holow']);
    expect(stderr).toContain('did you mean "Ice Hollow"?');
    expect(status).toBe(2);
  });

  test('the flags are refused for a game file, where they would do nothing', () => {
    const { stderr, status } = workspace().run(['check', 'dragon', '--needed', '3']);
    expect(stderr).toContain('--needed corrects a draft, and this is a game file');
    expect(status).toBe(2);
  });

  test('a file with no game in it is told so', () => {
    const { stderr, status } = workspace({ 'pay.py': 'hours = int(input())\nprint(hours * 20)\n' }).run([
      'check',
      'pay.py',
    ]);
    expect(stderr).toContain('I found no game in this file');
    expect(status).toBe(2);
  });
});

describe('convert', () => {
  test('a draft becomes a sound game, in which the walkthrough of the draft wins', () => {
    const { run } = workspace({ 'garden.py': sample('py04_clean_class_nested_exits_lock.py') });
    expect(run(['convert', 'garden.py', '-o', 'garden.yaml'])).toMatchObject({ status: 0, stderr: '' });
    const [draft, game] = JSON.parse(run(['check', 'garden.py', 'garden.yaml', '--format', 'json']).stdout).reports;
    expect([draft, game]).toMatchObject([{ verdict: 'sound' }, { verdict: 'sound', states: '22' }]);
    const [{ start, commands }] = draft.walkthroughs;
    expect(run(['play', 'garden.py', '--start', start], commands.join('\n')).stdout).toContain('You win!');
  });

  test('what was supplied is marked in the file, and said when the draft is solved', () => {
    const { run } = workspace({ 'wash.txt': sample('ps03_per_room_flat_missing_room.txt') });
    const { stdout } = run(['convert', 'wash.txt']);
    expect(stdout).toMatch(/# Line 16 leads to BACK ALLEY, .* supplied an empty room.*\n {2}back_alley:/);
    expect(stdout).toMatch(/# I found no way to win, so I supplied .*\n +- if: has all/);
    const solved = run(['solve', 'wash.txt']);
    expect(solved.stdout).toContain('get MITTEN');
    expect(solved.stderr).toContain('note: I found no way to win');
    expect(solved.status).toBe(0);
  });

  test('a maze becomes a game that can be won', () => {
    const { run } = workspace();
    const game = run(['convert', 'maze']).stdout;
    expect(reportOf(run(['check', '-', '--format', 'json'], game)).verdict).toBe('sound');
  });

  test('a file is replaced only with --force, and the draft itself never', () => {
    const draft = sample('py01_clean_module_level.py');
    const { run, read } = workspace({ 'a.py': draft, 'a.yaml': 'mine' });
    expect(run(['convert', 'a.py', '-o', 'a.yaml']).status).toBe(2);
    expect(read('a.yaml')).toBe('mine');
    expect(run(['convert', 'a.py', '-o', './a.py', '--force']).status).toBe(2);
    expect(read('a.py')).toBe(draft.toString());
    expect(run(['convert', 'a.py', '-o', 'a.yaml', '--force']).status).toBe(0);
    expect(read('a.yaml')).toMatch(/^format: 1\ntitle: /);
  });

  test('a draft with no map is refused, with what to do', () => {
    const { stderr, stdout, status } = workspace().run(['convert', '-'], sample('ps01_clean_generic.txt'));
    expect(stderr).toMatch(/I found no map in this draft[\s\S]*fix: list each room/);
    expect({ stdout, status }).toEqual({ stdout: '', status: 2 });
  });
});
