/** Why a project's rule would never do what it says. */
export const rules = {
  needsAct:
    'No rule can allow a commit or a program that changes files. Those need an Act, which allows them by itself.',
  harmlessVariables:
    'Harmless variables are left out when a command is matched, so this never matches. Name the command without them.',
  notAToolName:
    "A tool's name has no spaces or brackets. To name a command, add a command rule such as `npm test *`.",
  gatedTool:
    '{pattern} is a shell or file tool, which no rule can allow as a whole. Add a rule for the command instead.',
  unclosedQuote: 'A quote in it is not closed.',
  toolAsCommand: "This is a tool's name. Add it as a tool rule.",
  wrappedInTool: 'Write only the command, without a tool and brackets around it: `npm test *`.',
  severalCommands:
    'A rule is matched against each command by itself, so a pattern with {operator, select, newline {a line break} other {`{operator}`}} never matches. Name the one command that matters: `npm test *` also covers `cd web && npm test`.',
  redirect: 'A redirect is not part of a command, so it never matches. Leave it out.',
  substitution:
    'A rule sees a command after the shell has filled in variables and substitutions. Write * in their place.',
  ownAdministration: "No rule can allow Actgate's own administration or data.",
  overridden: 'The stricter rule `{pattern}` ({effect}) overrides it. Remove or narrow that rule first.',
  startsAnotherCommand: 'It starts another command, which needs a rule of its own first: `{pattern}`.',
  wrapper: 'Wrappers and harmless variables are left out when a command is matched. Write `{pattern}`.',
} as const
