import { Argument, type Command, InvalidArgumentError } from 'commander'
import { readBound } from '@/lib/domain/audit/period'
import { ROLES, type Role } from '@/lib/domain/roles'

export function declareAdminCommands(program: Command): void {
  const admin = program.command('admin').description('work on the database, with the server up or down')

  const user = admin.command('user').description('manage members')
  user
    .command('add')
    .description('add a member')
    .argument('<email>', 'the address that they sign in with')
    .requiredOption('--role <role>', ROLES.join(', '), parseRole)
    .requiredOption('--password-stdin', 'read the password from standard input')
    .option('--name <name>', 'the name shown beside their decisions')
    .option('--json', 'print the member as JSON')
    .action(async (email, options) => (await import('./user-add')).userAdd(email, options))
  user
    .command('reset-password')
    .description("set a member's password, and sign them out everywhere")
    .argument('<email>', 'the address that they sign in with')
    .requiredOption('--password-stdin', 'read the password from standard input')
    .option('--json', "print the member's id and address as JSON")
    .action(async (email, options) =>
      (await import('./user-reset-password')).userResetPassword(email, options),
    )

  admin
    .command('password-sign-in')
    .description('switch password sign-in, such as when single sign-on is down')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .option('--json', 'print the new state as JSON')
    .action(async (state, options) => (await import('./password-sign-in')).passwordSignIn(state, options))

  admin
    .command('project')
    .description('manage projects')
    .command('add')
    .description('add a project')
    .argument('<name>', 'a name that no other project has')
    .option('--repo <path>', 'a git repository on this machine, for the executor to commit to', parseNonEmpty)
    .option('--language <language>', 'en or zh: the language spoken to agents (default: en)')
    .option('--json', 'print the project as JSON')
    .action(async (name, options) => (await import('./project-add')).projectAdd(name, options))

  admin
    .command('token')
    .description('manage tokens')
    .command('add')
    .description("print a new token: an agent's with --project, else the member's own")
    .requiredOption('--user <email>', 'the member who owns it')
    .option('--project <name>', 'the one project that the agent reaches', parseNonEmpty)
    .option('--modes <modes>', 'limit the agent to these modes, separated by commas', parseList)
    .option('--name <name>', 'the name shown on the RunTape')
    .option('--expires <date>', 'its last day, such as 2027-01-31, or a time', parseExpiry)
    .option('--json', 'print the token with its id and name as JSON')
    .action(async (options) => (await import('./token-add')).tokenAdd(options))

  declareBackupCommands(admin)
  declareTapeCommands(admin)
}

function declareBackupCommands(admin: Command): void {
  admin
    .command('backup')
    .description('copy the database and the keys into one file, also while serving')
    .argument('<file>', 'the backup to write', parseFile)
    .option('--force', 'replace the file if it exists')
    .option('--json', 'print what was copied as JSON')
    .action(async (file, options) => (await import('./backup')).backup(file, options))

  admin
    .command('restore')
    .description('put a backup into SQLite or PostgreSQL, with the server down')
    .argument('<file>', 'a backup from either database', parseFile)
    .option('--force', 'replace a database that has members or projects, keeping a backup of it')
    .option('--json', 'print what was restored as JSON')
    .action(async (file, options) => (await import('./restore')).restore(file, options))
}

function declareTapeCommands(admin: Command): void {
  admin
    .command('public-key')
    .description('print the public key that verifies exports and checkpoints')
    .option('--json', 'print the key as JSON')
    .action(async (options) => (await import('./public-key')).publicKey(options))

  admin
    .command('checkpoint')
    .description('print the signed heads of all tapes, to keep somewhere else')
    .option('--json', 'changes nothing: a checkpoint is always JSON')
    .action(async () => (await import('./checkpoint')).checkpoint())

  admin
    .command('verify')
    .description('check every chain in the database, and that it extends a checkpoint')
    .option('--checkpoint <file>', 'an earlier checkpoint or export', parseNonEmpty)
    .option('--key <public-key>', "the key that signed the checkpoint (default: this data folder's)")
    .option('--json', 'print the verdict as JSON')
    .action(async (options) => (await import('./verify')).verify(options))

  admin
    .command('erase')
    .description('remove a secret, read from standard input, from all that is stored of a run')
    .argument('<run>', "the run's id", parseNonEmpty)
    .option('--json', 'print the erased events as JSON')
    .action(async (id, options) => (await import('./erase')).erase(id, options))
}

function parseRole(value: string): Role {
  const role = ROLES.find((known) => known === value.trim().toLowerCase())
  if (!role) throw new InvalidArgumentError(`The roles are ${ROLES.join(', ')}.`)
  return role
}

/** An unset shell variable after --project must not turn an agent's token into a person's. */
function parseNonEmpty(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError('It must not be empty.')
  return value
}

function parseFile(value: string): string {
  if (value === '-') throw new InvalidArgumentError('A backup is a file, and does not pass through a pipe.')
  return parseNonEmpty(value)
}

function parseExpiry(value: string): string {
  const time = readBound(value, 'to')
  if (time === null) throw new InvalidArgumentError('It must be a date such as 2027-01-31, or a time.')
  return time
}

function parseList(value: string): string[] {
  return value.split(/[\s,，]+/).filter(Boolean)
}
