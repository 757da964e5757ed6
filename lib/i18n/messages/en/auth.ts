export const auth = {
  title: 'Sign in',
  description: 'Agents plan. You decide when they act.',
  email: 'Email',
  password: 'Password',
  name: 'Name',
  noMembers: {
    title: 'There are no accounts yet',
    description: 'Open the one-time link that Actgate printed when it started, to create the first admin.',
  },
  firstAdmin: {
    title: 'Create the first admin',
    description: 'This account manages projects and members. The link works once.',
    nameHint: 'Optional. Shown beside the plans that you approve.',
    passwordHint: 'At least 8 characters.',
    submit: 'Create account',
  },
  spentLink: {
    title: 'This link no longer works',
    description:
      'It has been used or has expired. If there is no account yet, restart Actgate for a new link.',
  },
  problems: {
    wrongCredentials: 'The email or password is wrong.',
    tooManyAttempts: 'Too many attempts. Try again in five minutes.',
    invalidEmail: 'Enter a whole address, such as you@example.com.',
    invalidPassword: 'Use 8 to 128 characters.',
    invalidName: 'Use at most 100 characters.',
    linkSpent: 'This link has been used or has expired.',
    unavailable: 'The server could not do this. Try again; its log has the cause.',
  },
} as const
