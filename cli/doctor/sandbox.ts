import { remedyFor, thisMachine } from '../sandbox/remedy'
import { findConfiner, type Sandbox } from '../sandbox/support'
import { trySandbox } from '../sandbox/trial'
import { type Finding, passed, warning } from './finding'

const PROVED = 'In a trial a write was not kept and a connection failed.'

const WORKS: Record<Sandbox['method']['kind'], Finding> = {
  overlay: passed('sandbox', `Agents can run code in Plan. ${PROVED}`),
  seatbelt: passed('sandbox', `Agents can run code in Plan, with a read-only work tree. ${PROVED}`),
  'read-only': warning(
    'sandbox',
    `Agents can run code in Plan, but with a read-only work tree. ${PROVED} For tools that write caches, ` +
      'install bubblewrap 0.11 or newer.',
  ),
}

/** Runs the trial afresh, and so also brings the hook's record of it up to date. */
export async function examineSandbox(root: string): Promise<Finding> {
  const { sandbox, cause } = await trySandbox(root)
  if (sandbox) return WORKS[sandbox.method.kind]
  const refused = 'Agents cannot run tests or scripts in Plan'
  if (process.platform !== 'linux') {
    return warning(
      'sandbox',
      `${refused}, because ${cause ? `the sandbox failed its trial: ${cause}` : 'this system has no sandbox'}.`,
    )
  }
  const confiner = findConfiner(root)
  const why = confiner ? `the sandbox failed its trial (${cause})` : 'bubblewrap is not installed'
  return warning(
    'sandbox',
    `${refused}, because ${why}. To fix that, run: ${remedyFor(thisMachine(confiner))}`,
  )
}
