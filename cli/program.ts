import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { CLIENT_NAMES } from '@/clients'
import { DEFAULT_HOST, DEFAULT_PORT } from '@/lib/infra/settings'
import { description, version } from '@/package.json'
import { declareAdminCommands } from './commands/admin'
import { declareAgentCommands } from './commands/agents'
import { failureLine } from './output'

/** Declares every command. Each one's code is in `commands/`, and loads only when it runs. */
export function createProgram(): Command {
  const program = new Command('actgate')
    .description(description)
    .version(version)
    .configureOutput({ outputError: (message, write) => write(failureLine(message.replace(/^error: /, ''))) })

  program
    .command('serve')
    .description('migrate the database, then serve the dashboard and the API')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', parsePort, DEFAULT_PORT)
    .option('--host <host>', 'the address to listen on', parseHost, DEFAULT_HOST)
    .option('--json', 'print the links as JSON')
    .action(async (options) => (await import('./commands/serve')).serve(options))

  program
    .command('demo')
    .description('play a scripted agent on a scratch repository, and wait for your Act')
    .option('--url <url>', 'the server; by default ACTGATE_URL, or the one on this data folder')
    .option('--fast', 'leave out the pauses between steps')
    .action(async (options) => (await import('./commands/demo')).demo(options))

  program
    .command('verify-tape')
    .description('check an exported RunTape, offline, and name the first bad event')
    .argument('<file>', 'the export, or - for standard input')
    .option('--key <public-key>', "the server's public key, or a file that holds it; proves who signed")
    .option('--json', 'print the verdict as JSON')
    .action(async (file, options) => (await import('./commands/verify-tape')).verifyTape(file, options))

  declareAgentCommands(program)

  program
    .command('hook')
    .description("what a client's hooks run: a payload on standard input, the reply on standard output")
    .addArgument(new Argument('<client>', 'whose payload it is').choices(CLIENT_NAMES))
    .option(
      '--if-connected',
      'do nothing unless the conversation is in a gated repository, or writes into one',
    )
    .option('--managed', "the hook is in an administrator's settings")
    .action(async () => (await import('./commands/hook')).hook())

  program
    .command('mcp')
    .description("serve Actgate's MCP tools over standard input and output")
    .addOption(
      new Option(
        '--if-connected <client>',
        'offer no tools until the conversation concerns a gated repository',
      ).choices(CLIENT_NAMES),
    )
    .action(async (options) => (await import('./commands/mcp')).mcp(options))

  program
    .command('check')
    .description('list what HEAD changes since the merge base, and fail on what no Act or claim accounts for')
    .requiredOption('--base <ref>', 'the branch or commit that this work will be merged into')
    .option('--run <id>', "a run to use in place of the branch's runs; repeat it for more", collect)
    .option('--branch <name>', 'by default the current branch, or the one that CI names')
    .option('--project <name>', 'needed with a personal token, when there are several')
    .option('--strict', 'fail on an edited file too, which is the default')
    .option('--markdown', 'print the summary as Markdown')
    .option('--json', 'print the check as JSON')
    .action(async (options) => (await import('./commands/check')).check(options))

  program
    .command('claim')
    .description('say on the tape that files which failed a check are your own work')
    .argument('[check]', "the check's id or link")
    .argument(
      '[paths...]',
      "from the root of the repository; by default all that failed, apart from an agent's drift",
    )
    .option('--base <ref>', 'in place of a check: check this branch against the ref now')
    .option('--project <name>', 'with --base and a personal token, when there are several')
    .option('--note <text>', 'recorded with the claim')
    .option('--json', 'print the check as JSON')
    .action(async (check, paths, options) =>
      (await import('./commands/claim')).claim([check ?? [], paths].flat(), options),
    )

  program
    .command('undo')
    .description("take a run's changes back in the work tree, and keep everyone else's")
    .argument('<run>', "the run's id or link")
    .argument('[paths...]', 'only these files or folders')
    .option('--act <number>', 'only what one Act changed; the first is 1', parseActNumber)
    .option('--skip-conflicts', 'leave the files with a conflict as they are, and undo the others')
    .option('--redo', 'take the last undo back')
    .option('-y, --yes', 'do not ask')
    .option('--json', 'print the changed files as JSON')
    .action(async (run, paths, options) => (await import('./commands/undo')).undo(run, paths, options))

  declareAdminCommands(program)

  return program
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

function parseActNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value.trim())) throw new InvalidArgumentError('It must be a number from 1.')
  return Number(value)
}

function parsePort(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535) {
    throw new InvalidArgumentError('A port is a number from 0 to 65535.')
  }
  return Number(value)
}

function parseHost(value: string): string {
  const host = value.trim().replace(/^\[(.*)\]$/, '$1')
  // Node would take an empty host to mean every interface.
  if (!host) throw new InvalidArgumentError('Give an address, such as 127.0.0.1 or 0.0.0.0.')
  return host
}
