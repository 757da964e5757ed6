import {
  FileCheck,
  FileDiff,
  FileWarning,
  GitBranch,
  ListChecks,
  MessageSquareCode,
  SquareTerminal,
  Undo2,
  UserCheck,
} from 'lucide-react'
import { attempt, pathList } from './parts'
import type { Sentences } from './sentence'

export const WORK_TREE_SENTENCES = {
  changes_reported: {
    icon: FileDiff,
    say: ({ files }, t, tags) =>
      t.rich('changes_reported', {
        ...tags,
        paths: pathList(files.map((file) => file.path)),
        unattributed: String(files.every((file) => file.attribution === 'unattributed')),
      }),
  },
  drift_detected: {
    icon: FileWarning,
    tone: 'danger',
    say: ({ operation, command, paths }, t, tags) =>
      t.rich('drift_detected', { ...tags, attempt: attempt({ operation, command }), paths: pathList(paths) }),
  },
  drift_closed: {
    icon: FileCheck,
    tone: 'success',
    say: ({ paths, reason }, t, tags) => t.rich('drift_closed', { ...tags, paths: pathList(paths), reason }),
  },
  unattributed_closed: {
    icon: FileCheck,
    say: ({ paths, reason }, t, tags) =>
      t.rich('unattributed_closed', { ...tags, paths: pathList(paths), reason }),
  },
  changes_returned: {
    icon: FileWarning,
    say: ({ paths, attribution }, t, tags) =>
      t.rich('changes_returned', { ...tags, paths: pathList(paths), attribution }),
  },
  changes_undone: {
    icon: Undo2,
    say: ({ files, redo }, t, tags) =>
      t.rich('changes_undone', {
        ...tags,
        paths: pathList(files.map((file) => file.path)),
        redo: String(redo),
      }),
  },
  changes_reviewed: {
    icon: MessageSquareCode,
    say: ({ comments }, t, tags) => t.rich('changes_reviewed', { ...tags, count: comments.length }),
  },
  command_finished: {
    icon: SquareTerminal,
    say: ({ command, exit_code }, t, tags) =>
      t.rich('command_finished', {
        ...tags,
        attempt: attempt({ operation: '', command }),
        exit: String(exit_code),
      }),
  },
  changes_claimed: {
    icon: UserCheck,
    say: ({ files, note }, t, tags) =>
      t.rich('changes_claimed', {
        ...tags,
        paths: pathList(files.map((file) => file.path)),
        note: note ?? '',
      }),
  },
  branch_changed: {
    icon: GitBranch,
    say: ({ branch }, t, tags) => t.rich('branch_changed', { ...tags, branch }),
  },
  branch_checked: {
    icon: ListChecks,
    say: ({ head, passed, paths }, t, tags) =>
      t.rich('branch_checked', {
        ...tags,
        commit: head.slice(0, 7),
        passed: String(passed),
        paths: pathList(paths),
      }),
  },
} satisfies Partial<Sentences>
