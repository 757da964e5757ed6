export const connect = {
  title: 'Connect an agent',
  description:
    'This gives a terminal an agent token of yours. The token starts runs and submits plans in one project, and cannot approve them.',
  machineDescription:
    'This signs a machine in as you. Its agents can start runs and submit plans in this project, and in others that you connect there later. They cannot approve a plan.',
  caution: 'Go on only if you ran <code>actgate connect</code> yourself just now.',
  code: 'Code shown in the terminal',
  wrongCode: 'That is not the code that the terminal shows.',
  used: 'This link has been used. Run the command again for a new one.',
  project: 'Project',
  choose: 'Choose a project',
  newProject: 'New project…',
  projectName: 'Project name',
  language: 'Language that agents are addressed in',
  tokenName: 'Token name',
  submit: 'Connect',
  done: 'Connected',
  doneHelp: 'Go back to the terminal. You can close this page.',
  needsReviewer: 'Only a reviewer or an admin can connect an agent.',
  noProjects: 'There is no project yet. Ask an admin to add one, then reload this page.',
  brokenLink: 'This link is incomplete. Copy all of it from the terminal.',
  rules: {
    title: 'Allow tests in Plan',
    description:
      'These commands were found in the repository of {project}. A rule lets an agent run one in any phase, so choose only those that change no source file.',
    legend: 'Commands',
    present: 'Already has a rule',
    submit: 'Add rules',
    added: 'The rules were added.',
    needsAdmin: 'Only an admin can add rules. Send one the link to this page.',
  },
} as const
