import type { Sentences } from './sentence'

export const WORK_TREE_SENTENCES = {
  changes_reported: ({ files }, t, tags, { pathList }) =>
    t.rich('changes_reported', {
      ...tags,
      paths: pathList(files.map((file) => file.path)),
      unattributed: String(files.every((file) => file.attribution === 'unattributed')),
    }),
  drift_detected: ({ operation, command, paths }, t, tags, { attempt, pathList }) =>
    t.rich('drift_detected', { ...tags, attempt: attempt({ operation, command }), paths: pathList(paths) }),
  drift_closed: ({ paths, reason }, t, tags, { pathList }) =>
    t.rich('drift_closed', { ...tags, paths: pathList(paths), reason }),
  unattributed_closed: ({ paths, reason }, t, tags, { pathList }) =>
    t.rich('unattributed_closed', { ...tags, paths: pathList(paths), reason }),
  changes_returned: ({ paths, attribution }, t, tags, { pathList }) =>
    t.rich('changes_returned', { ...tags, paths: pathList(paths), attribution }),
  changes_undone: ({ files, redo }, t, tags, { pathList }) =>
    t.rich('changes_undone', {
      ...tags,
      paths: pathList(files.map((file) => file.path)),
      redo: String(redo),
    }),
  changes_reviewed: ({ comments }, t, tags) =>
    t.rich('changes_reviewed', { ...tags, count: comments.length }),
  command_finished: ({ command, exit_code }, t, tags, { attempt }) =>
    t.rich('command_finished', {
      ...tags,
      attempt: attempt({ operation: '', command }),
      exit: String(exit_code),
    }),
  changes_claimed: ({ files, note }, t, tags, { pathList }) =>
    t.rich('changes_claimed', {
      ...tags,
      paths: pathList(files.map((file) => file.path)),
      note: note ?? '',
    }),
  branch_changed: ({ branch }, t, tags) => t.rich('branch_changed', { ...tags, branch }),
  branch_checked: ({ head, passed, paths }, t, tags, { pathList }) =>
    t.rich('branch_checked', {
      ...tags,
      commit: head.slice(0, 7),
      passed: String(passed),
      paths: pathList(paths),
    }),
} satisfies Partial<Sentences>
