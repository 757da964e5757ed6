export const shell = {
  navigation: 'Main',
  skip: 'Skip to content',
  account: 'Account and preferences',
  preferences: 'Theme and language',
  language: 'Language',
  signOut: 'Sign out',
  theme: {
    title: 'Theme',
    system: 'System',
    light: 'Light',
    dark: 'Dark',
  },
  notFound: {
    title: 'Nothing is here',
    description: 'The address may be mistyped, or it may belong to another Actgate server.',
    action: 'Go to the inbox',
  },
  error: {
    title: 'This page could not be shown',
    description: 'Nothing was changed. If it happens again, the server’s log has the cause.',
  },
  connection: {
    connecting: 'Connecting…',
    live: 'Live',
    offline: 'Not live',
    signed_out: 'Not live',
  },
  moved: 'The page changed under your pointer, so that click approved nothing. Look again, then press.',
  offline: 'The server cannot be reached. This page will catch up when it is back, and your drafts are kept.',
  signedOut: 'You are signed out, and your drafts are kept. <link>Sign in again</link>',
} as const
