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
  newPassword: 'New password',
  nameHint: 'Optional. Shown beside what you do here.',
  passwordHint: 'At least 8 characters.',
  createAccount: 'Create account',
  setPassword: 'Set password',
  links: {
    first_admin: {
      title: 'Create the first admin',
      description: 'This account manages projects and members. The link works once.',
    },
    new_member: {
      title: 'Join Actgate',
      description:
        'You are invited as {role, select, admin {an admin} reviewer {a reviewer} other {a viewer}}. The link works once.',
    },
    password_reset: {
      title: 'Choose a new password',
      description: 'This signs you out in other browsers. The link works once.',
    },
    spent: {
      title: 'This link no longer works',
      description:
        'It has been used or revoked, or has expired. Ask an admin for another. If there is no admin yet, restart Actgate.',
    },
  },
  signOn: {
    continue: 'Continue with single sign-on',
    continueWith: 'Continue with {name}',
    or: 'or',
    notInvited: 'That account is not a member here. Ask an admin to invite its email address.',
    emailNotVerified: 'Your identity provider has not verified your email address.',
    linkedToAnother: 'This address belongs to another account at your identity provider. Ask an admin.',
    declined: 'The sign-in was cancelled or refused at your identity provider.',
    interrupted: 'The sign-in took too long, or began in another tab. Try again.',
    providerFailed: 'Single sign-on failed. Try again; the server’s log has the cause.',
  },
  problems: {
    wrongCredentials: 'The email or password is wrong.',
    tooManyAttempts: 'Too many passwords are being tried at once. Try again in half a minute.',
    passwordsOff: 'Password sign-in is switched off. Use single sign-on.',
    invalidEmail: 'Enter a whole address, such as you@example.com.',
    invalidPassword: 'Use 8 to 128 characters.',
    invalidName: 'Use at most 100 characters.',
    linkSpent: 'This link has been used or revoked, or has expired.',
    unavailable: 'The server could not do this. Try again; its log has the cause.',
  },
} as const
