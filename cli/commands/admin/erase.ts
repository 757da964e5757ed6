import { text } from 'node:stream/consumers'
import { operations } from '@/lib/contracts/operations'
import { eraseText } from '@/lib/services/erasures/erase'
import { OPERATOR } from '@/lib/services/write-administration'
import { validate } from '@/lib/transport/validate'
import { withDatabase } from '../../database'
import { counted, type OutputOptions, print } from '../../output'

/** The text comes on standard input, because an argument would stay in the shell's history. */
export async function erase(id: string, options: OutputOptions): Promise<void> {
  if (process.stdin.isTTY) process.stderr.write('Paste the text to erase, then press Ctrl+D on a new line.\n')
  const input = { id, text: await text(process.stdin) }
  validate(operations.eraseText, input)
  const answer = await withDatabase(() => eraseText(OPERATOR, input))
  const erased = `Erased the text from ${counted(answer.events.length, 'event')} and ${counted(answer.rows, 'other row')}.`
  print(options, answer, answer.seq === null ? 'This run does not hold that text.' : erased)
}
