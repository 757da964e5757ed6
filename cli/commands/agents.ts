import { Argument, type Command, InvalidArgumentError, Option } from 'commander'
import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { parseDuration } from '../run/duration'

const NAMES = CLIENT_NAMES.join(', ')

function parseClient(value: string): ClientName {
  const typed = value
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
  const name = CLIENT_NAMES.find((each) => each === typed || CLIENTS[each].program === typed)
  if (!name) throw new InvalidArgumentError(`The clients are ${NAMES}.`)
  return name
}

/** The commands that set up and drive agent clients. */
export function declareAgentCommands(program: Command): void {
  program
    .command('connect')
    .description(
      'gate this repository: install the hooks and the MCP server on this machine, then run doctor',
    )
    .addArgument(
      new Argument('[client]', `${NAMES}; by default all that are installed`).argParser(parseClient),
    )
    .option(
      '--url <url>',
      'the server; by default ACTGATE_URL, or the one that this repository or machine knows',
    )
    .option(
      '--project <name>',
      'the project; by default the one in .actgate.json, or the one named like the folder',
    )
    .option('--shared', 'also write files to commit, so that every clone is gated')
    .addOption(
      new Option(
        '--managed',
        'only print the settings with which an administrator enforces the hooks',
      ).conflicts(['shared', 'url', 'project']),
    )
    .option('--json', 'print the outcome as JSON')
    .action(async (client, options) => (await import('./connect')).connect(client, options))

  program
    .command('disconnect')
    .description('stop gating this repository, for one client or for all')
    .addArgument(new Argument('[client]', `${NAMES}; by default all`).argParser(parseClient))
    .option('--everywhere', 'take the hooks off this machine, as before uninstalling')
    .option('--json', 'print the outcome as JSON')
    .action(async (client, options) => (await import('./disconnect')).disconnect(client, options))

  program
    .command('doctor')
    .description('prove that the gate is live in this repository')
    .addArgument(new Argument('[client]', 'by default each one that is connected').argParser(parseClient))
    .option('--json', 'print the checks as JSON')
    .action(async (client, options) => (await import('./doctor')).doctor(client, options))

  program
    .command('run')
    .description('drive headless clients through Init, the wait for Act, Execute and handoffs')
    .argument('[task]', 'what to do; put -- before a task that starts with a dash')
    .requiredOption('--agent <client>', `the client that plans: ${NAMES}`, parseClient)
    .option('--executor <client>', 'the client that executes; by default the same', parseClient)
    .addOption(new Option('--mode <id>', "a new run's mode").conflicts('resume'))
    .option('--wait <duration>', 'exit with 3 after waiting this long for an Act, such as 30m', parseDuration)
    .option('--resume <id>', 'go on with this run')
    .option('--json', 'print the outcome as JSON')
    .action(async (task, options) => (await import('./run')).run(task, options))
}
