export const common = {
  cancel: 'Cancel',
  close: 'Close',
  save: 'Save',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'The browser did not allow copying.',
  loading: 'Loading…',
  retry: 'Try again',
  loadMore: 'Load more',
  justNow: 'just now',
  notifications: 'Notifications',
  loadFailed: 'This could not be loaded',
  duration: {
    seconds: '{seconds}s',
    minutes: '{minutes}m {seconds}s',
    hours: '{hours}h {minutes}m',
    days: '{days}d {hours}h',
  },
  phase: {
    plan: 'Plan',
    act: 'Act',
  },
  role: {
    admin: 'Admin',
    reviewer: 'Reviewer',
    viewer: 'Viewer',
  },
  masked: 'Part of your text looked like a secret. Everyone, the agent too, reads [masked] in its place.',
  errors: {
    unreachable: 'The server did not answer. Try again in a moment.',
    unauthorized: 'You are signed out. Sign in again to go on.',
  },
} as const
