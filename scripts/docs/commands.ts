import type { Command } from 'commander'
import { createProgram } from '@/cli/program'
import { capitalized, code, page, table } from './markdown'

export function commandsPage(): string {
  return page('Commands', 'cli/program.ts', [
    'This page lists every command and flag. Add `--help` to a command to see the same in your terminal. ' +
      'The `admin` commands open the database directly, so give them the same [settings](settings.md) as the server.',
    ...runnableCommands(createProgram()).flatMap(section),
  ])
}

function runnableCommands(command: Command): Command[] {
  return command.commands.length > 0 ? command.commands.flatMap(runnableCommands) : [command]
}

function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name()
}

function section(command: Command): string[] {
  const help = command.createHelp()
  const argumentRows = command.registeredArguments.map((argument) => {
    const name = `${argument.name()}${argument.variadic ? '...' : ''}`
    return [
      code(argument.required ? `<${name}>` : `[${name}]`),
      capitalized(help.argumentDescription(argument)),
    ]
  })
  const flagRows = command.options.map((option) => [
    code(option.flags),
    `${option.mandatory ? 'Required. ' : ''}${capitalized(help.optionDescription(option))}`,
  ])
  return [
    `## ${fullName(command)}`,
    `${capitalized(command.description())}.`,
    table(['Argument', 'Meaning'], [...argumentRows, ...flagRows]),
  ]
}
