/** The template of a plan, and advice on what a plan lacks. Apostrophes keep ICU from reading '<title>' as a tag. */
export const plan = {
  // Each is also a heading that the reader of plans must accept.
  labels: {
    requirements: 'Requirements',
    changes: 'Changes',
    impact: 'Impact',
    steps: 'Implementation Plan',
    risks: 'Risks',
  },
  contents: {
    requirements: 'what was asked for and the core problem',
    changes: 'each file by its path, and what changes in it',
    impact: 'the effect on existing features and files, or why there is none',
    steps: 'the tasks, as a numbered list',
    risks: 'what can go wrong and how to undo it',
  },
  gaps: {
    absent: '{label}: it is missing. Give {contents}, in parts.{part} or under the heading "## {label}".',
    empty:
      '{label}: nothing is filled in (a template slot, "TBD" or "None" does not count). Give {contents}.',
    no_table: '{label}: no table or list holds a task. Give {contents}.',
    no_paths:
      '{label}: no file is named, so Act would permit no change. Give each path in parts.changes, or in backticks, relative to the root of the repository (`src/app.ts`, or `docs/` for a folder). A "files" list, if you send one, replaces them and must not be empty.',
  },
  guessedPaths:
    'These paths were only guessed from sentences, and the reviewer sees them marked: {paths}. Confirm or correct them: submit parts with only changes, listing every path.',
  skippedPaths:
    'These look like paths, and are not in the scope: {paths}. If they are to change, list them in parts.changes, relative to the root of the repository.',
  surplusRows:
    'Only the first {limit} rows became tasks. The other {count} stay in the plan, and are not tracked.',
  slots: {
    title: "'<title>'",
    requirements: "'<the request and the core problem>'",
    changes: "- `'<path from the repository root>'`: '<what changes>'",
    impact: "'<the effect on existing features and files>'",
    steps: "| # | Task |\n| --- | --- |\n| 1 | '<task>' |",
    risks: "'<what can go wrong, and the way back>'",
  },
  followUpHeading: 'Follow-up',
  tooDeep: 'The plan is nested more than {limit} levels deep.',
  tooLarge: 'The plan is larger than the limit of {mebibytes} MiB.',
} as const
