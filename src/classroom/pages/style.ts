/** The style of the feedback pages, for a phone, a desktop and paper. Nothing is told by colour alone. */

/** `:host` is for the studio, which shows these pages inside its own. */
export const STYLE = `
:root, :host {
  color-scheme: light; --paper: #fff; --panel: #f7f5f0; --line: #dedad0; --ink: #1f2430; --quiet: #5c6473;
  --accent: #1a56b8; --tint: #eef3fc; --good: #19692f; --good-tint: #e9f5ec; --bad: #b3261e; --warn: #8a5300;
  --warn-tint: #fdf3dc; --mono: ui-monospace, Menlo, Consolas, monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root, :host {
    color-scheme: dark; --paper: #15181e; --panel: #1c2029; --line: #2e3442; --ink: #e8eaf0; --quiet: #a5adbd;
    --accent: #86b4ff; --tint: #1b2538; --good: #74d68f; --good-tint: #192b20; --bad: #ff9089; --warn: #eebb62;
    --warn-tint: #33290f;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0 }
body, :host { background: var(--paper); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 48rem; margin: auto; padding: clamp(1rem, 5vw, 3rem) clamp(.875rem, 4vw, 2rem) }
main.wide { max-width: 84rem }
h1, h2 { font-family: Charter, "Sitka Text", Georgia, serif; line-height: 1.2 }
h1 { font-size: clamp(1.6rem, 6vw, 2.3rem) }
h2 { margin-bottom: .7rem; font-size: 1.4rem }
h4, .caption, thead { color: var(--quiet); font-size: .75rem; font-weight: 600; letter-spacing: .05em; text-transform: uppercase }
section, footer { margin-top: 2.4rem }
footer { padding-top: 1rem; border-top: 1px solid var(--line) }
a { color: var(--accent) }
ul { padding-left: 1.2rem }
li + li { margin-top: .3rem }
.lead { margin: .7rem 0 .4rem; font-size: 1.15rem }
.aside, footer, figcaption, th span, td span, small { color: var(--quiet); font-size: .875rem; font-weight: 400 }
.green, .tried { color: var(--good) }
.red { color: var(--bad) }
.yellow { color: var(--warn) }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }

.works { padding: 1rem; border-radius: .75rem; background: var(--good-tint); list-style: none }
.works > li { position: relative; padding-left: 1.6rem }
.works > li::before { content: "✓"; position: absolute; left: 0; color: var(--good); font-weight: 700 }
.works b { font-weight: 500 }

.card { margin-top: 1rem; padding: clamp(.75rem, 3vw, 1.25rem); border: 1px solid var(--line); border-radius: .75rem }
.next .card { border: 2px solid var(--accent) }
.card > * + *, .part > * + *, table + p, li > pre { margin-top: .5rem }
.card > .part { margin-top: 1.1rem }
.card h3 { display: flex; align-items: baseline; gap: .6rem; font-size: 1.05rem; font-weight: 600; line-height: 1.35 }
.next h3 { font-size: 1.2rem }
.badge {
  display: inline-block; flex: none; min-width: 1.7em; border: 1px solid; border-radius: 1em; background: var(--tint);
  color: var(--accent); font: 700 .85em/1.6 system-ui, sans-serif; text-align: center; text-decoration: none;
}
.tried { font-size: .875rem }
.tried::before { content: "✓ " }

.keys { display: flex; flex-wrap: wrap; gap: .3rem; margin-top: .3rem; padding: 0; list-style: none }
.keys li { margin: 0 }
.keys li:not(:last-child)::after { content: " ›"; color: var(--quiet) }
kbd, .keys i {
  padding: .1rem .4rem; border: 1px solid var(--line); border-bottom-width: 2px; border-radius: .35rem;
  background: var(--paper); font-size: .8125rem; white-space: pre-wrap;
}
kbd, code, pre, .file { font-family: var(--mono) }
pre, .code { padding: .5rem 0; border-radius: .5rem; background: var(--panel); font-size: .8125rem; line-height: 1.5; tab-size: 4 }
pre { padding: .5rem .75rem; white-space: pre-wrap }
.file { margin: 1rem 0 .4rem; font-size: .9rem }
.line { display: flex; padding-right: .5rem }
.line::before {
  content: attr(data-n); flex: none; width: 2rem; padding-right: .7rem; color: var(--quiet); font-family: var(--mono);
  text-align: right; white-space: nowrap;
}
.line code { padding-left: 2ch; text-indent: -2ch; white-space: pre-wrap }
.marked, .remark { background: var(--warn-tint) }
.remark { padding: .1rem .5rem .3rem 2.7rem; color: var(--warn) }
mark { background: none; color: inherit; font-weight: 700; text-decoration: underline 2px var(--warn); text-underline-offset: 3px }
.removed { color: var(--quiet) }
.added { background: var(--good-tint) }
del, ins { text-decoration: none }

.map { margin-top: .5rem; overflow-x: auto; text-align: center }
.map svg { max-width: max(100%, 30rem); height: auto }
figcaption span { display: inline-block; margin-right: .8rem }

table { width: 100%; border-collapse: collapse }
th, td { padding: .45rem .5rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
thead th, .requirements td, .class td:not(.hole) { white-space: nowrap }
th span, td span { display: block }
.requirements tbody th { font-weight: 400 }

.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 3rem }
.bars { margin-bottom: .5rem; padding: 0; font-size: .9rem; list-style: none }
.bars li { display: grid; grid-template-columns: 1fr 22% 6.5rem; align-items: center; gap: .6rem }
.bars .number { text-align: left }
.bar { display: flex; height: .6rem; overflow: hidden; border-radius: 1rem; background: var(--line) }
.bar i { background: currentColor }
.bar .yellow { background: none }
.bar .blue { color: var(--accent) }
.class { font-size: .9rem }
.class thead th { position: sticky; top: 0; background: var(--paper) }
.class tbody th { width: 22% }
.class span { font-size: .8rem }
.class .sign { padding-inline: .3rem; font-weight: 700; text-align: center }
abbr { text-decoration: none }

@media screen and (max-width: 60rem) {
  .class thead, .class td:empty { display: none }
  .class tr { display: flex; flex-wrap: wrap; gap: .1rem .7rem; padding: .7rem 0; border-top: 1px solid var(--line) }
  .class tbody tr > * { padding: 0; border: 0 }
  .class tbody th, .class .hole { width: 100% }
  .class [data-label]::before { content: attr(data-label) " "; color: var(--quiet); font-weight: 400 }
}
@media screen and (max-width: 30rem) {
  pre, .code { font-size: .75rem }
  .bars li { grid-template-columns: 1fr 6.5rem; gap: 0 .6rem }
  .bars li > :first-child { grid-column: 1 / -1 }
  .line::before { width: 1.6rem; padding-right: .4rem }
  .remark { padding-left: 2rem }
}
@page { margin: 16mm }
@page wide { size: landscape }
@media print {
  :root { font-size: 10.5pt }
  main, main.wide { max-width: none; padding: 0 }
  main.wide { page: wide }
  section { margin-top: 1.6rem }
  h2, h3, h4, h2 + p, h3 + p, .marked { break-after: avoid }
  .card, .part, .card > .code, .works, .whole, .line, tr, footer { break-inside: avoid }
  .next .card { break-inside: auto }
  .works, .marked, .remark, .added, .bar { print-color-adjust: exact }
  .map svg { max-width: 100%; max-height: 200mm }
  .class, .class span { font-size: 8pt }
  .class tbody tr > *, .class thead tr > * { position: static; padding: .2rem }
  .class thead { font-size: 7pt }
  a { text-decoration: none }
}
`;
