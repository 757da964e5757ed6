export const requests = {
  title: { command: 'The agent asks to run this command', tool: 'The agent asks to use this tool' },
  folder: 'Folder',
  root: 'The root of the repository',
  reason: 'Reason',
  masked: 'A secret in this command is masked here. The agent runs it with the real value.',
  anyInput: 'The agent chooses what it passes to the tool.',
  allow: { once: 'Allow once', run: 'Allow for this run', no: 'Deny' },
  done: { once: 'Allowed once', run: 'Allowed for the rest of this run', no: 'Denied' },
  rule: {
    open: 'Always allow…',
    title: 'Always allow this',
    description:
      'Every agent in {project} may then do this without asking. You can remove the rule in Settings.',
    pattern: 'Rule',
    commandHelp:
      'A * at the end stands for any further words, but never for something more harmful, such as --force.',
    toolHelp: 'A * stands for any part of a name.',
    submit: 'Save rule and allow',
    done: 'Added the rule to {project}',
  },
} as const
