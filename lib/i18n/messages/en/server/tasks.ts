/** The progress table in an agent's reply. The browser loads this catalog, so keep it small. */
export const tasks = {
  statuses: {
    not_started: 'Not started',
    waiting: 'Waiting',
    in_progress: 'In progress',
    done: 'Done',
    cancelled: 'Cancelled',
    problem: 'Problem',
  },
  tableHead: '## Task progress\n\n| Task | Status |\n| --- | --- |',
  withNote: '{status} ({note})',
} as const
