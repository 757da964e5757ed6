import { literal, NAME, words } from '../argument'
import type { Argument } from '../types'
import { operandPositions, programName } from './flags'

/**
 * Programs that run another command, each with the words that come before that command. `*` is any one word. The
 * classifier follows some of them exactly, but only while it knows all their flags.
 */
const RUNNERS = new Map<string, string[]>(
  Object.entries({
    [`npx pnpx bunx uvx corepack sudo doas env nohup setsid time nice ionice stdbuf xargs parallel watch chronic
      caffeinate unbuffer command exec busybox cross-env dotenv dotenvx xvfb-run strace node`]: [''],
    'timeout gtimeout flock chrt taskset': ['*'],
    'npm bun': ['exec', 'x'],
    'pnpm yarn': ['exec', 'dlx', ''],
    'uv poetry pipenv pdm hatch pipx rye pixi conda mamba op doppler infisical devbox': ['run', 'tool run'],
    'bundle asdf rbenv pyenv mise': ['exec', 'x'],
    'direnv aws-vault': ['exec *'],
    'python python3 py': [''],
  }).flatMap(([programs, forms]) => words(programs).map((program) => [program, forms] as const)),
)

const SHELLS = /^(ba|z|da|k|a)?sh$|^(fish|su|script)$/

export function isRunner(program: string): boolean {
  return RUNNERS.has(program) || SHELLS.test(program)
}

/**
 * The command that a runner such as `npx` or `uv run` most likely starts, when `isOfInterest` knows its program. This
 * is a guess, so it serves only to find hazards and never to vouch for a command.
 */
export function guessInnerCommand(
  [first, ...args]: readonly Argument[],
  isOfInterest: (program: string) => boolean,
): readonly Argument[] | null {
  const program = programName(first).replace(/^python3\.\d+$/, 'python3')
  if (SHELLS.test(program)) {
    const source = args[args.findIndex(({ text }) => /^-[a-z]*c$/.test(text)) + 1]
    if (source && source !== args[0]) return [literal('sh'), literal('-c'), source]
    // `bash deploy.sh` runs the script, and `bash -n deploy.sh` only checks it.
    const script = args.findIndex(({ text }) => !/^-[eux]+$/.test(text))
    return /\.sh$/.test(args[script]?.text ?? '') && isOfInterest(programName(args[script]))
      ? args.slice(script)
      : null
  }
  const forms = RUNNERS.get(program)
  if (!forms) return null
  // Variables may stand between a runner and its command, as in `sudo A=1 git push`.
  const rest = args.filter(({ text }, index) => !/^\w+=/.test(text) || args[index - 1]?.text.startsWith('-'))
  const afterDashes = rest.findIndex(({ text }) => text === '--') + 1
  const starts = [
    ...forms.flatMap((form) => positionsAfter(rest, words(form), 0)),
    ...(afterDashes ? [afterDashes] : []),
  ]
  for (const start of starts) {
    const word = rest[start]
    if (isOfInterest(programName(word))) {
      // These add the lines of their input to the command.
      return /^(parallel|xargs)$/.test(program)
        ? [...rest.slice(start), { text: NAME, many: true }]
        : rest.slice(start)
    }
    // `watch` and `env -S` take a whole command as one word.
    const [head] = words(word?.text ?? '')
    if (word && head && head !== word.text && isOfInterest(programName(literal(head)))) {
      return [literal('sh'), literal('-c'), word]
    }
  }
  return null
}

function positionsAfter(args: readonly Argument[], [wanted, ...rest]: string[], start: number): number[] {
  const positions = operandPositions(args, start)
  if (wanted === undefined) return positions
  return positions
    .filter((position) => wanted === '*' || args[position]?.text === wanted)
    .flatMap((position) => positionsAfter(args, rest, position + 1))
}
