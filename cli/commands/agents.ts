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
    .description("install a client's hooks and MCP server for this repository, then run doctor")
    .argument('<client>', NAMES, parseClient)
    .option('--url <url>', 'the server; by default ACTGATE_URL, or the one already connected')
    .option('--project <name>', "the project, when ACTGATE_TOKEN is a person's own token")
    .option('--shared', 'write the settings into the repository, to be committed')
    .option('--json', 'print the outcome as JSON')
    .action(async (client, options) => (await import('./connect')).connect(client, options))

  program
    .command('disconnect')
    .description("take Actgate out of a client's settings for this repository")
    .argument('<client>', NAMES, parseClient)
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
